"""The answers for which a near miss is searched: the samples that score below the share on their own."""

import re
from pathlib import Path

from synthetic_class import PROBLEMS, ROOT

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


def write_rubric_without_search(assignment: Path) -> Path:
    plain = assignment / "without-search.yaml"
    plain.write_text(re.sub(r"(?m)^near_miss:.*\n", "", (assignment / "rubric.yaml").read_text()))
    return plain
