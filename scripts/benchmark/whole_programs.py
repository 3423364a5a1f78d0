"""A class of small C programs with ten stored cases each, and the shell loop that usually grades one."""

import csv
import random
import statistics
import subprocess
import time
from pathlib import Path

from timing import REPEATS, Bench, report, seconds

CASES = 10
RUBRIC = """format: 1
problems:
  - id: total
    files: [total.c]
    program: true
    criteria: [{id: cases, points: 10, checks: "cases/*", scoring: proportional}]
"""
PROGRAM = """#include <stdio.h>
#include <stdlib.h>

static int compare{tag}(const void* left, const void* right) {{
    return *(const int*)left - *(const int*)right;
}}

int main(void) {{
    int count, values[100];
    long total = 0;
    scanf("%d", &count);
    for (int i = 0; i < count; i++) scanf("%d", &values[i]);
    qsort(values, count, sizeof values[0], compare{tag});
    for (int i = {first}; i < count; i++) total += values[i];
    printf("total %ld\\nmedian %d\\n", total, values[count / 2]);
    return 0;
}}
"""
# Arguments: the cases' folder, then students' folders. It prints a line for each case passed.
# Assay judges leaks only for a `no_leaks` criterion, which this rubric lacks, so this ignores them too.
SHELL_LOOP = """cases=$1; shift
for student; do
    gcc -O2 -w -fsanitize=address,undefined "$student/total.c" -o "$student.bin" || continue
    for input in "$cases"/*.in; do
        ASAN_OPTIONS=detect_leaks=0 "$student.bin" < "$input" | diff - "${input%.in}.ans" > /dev/null && echo pass
    done
done
true
"""


def write_program_assignment(folder: Path) -> Path:
    """Returns the folder of its cases."""
    cases = folder / "testcases/total/cases"
    cases.mkdir(parents=True)
    (folder / "rubric.yaml").write_text(RUBRIC)
    chance = random.Random(1)
    for number in range(CASES):
        values = [chance.randint(1, 1000) for _ in range(1 + 10 * number)]
        (cases / f"{number}.in").write_text(f"{len(values)}\n{' '.join(map(str, values))}\n")
        (cases / f"{number}.ans").write_text(f"total {sum(values)}\nmedian {sorted(values)[len(values) // 2]}\n")
    return cases


def write_program_class(folder: Path, size: int) -> list[Path]:
    """Every program differs, so that none is in the cache, and every third is wrong."""
    students = [folder / f"student-{number}" for number in range(size)]
    for number, student in enumerate(students):
        student.mkdir(parents=True)
        (student / "total.c").write_text(PROGRAM.format(tag=f"_{folder.name}_{number}", first=int(number % 3 == 2)))
    return students


def measure(bench: Bench) -> None:
    work, size, jobs = bench.work, bench.students, bench.jobs
    assignment = work / "programs"
    cases = write_program_assignment(assignment)
    write_program_class(work / "warming", jobs)
    report("first programs, building the runner (s)", seconds(lambda: bench.grade(assignment, work / "warming")))
    ours, theirs = [], []
    for turn in range(REPEATS):
        folder = work / f"programs{turn}"
        students = write_program_class(folder, size)
        ours.append(bench.grade(assignment, folder))
        start = time.perf_counter()
        loops = [subprocess.Popen(["sh", "-c", SHELL_LOOP, "sh", cases, *students[job::jobs]], stdout=subprocess.PIPE)
                 for job in range(jobs)]
        passes = sum(loop.communicate()[0].count(b"pass") for loop in loops)
        theirs.append((time.perf_counter() - start) / size)
        with open(f"{folder}-out/grades.csv", newline="") as grades:
            if sum(float(row["total"]) for row in csv.DictReader(grades)) != passes:
                raise RuntimeError("Assay and the shell loop pass different numbers of cases")
    (a, peak), b = sorted(ours)[REPEATS // 2], statistics.median(theirs)
    report("C programs: assay grade / gcc -O2, run and diff", a / b, f"{a:.3f} s / {b:.3f} s a student")
    bench.ten_times(assignment, write_program_class, (a, peak))
