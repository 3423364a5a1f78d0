"""What each shortcut saves of a wait that it is meant to shorten, found by switching it off."""

import os
import shutil
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from unittest import mock

import suites
import whole_programs
from five_problems import copy_assignment
from synthetic_class import ROOT, code_of, write_class, write_submission
from timing import Bench, report, run, seconds

Wait = Callable[[], object]


class Waits:
    """Each changes a file, so that no result is in the cache, and then runs Assay."""

    def __init__(self, bench: Bench) -> None:
        self.bench, self.work = bench, bench.work / "shortcuts"
        self.five = copy_assignment(bench)[0]
        write_submission(self.work / "five", "editor", 0, mistaken=False)

    def copy(self, folder: Path) -> Path:
        return Path(shutil.copytree(folder, self.bench.new_folder() / "copy"))

    def edit_and_check(self, files: list[Path], answer: Path, rubric: Path, *options: str) -> Wait:
        def wait() -> None:
            for file in files:
                file.write_text(file.read_text() + f"// {time.time_ns()}\n")
                run([*self.bench.assay(rubric), "check", answer, *options])
        return wait

    def five_problems(self, *problems: str) -> Wait:
        answer = self.work / "five"
        return self.edit_and_check([answer / f"{problem}.cpp" for problem in problems], answer, self.five,
                                   *(f"--only={problem}" for problem in problems))

    def memo_in_a_map(self) -> Wait:
        file = self.bench.new_folder() / "kilometer.cpp"
        file.write_text(code_of("kilometer", "map_memo"))
        return self.edit_and_check([file], file.parent, self.five, "--only=kilometer")

    def program(self) -> Wait:
        assignment = self.bench.new_folder()
        whole_programs.write_program_assignment(assignment)
        answer = whole_programs.write_program_class(self.bench.new_folder(), 1)[0]
        return self.edit_and_check([answer / "total.c"], answer, assignment)

    def example(self, name: str, file: str) -> Wait:
        answer = self.copy(ROOT / "examples" / name / "reference")
        return self.edit_and_check([answer / file], answer, ROOT / "examples" / name)

    def suite(self) -> Wait:
        assignment = self.bench.new_folder()
        answer = suites.write_assignment(assignment, owns_headers=True)
        folder = self.copy(answer.parent)
        return self.edit_and_check([folder / answer.name], folder, assignment)

    def new_checks(self) -> Wait:
        assignment = self.copy(ROOT / "examples/starter")
        return self.edit_and_check([assignment / "testcases/largest/checks.cpp"], assignment / "reference", assignment)

    def java(self, *names: str) -> Wait:
        answer = self.copy(ROOT / "reference/java")

        def wait() -> None:
            for name in names:
                (answer / name).write_text((answer / name).read_text() + f"// {time.time_ns()}\n")
            run([*self.bench.assay(self.five), "check", answer])
        return wait

    def first_class(self) -> Wait:
        def wait() -> None:
            store = self.bench.work / "cache/v1/store"
            for note in store.glob("waste-*"):
                note.unlink()
            for header in store.glob("header-*"):
                if "assay/check.hpp" not in (header / "common.hpp").read_text():
                    shutil.rmtree(header)
            folder = self.bench.new_folder()
            write_class(folder, 6)
            self.bench.grade(self.five, folder)
        return wait


def gain(shortcut: str, wait: Wait, turns: int) -> None:
    def timed(without: str) -> float:
        with mock.patch.dict(os.environ, ASSAY_WITHOUT=without):
            return seconds(wait)

    pairs = [(timed(""), timed(shortcut)) for _ in range(turns + 1)][1:]  # The first turn prepares the assignment.
    report(f"share of the wait that {shortcut} saves", statistics.median(1 - on / off for on, off in pairs),
           f"{statistics.median(on for on, _ in pairs):.2f} s; without, "
           f"{statistics.median(off for _, off in pairs):.2f} s")


def measure(bench: Bench) -> None:
    waits = Waits(bench)
    edits, suite = waits.five_problems("maze", "nqueens", "kilometer"), waits.suite()
    for _ in range(6):
        edits()  # Until its headers are precompiled.
    for shortcut in ("common-headers", "worker-reuse", "fast-linker"):
        gain(shortcut, edits, 7)
    gain("inline-steps", waits.memo_in_a_map(), 3)
    gain("one-command", waits.program(), 21)
    gain("batches", waits.example("linked_list", "int_list.cpp"), 5)
    gain("unit-cache", waits.example("project", "src/deck.cpp"), 5)
    gain("framework-header", suite, 3)
    gain("compact-suite", suite, 7)
    gain("plugin", waits.new_checks(), 3)
    all_java = waits.java(*(file.name for file in (ROOT / "reference/java").iterdir()))
    for shortcut in ("java-server", "java-class-reuse"):
        gain(shortcut, all_java, 5)
    gain("java-archives", waits.java("Maze.java"), 5)
    gain("header-ledger", waits.first_class(), 1)
