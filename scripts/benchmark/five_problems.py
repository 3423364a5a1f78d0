"""The five problems: a class against plain compiles and the usual autograder, one student, and cold starts."""

import re
import shutil
import statistics
import subprocess
from functools import partial
from pathlib import Path

import usual_grader
from synthetic_class import PROBLEMS, ROOT, write_class, write_endless_submission, write_submission
from timing import REPEATS, Bench, Words, processor_seconds, report, run, seconds


def copy_assignment(bench: Bench) -> tuple[Path, Path]:
    """Returns its rubric without near misses, and with them."""
    folder = bench.work / "assignment"
    if not folder.exists():
        run([*bench.assay(), "new", folder, "--from", "five-problems"])
    text = (ROOT / "rubric.yaml").read_text()  # For its fixed seed.
    (folder / "rubric.yaml").write_text(re.sub(r"(?m)^near_miss:.*\n", "", text))
    (folder / "with-search.yaml").write_text(text)
    return folder / "rubric.yaml", folder / "with-search.yaml"


class FiveProblems:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.work, self.students, self.jobs = bench, bench.work, bench.students, bench.jobs
        self.rubric, self.searching = copy_assignment(bench)
        self.assay = bench.assay(self.rubric)
        self.edits = 0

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
        report("first class, building its headers (s a student)",
               self.bench.grade(self.rubric, self.work / "earlier")[0])

    def whole_class(self) -> float:
        folder = self.work / "class"
        write_class(folder, self.students, mixes=self.students)
        compile_all = partial(self.bench.each, self.bench.compile_plainly, list(folder.rglob("*.cpp")))
        before = compile_all()  # And after, as a machine's speed drifts.
        a, peak = self.bench.grade(self.rubric, folder)
        b = (before + compile_all()) / 2 / self.students
        report("A: assay grade, near misses off (s a student)", a)
        report("B: g++ -O1 -c (s a student)", b)
        report("A / B", a / b)
        # The evidence is in the cache by now, so this adds only the searches.
        report("A / B with near misses on", (a + self.bench.grade(self.searching, folder)[0]) / b)
        self.rubric.write_text(self.rubric.read_text().replace("edges, points: 0.5", "edges, points: 0.75")
                               .replace("table, points: 1,", "table, points: 0.75,"))
        report("regrade with new weights / first grade", self.bench.grade(self.rubric, folder)[0] / a)
        self.bench.ten_times(self.rubric, lambda large, size: write_class(large, size, mixes=self.students), (a, peak))
        return a

    def usual(self, a: float) -> None:
        students = sorted((self.work / "class").iterdir())
        tests = usual_grader.compile_tests(self.work / "tests")
        if usual_grader.grade(ROOT / "reference", self.work / "usual", tests) != len(PROBLEMS):
            raise RuntimeError("the usual autograder fails the reference")
        once = self.bench.each(lambda one: usual_grader.grade(one, self.work / "usual" / one.name, tests), students)
        report("C: tests compiled once (s a student)", once / len(students),
               f"{once / len(students) / a:.1f} x A")
        few = students[:2 * self.jobs]  # The tests' compile is nearly all of it, and is the same for everyone.
        again = self.bench.each(lambda one: usual_grader.grade(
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
                compiles[problem] += statistics.median(
                    seconds(lambda: self.bench.compile_plainly(file)) for _ in range(REPEATS))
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

    def large_roster(self) -> None:
        rows, roster = 20_000, self.work / "roster.csv"
        roster.write_text("Name,ID,Username\n" + "".join(f"Sample{n} Student,{n},s{n}\n" for n in range(rows)))
        for number in range(1000):
            (self.work / "clones" / f"hw-1-s{number}").mkdir(parents=True)
        grade: Words = [*self.assay, "grade", self.work / "clones", "--roster", roster, "-o"]
        # One shard still matches the whole class to the roster, but writes next to nothing.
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


def measure(bench: Bench) -> None:
    five = FiveProblems(bench)
    five.prepare()
    a = five.whole_class()
    five.editing()
    five.endless()
    five.java()
    five.large_roster()
    five.cold_paths()
    if not bench.quick:
        five.usual(a)
        five.first_build()
