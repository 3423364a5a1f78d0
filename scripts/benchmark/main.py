"""Times Assay on every shape of assignment, each beside its baseline in the same run."""

import argparse
import os
import tempfile
from pathlib import Path

import commands
import five_problems
import java
import near_misses
import objects
import review
import serving
import shortcuts
import suites
import wasteful_answers
import whole_programs
from timing import Bench

PARTS = {"five-problems": five_problems.measure, "near-misses": near_misses.measure,
         "tables": wasteful_answers.measure, "suites": suites.measure, "programs": whole_programs.measure,
         "commands": commands.measure, "java": java.measure, "objects": objects.measure,
         "review": review.measure, "serve": serving.measure, "shortcuts": shortcuts.measure}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--students", type=int, default=50, help="the large classes have ten times as many")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--quick", action="store_true",
                        help="leave out the large classes, the usual autograder and the first build")
    group = parser.add_argument_group("parts", "name some to run only those")
    for name in PARTS:
        group.add_argument(f"--{name}", dest="parts", action="append_const", const=name)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="assay-bench-") as work:
        for name in options.parts or PARTS:
            PARTS[name](Bench(Path(work), options.students, options.jobs, options.quick))


if __name__ == "__main__":
    main()
