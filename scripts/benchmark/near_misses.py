"""The answers for which a near miss is searched: the samples that score below the share on their own."""

import re
import statistics
from pathlib import Path

from five_problems import copy_assignment
from synthetic_class import PROBLEMS, ROOT
from timing import Bench, Words, processor_seconds, report, run, seconds

POINTS = {"choose": 4, "maze": 7, "nqueens": 9, "mile": 5, "kilometer": 5}
JAVA_CLASSES = {"choose": "Choose", "maze": "Maze", "nqueens": "NQueensPuzzle",
                "mile": "VankinsMile", "kilometer": "VankinsKilometer"}
SHARE = 0.6


def write_low_scorers(folder: Path) -> list[tuple[str, Path]]:
    """Each is a submission of its own, and comes with its problem."""
    answers = []
    for problem in PROBLEMS:
        for sample in sorted((ROOT / "testcases" / problem / "samples").iterdir()):
            text = sample.read_text()
            declared = re.search(r"expect-score: ([\d.]+)", text)
            if not declared or float(declared[1]) > SHARE * POINTS[problem] + 1e-9:
                continue
            stem = JAVA_CLASSES[problem] if sample.suffix == ".java" else problem
            home = folder / f"{problem}-{sample.name}"
            home.mkdir(parents=True)
            (home / f"{stem}{sample.suffix}").write_text(text)
            answers.append((problem, home))
    return answers


def measure(bench: Bench) -> None:
    """The evidence is in the cache first, so that only the search is timed."""
    plain, searching = copy_assignment(bench)
    costs, longest = [], 0.0
    for problem, answer in write_low_scorers(bench.work / "low"):
        check: Words = ["check", answer, "--only", problem]
        run([*bench.assay(plain), *check])
        before = processor_seconds()
        longest = max(longest, seconds(lambda: run([*bench.assay(searching), *check])))
        costs.append(processor_seconds() - before)
    report("near-miss search, median (s of processor time)", statistics.median(costs),
           f"{len(costs)} answers; the costliest {max(costs):.1f} s, the longest {longest:.1f} s of real time")
