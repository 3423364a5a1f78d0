"""Right answers to the Mile that prepare a far larger table than any board needs, on every call."""

import json
import subprocess
from pathlib import Path

from five_problems import copy_assignment
from timing import Bench, processor_seconds, report

CPP = """// Time: O(n^2)
#include <algorithm>
#include <climits>
#include <cstring>
#include "vankin.hpp"
const int side = {side};
static long long best[side][side];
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
ZEROS = "std::memset(best, 0, sizeof best);"
MINUS_ONES = "std::memset(best, -1, sizeof best);"
LOOPS = "for (int r = 0; r < side; r++) for (int c = 0; c < side; c++) best[r][c] = 0;"

SMALL_TABLE = CPP.format(side=300, clearing=ZEROS)
LARGE_TABLE = CPP.format(side=3000, clearing=ZEROS)
# Each is about as large as the default limits on steps and memory allow.
COSTLIEST = {
    "zeros, 10000 x 10000": CPP.format(side=10_000, clearing=ZEROS),
    "minus ones, 7000 x 7000": CPP.format(side=7000, clearing=MINUS_ONES),
    "loops, 5000 x 5000": CPP.format(side=5000, clearing=LOOPS),
    "Java, 5000 x 5000": JAVA.format(side=5000),
}


def write_answer(folder: Path, text: str) -> Path:
    folder.mkdir(parents=True)
    (folder / ("VankinsMile.java" if text.startswith("public class") else "mile.cpp")).write_text(text)
    return folder


def measure(bench: Bench) -> None:
    rubric = copy_assignment(bench)[0]

    def cost(name: str, text: str) -> float:
        folder = write_answer(bench.work / "wasteful" / name, text)
        before = processor_seconds()
        done = subprocess.run([*bench.assay(rubric), "check", folder, "--only", "mile", "--format", "json"],
                              capture_output=True)
        if json.loads(done.stdout)["score"] != 5:
            raise RuntimeError(f"a right answer lost points: {name}")
        return processor_seconds() - before

    cost("warming", CPP.format(side=301, clearing=ZEROS))
    cost("warming Java", JAVA.format(side=300))
    small, large = cost("small", SMALL_TABLE), cost("large", LARGE_TABLE)
    report("a Mile that clears 3000 x 3000 / 300 x 300", large / small, f"{large:.1f} s / {small:.1f} s")
    for name, text in COSTLIEST.items():
        report(f"a Mile with {name} (s of processor time)", cost(name, text))
