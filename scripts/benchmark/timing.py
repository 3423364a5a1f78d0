"""What every part of the benchmark uses: running Assay, timing, and printing a figure."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from synthetic_class import ROOT

T = TypeVar("T")
Words = list[str | Path]
REPEATS = 3
TURNS = 5
WARMING = 8  # students, after whom their headers are precompiled


def run(words: Words, cwd: Path = ROOT) -> None:
    """Exit status 1 only means that points were lost."""
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        raise RuntimeError(f"{words}: {done.stdout}{done.stderr}")


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def processor_seconds() -> float:
    """Of the whole machine, as a process that ends with its sandbox is in nobody's own account."""
    user, nice, system, _idle, _waiting, *interrupts = map(int, Path("/proc/stat").read_text().split()[1:8])
    return (user + nice + system + sum(interrupts)) / os.sysconf("SC_CLK_TCK")


def report(measure: str, value: float, detail: str = "") -> None:
    print(f"{measure:<58} {value:>9.3f}  {detail}", flush=True)


@dataclass
class Bench:
    work: Path
    students: int
    jobs: int
    quick: bool

    def assay(self, rubric: Path | None = None) -> Words:
        words: Words = [ROOT / "build/bin/assay", "--cache-dir", self.work / "cache", "-j", str(self.jobs)]
        return [*words, "--rubric", rubric] if rubric else words

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="class_", dir=self.work))

    def each(self, action: Callable[[T], object], items: Iterable[T]) -> float:
        with ThreadPoolExecutor(self.jobs) as pool:
            return seconds(lambda: list(pool.map(action, items)))

    def grade(self, rubric: Path, folder: Path) -> tuple[float, float]:
        """The time for each student, and the peak memory in MB of Assay's own process."""
        peak, start = 0.0, time.perf_counter()
        with subprocess.Popen([*self.assay(rubric), "grade", folder, "-o", f"{folder}-out"],
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as grader:
            while grader.poll() is None:
                found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{grader.pid}/status").read_text())
                peak = max(peak, int(found[1]) / 1024 if found else 0)
                time.sleep(0.005)
        if grader.returncode != 0:
            raise RuntimeError(f"grading {folder.name} failed")
        return (time.perf_counter() - start) / len(list(folder.iterdir())), peak

    def compile_plainly(self, source: Path, headers: Path = ROOT / "student_template") -> None:
        subprocess.run(["g++", "-std=c++20", "-O1", "-w", f"-I{headers}", "-c", source,
                        "-o", source.with_suffix(".o")], check=True)
        source.with_suffix(".o").unlink()

    def take_turns(self, measure: str, rubric: Path, write_class: Callable[[Path, int], list[Path]],
                   baseline: Callable[[Path], object]) -> None:
        """Grades new classes in turn with the baseline, as a machine's speed drifts, and reports the median."""
        def new_class(size: int) -> tuple[Path, list[Path]]:
            folder = self.new_folder()
            return folder, write_class(folder, size)

        self.grade(rubric, new_class(WARMING)[0])
        turns = []
        for _ in range(TURNS):
            folder, students = new_class(self.students)
            ours, peak = self.grade(rubric, folder)
            theirs = self.each(baseline, students) / self.students
            turns.append((ours / theirs, ours, theirs, peak))
        turns.sort()
        ratio, ours, theirs, peak = turns[TURNS // 2]
        report(measure, ratio, f"{ours:.2f} s / {theirs:.2f} s; turns from {turns[0][0]:.2f} to {turns[-1][0]:.2f}")
        self.ten_times(rubric, write_class, (ours, peak))

    def ten_times(self, rubric: Path, write_class: Callable[[Path, int], object], small: tuple[float, float]) -> None:
        """`small` is what grading the usual class took."""
        if self.quick:
            return
        folder = self.new_folder()
        write_class(folder, 10 * self.students)
        each, peak = self.grade(rubric, folder)
        report(f"  time a student at {10 * self.students} / at {self.students}", each / small[0],
               f"Assay's own peak memory {peak:.0f} MB / {small[1]:.0f} MB")
