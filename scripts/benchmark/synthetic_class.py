"""Makes a class of distinct, realistic submissions out of the sample answers."""

import random
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROBLEMS = ["choose", "maze", "nqueens", "mile", "kilometer"]

# How often each kind of right answer is handed in. "reference" is the model solution's method.
RIGHT_ANSWERS = {
    "choose": {"no_memo": 5, "global_memo": 2, "zero_outside_the_triangle": 1, "recursive_lambda": 1,
               "map_memo_with_main": 1},
    "maze": {"reference": 5, "other_direction_order": 3, "visited_array": 2},
    "nqueens": {"reference": 5, "i_and_j": 4, "sets_of_lines": 1},
    "mile": {"reference": 4, "rolling_row": 2, "forward_table": 2, "map_memo": 1, "hash_memo": 1},
    "kilometer": {"reference": 6, "deep_recursion": 3, "map_memo": 1},
}
USUAL_INCLUDES = {"iostream": 0.9, "vector": 0.9, "algorithm": 0.7, "string": 0.3, "cmath": 0.15}


def code_of(problem: str, kind: str) -> str:
    if kind == "reference":
        return (ROOT / "reference" / f"{problem}.cpp").read_text()
    text = (ROOT / "testcases" / problem / "samples" / f"{kind}.cpp").read_text()
    return re.sub(r"\A(//.*\n)+\n", "", text)


def mistakes_in(problem: str) -> list[str]:
    samples = sorted((ROOT / "testcases" / problem / "samples").glob("*.cpp"))
    return [path.stem for path in samples if "expect-score: full" not in path.read_text()]


def personalised(code: str, author: str, chance: random.Random) -> str:
    """With the usual includes, and a function of its own so that even the object file differs."""
    includes = [f"#include <{name}>\n" for name, share in USUAL_INCLUDES.items() if chance.random() < share]
    chance.shuffle(includes)
    return f'{"".join(includes)}{code}\nconst char* author() {{ return "{author}"; }}\n'


def write_submission(folder: Path, author: str, number: int, mistaken: bool) -> None:
    chance = random.Random(number)
    wrong = chance.choice(PROBLEMS) if mistaken else ""
    folder.mkdir(parents=True, exist_ok=True)
    for problem in PROBLEMS:
        kinds = RIGHT_ANSWERS[problem]
        kind = chance.choices(list(kinds), list(kinds.values()))[0]
        if problem == wrong:
            kind = chance.choice(mistakes_in(problem))
        (folder / f"{problem}.cpp").write_text(personalised(code_of(problem, kind), author, chance))


def write_class(folder: Path, size: int, first_mix: int = 0, mixes: int = 50) -> list[Path]:
    """Every third student has one mistake, drawn evenly from all the samples' mistakes.

    The answers repeat after `mixes` students, so that classes of two sizes can be compared.
    """
    students = [folder / f"student-{number:04}" for number in range(size)]
    for number, student in enumerate(students):
        place = number % mixes
        write_submission(student, f"{folder.name} {number}", first_mix + place, place % 3 == 1)
    return students


def write_copies(answer: Path, folder: Path, size: int) -> list[Path]:
    """A class in which everyone hands in this answer, yet no two files are the same."""
    students = [folder / f"student-{number:04}" for number in range(size)]
    for student in students:
        student.mkdir(parents=True)
        (student / answer.name).write_text(
            answer.read_text() + f'inline const char* author = "{folder.name} {student.name}";\n')
    return students


def write_endless_submission(folder: Path, author: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for problem in PROBLEMS:
        stub = (ROOT / "student_template" / f"{problem}.cpp").read_text()
        code = stub.replace("// Your code goes here.", "for (int turn = 0; turn < 10; turn *= 2) {}")
        (folder / f"{problem}.cpp").write_text(personalised(code, author, random.Random(0)))
