"""A class of small C programs with ten stored cases each, and the shell loop that usually grades one."""

import random
from pathlib import Path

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
# Assay does not look for a program's leaks, so neither does this.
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
