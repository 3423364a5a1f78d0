"""Right answers that prepare a far larger table than any input needs, on every call."""

import subprocess
from dataclasses import dataclass

from five_problems import copy_assignment
from timing import Bench, processor_seconds, report

CPP = """// Time: O(n^2)
#include <algorithm>
#include <climits>
#include <cstring>
#include <vector>
#include "vankin.hpp"
const int side = {side};
{table}
long long vankinsMile(const Board& board) {{
    {clearing}
    const int n = board.size();
    long long answer = LLONG_MIN;
    for (int r = n - 1; r >= 0; r--)
        for (int c = n - 1; c >= 0; c--) {{
            best[r][c] = board[r][c] + std::max(r + 1 < n ? best[r + 1][c] : 0, c + 1 < n ? best[r][c + 1] : 0);
            answer = std::max(answer, best[r][c]);
        }}
    return answer;
}}
"""
JAVA = """public class VankinsMile {{
    static long[][] best = new long[{side}][{side}];
    // Time: O(n^2)
    public static long vankinsMile(int[][] board) {{
        for (long[] row : best) java.util.Arrays.fill(row, 0);
        long answer = Long.MIN_VALUE;
        for (int r = board.length - 1; r >= 0; r--)
            for (int c = board.length - 1; c >= 0; c--) {{
                best[r][c] = board[r][c] + Math.max(best[r + 1][c], best[r][c + 1]);
                answer = Math.max(answer, best[r][c]);
            }}
        return answer;
    }}
}}
"""
# Its checks are lists of examples, where Mile's are mostly properties.
CHOOSE = """#include "choose.hpp"
const int side = {side};
static long long memo[side][side];
static long long pascal(int n, int k) {{
    if (k == 0 || k == n) return 1;
    if (memo[n][k] == 0) memo[n][k] = pascal(n - 1, k - 1) + pascal(n - 1, k);
    return memo[n][k];
}}
long long choose(int n, int k) {{
    if (k == 0 || k == n) return 1;
    for (int r = 0; r < side; r++) for (int c = 0; c < side; c++) memo[r][c] = 0;
    return pascal(n, k);
}}
"""
ARRAY = "static long long best[side][side];"
VECTORS = "static std::vector<std::vector<long long>> best(side, std::vector<long long>(side));"
ZEROS = "std::memset(best, 0, sizeof best);"
MINUS_ONES = "std::memset(best, -1, sizeof best);"
LOOPS = "for (int r = 0; r < side; r++) for (int c = 0; c < side; c++) best[r][c] = 0;"


@dataclass(frozen=True)
class Answer:
    problem: str
    file: str
    text: str


def mile(side: int, clearing: str = ZEROS, table: str = ARRAY) -> Answer:
    return Answer("mile", "mile.cpp", CPP.format(side=side, clearing=clearing, table=table))


def java_mile(side: int) -> Answer:
    return Answer("mile", "VankinsMile.java", JAVA.format(side=side))


def choose(side: int) -> Answer:
    return Answer("choose", "choose.cpp", CHOOSE.format(side=side))


# Each is about as large as the default limits on steps and memory allow.
COSTLIEST = {
    "a Mile with zeros, 10000 x 10000": mile(10_000),
    "a Mile with minus ones, 7000 x 7000": mile(7000, MINUS_ONES),
    "a Mile with loops, 5000 x 5000": mile(5000, LOOPS),
    "a Mile with global vectors, 7000 x 7000": mile(7000, "", VECTORS),
    "a Mile in Java, 5000 x 5000": java_mile(5000),
    "a choose with loops, 5000 x 5000": choose(5000),
}


def measure(bench: Bench) -> None:
    rubric = copy_assignment(bench)[0]

    def cost(name: str, answer: Answer) -> float:
        folder = bench.work / "wasteful" / name
        folder.mkdir(parents=True)
        (folder / answer.file).write_text(answer.text)
        before = processor_seconds()
        done = subprocess.run([*bench.assay(rubric), "check", folder, "--only", answer.problem, "--format", "json"],
                              capture_output=True)
        if done.returncode != 0:
            raise RuntimeError(f"a right answer lost points: {name}")
        return processor_seconds() - before

    # Headers are precompiled only once a few answers have included them.
    for index, answer in enumerate([*map(mile, range(301, 305)), java_mile(300), choose(300)]):
        cost(f"warming {index}", answer)
    small, large = cost("small", mile(300)), cost("large", mile(3000))
    report("a Mile that clears 3000 x 3000 / 300 x 300", large / small, f"{large:.1f} s / {small:.1f} s")
    for name, answer in COSTLIEST.items():
        report(f"{name} (s of processor time)", cost(name, answer))
