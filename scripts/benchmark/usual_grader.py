"""The usual autograder, for comparison: the same checks, linked with the student's code.

The headers in usual/ make Assay's check-writing API call the student directly. Checks of method
have no equivalent, and only make their calls.
"""

import subprocess
from pathlib import Path

from synthetic_class import PROBLEMS, ROOT

FLAGS = ["g++", "-std=c++20", "-O1", "-w", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS",
         f"-I{Path(__file__).parent / 'usual'}", f"-I{ROOT / 'grader/sdk'}", f"-I{ROOT / 'testcases'}",
         f"-I{ROOT / 'student_template'}", f"-I{ROOT / 'reference'}"]
RENAMED = ["-DvankinsMile=modelMile", "-DvankinsKilometer=modelKilometer",
           "-DbestMilesFrom=modelMiles", "-DbestKilometersFrom=modelKilometers"]
VANKIN = ["testcases/vankin/boards.cpp", "testcases/vankin/games.cpp", "reference/best_paths.cpp",
          "reference/mile.cpp", "reference/kilometer.cpp"]
SHARED: dict[str, list[str]] = {
    "choose": [], "maze": ["student_template/maze_provided.cpp", "student_template/png.cpp"],
    "nqueens": ["student_template/nqueens_provided.cpp"], "mile": VANKIN, "kilometer": VANKIN}
SECONDS_FOR_A_PROBLEM = 10


def compile_tests(folder: Path) -> dict[str, list[Path]]:
    """The object files that each problem's test program needs, besides the student's."""
    folder.mkdir(parents=True)
    objects: dict[str, list[Path]] = {}
    for problem in PROBLEMS:
        objects[problem] = []
        for source in [*(ROOT / "testcases" / problem).glob("*.cpp"), *(ROOT / each for each in SHARED[problem])]:
            target = folder / f"{source.parent.name}-{source.stem}.o"
            renamed = RENAMED if source.parent.name == "reference" else []
            if not target.exists():
                subprocess.run([*FLAGS, *renamed, "-c", source, "-o", target], check=True)
            objects[problem].append(target)
    return objects


def grade(student: Path, folder: Path, tests: dict[str, list[Path]]) -> int:
    """Links and runs a test program for each problem, and counts those that pass."""
    folder.mkdir(parents=True, exist_ok=True)
    passed = 0
    for problem in PROBLEMS:
        program = folder / problem
        subprocess.run([*FLAGS, "-Dmain=studentMain", student / f"{problem}.cpp", *tests[problem],
                        "-lrapidcheck", "-lgtest", "-lgtest_main", "-o", program], check=True)
        done = subprocess.run(["prlimit", "--stack=268435456", "timeout", str(SECONDS_FOR_A_PROBLEM), program],
                              env={"PATH": "/usr/bin", "RC_PARAMS": "seed=1 max_success=150"},
                              stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        passed += done.returncode == 0
        program.unlink()
    return passed
