"""Times Assay against plain compiles and against the usual autograder, all in one run."""

import argparse
import csv
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import near_misses
import review
import suites
import usual_grader
from synthetic_class import (PROBLEMS, ROOT, write_class, write_endless_submission, write_submission)
from whole_programs import SHELL_LOOP, write_program_assignment, write_program_class

T = TypeVar("T")
Words = list[str | Path]
REPEATS = 3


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


class Benchmark:
    def __init__(self, work: Path, students: int, jobs: int) -> None:
        self.work, self.students, self.jobs = work, students, jobs
        self.assignment = work / "assignment"
        run([ROOT / "build/bin/assay", "new", self.assignment, "--from", "five-problems"])
        shutil.copy(ROOT / "rubric.yaml", self.assignment)  # For its fixed seed.
        self.assay: Words = [ROOT / "build/bin/assay", "--cache-dir", work / "cache", "-j", str(jobs),
                             "--rubric", self.assignment]
        self.edits = 0

    def each(self, action: Callable[[T], object], items: Iterable[T]) -> float:
        with ThreadPoolExecutor(self.jobs) as pool:
            return seconds(lambda: list(pool.map(action, items)))

    def grade(self, name: str) -> tuple[float, float]:
        """The time, and the peak memory in MB of Assay's own process."""
        peak, start = 0.0, time.perf_counter()
        with subprocess.Popen([*self.assay, "grade", self.work / name, "-o", self.work / f"{name}-out"],
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as grader:
            while grader.poll() is None:
                found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{grader.pid}/status").read_text())
                peak = max(peak, int(found[1]) / 1024 if found else 0)
                time.sleep(0.005)
        if grader.returncode != 0:
            raise RuntimeError(f"grading {name} failed")
        return time.perf_counter() - start, peak

    def compile_plainly(self, source: Path) -> None:
        subprocess.run(["g++", "-std=c++20", "-O1", "-w", f"-I{ROOT / 'student_template'}", "-c", source,
                        "-o", source.with_suffix(".o")], check=True)
        source.with_suffix(".o").unlink()

    def check_after_editing(self, files: list[Path]) -> float:
        self.edits += 1
        for file in files:
            file.write_text(file.read_text() + f"// edit {self.edits}\n")
        return seconds(lambda: run([*self.assay, "check", files[0].parent]))

    def typical_check(self, files: list[Path]) -> float:
        self.check_after_editing(files)
        return statistics.median(self.check_after_editing(files) for _ in range(REPEATS))

    def prepare(self) -> None:
        report("first run of the five problems, empty cache (s)",
               seconds(lambda: run([*self.assay, "check", ROOT / "reference"])))
        write_class(self.work / "earlier", self.students, first_mix=1000)
        report("first class, building its headers (s a student)", self.grade("earlier")[0] / self.students)

    def whole_class(self) -> float:
        students = write_class(self.work / "class", self.students)
        a = self.grade("class")[0] / self.students
        b = self.each(self.compile_plainly, list((self.work / "class").rglob("*.cpp"))) / len(students)
        report("A: assay grade (s a student)", a)
        report("B: g++ -O1 -c (s a student)", b)
        report("A / B", a / b)
        rubric = self.assignment / "rubric.yaml"
        rubric.write_text(rubric.read_text().replace("edges, points: 0.5", "edges, points: 0.75")
                          .replace("table, points: 1,", "table, points: 0.75,"))
        report("regrade with new weights / first grade", self.grade("class")[0] / (a * self.students))
        return a

    def usual(self, a: float) -> None:
        students = sorted((self.work / "class").iterdir())
        tests = usual_grader.compile_tests(self.work / "tests")
        if usual_grader.grade(ROOT / "reference", self.work / "usual", tests) != len(PROBLEMS):
            raise RuntimeError("the usual autograder fails the reference")
        once = self.each(lambda one: usual_grader.grade(one, self.work / "usual" / one.name, tests), students)
        report("C: tests compiled once (s a student)", once / len(students),
               f"{once / len(students) / a:.1f} x A")
        few = students[:2 * self.jobs]  # The tests' compile is nearly all of it, and is the same for everyone.
        again = self.each(lambda one: usual_grader.grade(
            one, self.work / "usual" / one.name, usual_grader.compile_tests(self.work / "tests" / one.name)), few)
        report("C: tests compiled for each (s a student)", again / len(few),
               f"{again / len(few) / a:.1f} x A, on {len(few)} students")

    def editing(self) -> None:
        checks, compiles = dict.fromkeys(PROBLEMS, 0.0), dict.fromkeys(PROBLEMS, 0.0)
        for number in range(4):
            folder = self.work / f"editing-{number}"
            write_submission(folder, "editor", number, mistaken=False)
            for problem in PROBLEMS:
                file = folder / f"{problem}.cpp"
                checks[problem] += self.typical_check([file])
                compiles[problem] += statistics.median(seconds(lambda: self.compile_plainly(file)) for _ in range(3))
        report("check after one edit / plain compile of that file", sum(checks.values()) / sum(compiles.values()),
               f"{sum(checks.values()) / 20:.2f} s; " + ", ".join(
                   f"{problem} {checks[problem] / compiles[problem]:.2f}" for problem in PROBLEMS))

    def endless(self) -> None:
        write_endless_submission(self.work / "endless", "endless")
        looping = self.typical_check(sorted((self.work / "endless").iterdir()))
        right = statistics.mean(self.typical_check(sorted(folder.iterdir())) for folder in self.work.glob("editing-*"))
        report("endless loop in all five / right submission", looping / right, f"{looping:.2f} s / {right:.2f} s")

    def java(self) -> None:
        files = sorted(shutil.copytree(ROOT / "reference/java", self.work / "java").iterdir())
        assay = self.typical_check(files)
        before = processor_seconds()
        for _ in range(REPEATS):
            self.check_after_editing(files)
        processor = (processor_seconds() - before) / REPEATS
        javac = statistics.median(seconds(lambda: run(["javac", "-d", self.work / "classes", *files]))
                                  for _ in range(REPEATS))
        report("Java submission / javac of its five files", assay / javac,
               f"{assay:.2f} s / {javac:.2f} s; {processor:.1f} s of processor time")

    def searches(self) -> None:
        """The evidence is in the cache first, so that only the search is timed."""
        plain = near_misses.write_rubric_without_search(self.assignment)
        costs, longest = [], 0.0
        for problem, answer in near_misses.write_low_scorers(self.work / "low"):
            check: Words = ["check", answer, "--only", problem]
            run([*self.assay[:-1], plain, *check])
            before = processor_seconds()
            longest = max(longest, seconds(lambda: run([*self.assay, *check])))
            costs.append(processor_seconds() - before)
        report("near-miss search, median (s of processor time)", statistics.median(costs),
               f"{len(costs)} answers; the dearest {max(costs):.1f} s, the longest {longest:.1f} s of real time")

    def suite(self, owns_headers: bool) -> None:
        work = self.work / f"suite-{owns_headers}"
        answer = suites.write_assignment(work / "assignment", owns_headers)
        grade: Words = [*self.assay[:-1], work / "assignment", "grade", "-o"]
        suites.write_class(work / "earlier", answer, 8)
        run([*grade, work / "earlier-out", work / "earlier"])
        students = suites.write_class(work / "class", answer, min(self.students, 12))
        ours = seconds(lambda: run([*grade, work / "out", work / "class"]))
        usual = self.each(lambda one: suites.grade_as_usual(one, work / "assignment"), students)
        report(f"a suite / the usual build and run, {'their' if owns_headers else 'our'} headers", ours / usual,
               f"{ours / len(students):.2f} s / {usual / len(students):.2f} s")

    def large_class(self, a: float) -> None:
        write_class(self.work / "large", 10 * self.students)
        total, peak = self.grade("large")
        report(f"time a student at {10 * self.students} / at {self.students}", total / (10 * self.students) / a)
        report(f"Assay's own peak memory at {10 * self.students} (MB)", peak)

    def large_roster(self) -> None:
        rows, roster = 20_000, self.work / "roster.csv"
        roster.write_text("Name,ID,Username\n" + "".join(f"Sample{n} Student,{n},s{n}\n" for n in range(rows)))
        for number in range(1000):
            (self.work / "clones" / f"hw-1-s{number}").mkdir(parents=True)
        grade: Words = [*self.assay, "grade", self.work / "clones", "--roster", roster, "-o"]
        # A share matches the whole class, but writes next to nothing.
        report(f"reading and matching a roster of {rows} (s)",
               seconds(lambda: run([*grade, self.work / "roster-share", "--shard", f"1/{rows}"])))
        report("the same, and writing every student's files (s)", seconds(lambda: run([*grade, self.work / "roster"])))

    def cold_paths(self) -> None:
        for language in ("cpp", "java"):
            kit = self.work / f"{language}-kit"
            run([*self.assay, "handout", kit, "--language", language])
            report(f"first check in a fresh {language} kit (s)", seconds(
                lambda: run(["./assay", "check", "--cache-dir", f"{kit}-cache"], kit)))
        run([*self.assay, "new", self.work / "new"])
        report("first run of a new assignment (s)", seconds(
            lambda: run([*self.assay, "check", self.work / "new/reference", "--rubric", self.work / "new"])))

    def first_build(self) -> None:
        build = self.work / "build"
        report("first build of Assay (s)", seconds(lambda: subprocess.run(
            f"cmake -B '{build}' -G Ninja && cmake --build '{build}' -j {self.jobs}",
            shell=True, check=True, cwd=ROOT, capture_output=True)))


def time_programs(work: Path, size: int, jobs: int) -> None:
    cases = write_program_assignment(work / "programs")
    grade: Words = [ROOT / "build/bin/assay", "--cache-dir", work / "cache", "-j", str(jobs),
                    "--rubric", work / "programs", "grade", "-o"]
    write_program_class(work / "warming", jobs)
    report("first programs, building the runner (s)", seconds(lambda: run([*grade, work / "warm", work / "warming"])))
    ours, theirs = [], []
    for turn in range(REPEATS):
        folder, out = work / f"programs{turn}", work / f"programs{turn}-out"
        students = write_program_class(folder, size)
        ours.append(seconds(lambda: run([*grade, out, folder])))
        start = time.perf_counter()
        loops = [subprocess.Popen(["sh", "-c", SHELL_LOOP, "sh", cases, *students[job::jobs]], stdout=subprocess.PIPE)
                 for job in range(jobs)]
        passes = sum(loop.communicate()[0].count(b"pass") for loop in loops)
        theirs.append(time.perf_counter() - start)
        with open(out / "grades.csv", newline="") as grades:
            if sum(float(row["total"]) for row in csv.DictReader(grades)) != passes:
                raise RuntimeError("Assay and the shell loop pass different numbers of cases")
    a, b = statistics.median(ours) / size, statistics.median(theirs) / size
    report("C programs: assay grade / gcc -O2, run and diff", a / b, f"{a:.3f} s / {b:.3f} s a student")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--students", type=int, default=50, help="the large class has ten times as many")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--quick", action="store_true", help="leave out C, the large class and the first build")
    parser.add_argument("--suites", action="store_true", help="measure only test suites")
    parser.add_argument("--programs", action="store_true", help="time only the class of whole programs")
    parser.add_argument("--near-misses", action="store_true", help="time only the search for near misses")
    parser.add_argument("--review", action="store_true", help="time only marking by hand")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="assay-bench-") as work:
        if options.programs:
            return time_programs(Path(work), options.students, options.jobs)
        benchmark = Benchmark(Path(work), options.students, options.jobs)
        if options.near_misses:
            return benchmark.searches()
        if options.review:
            return review.time_review(benchmark.assay[:-2], Path(work) / "review", report)
        benchmark.suite(owns_headers=True)
        benchmark.suite(owns_headers=False)
        if options.suites:
            return
        benchmark.prepare()
        a = benchmark.whole_class()
        benchmark.editing()
        benchmark.endless()
        benchmark.java()
        benchmark.searches()
        time_programs(Path(work), options.students, options.jobs)
        benchmark.large_roster()
        benchmark.cold_paths()
        if not options.quick:
            benchmark.usual(a)
            benchmark.large_class(a)
            review.time_review(benchmark.assay[:-2], Path(work) / "review", report)
            benchmark.first_build()


if __name__ == "__main__":
    main()
