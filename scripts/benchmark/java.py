"""A JUnit suite and a whole program in Java, each beside the commands that usually grade one."""

import shutil
import subprocess
from pathlib import Path

from synthetic_class import ROOT
from timing import Bench

CONSOLE = "/usr/share/java/junit-platform-console-standalone.jar"
CASES = 20
PROGRAM = """import java.util.Scanner;

public class Total {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        long total = 0;
        for (int left = input.nextInt(); left > 0; left--) total += input.nextInt();
        System.out.println("total " + total);
    }
}
"""


def write_class(folder: Path, size: int, file: str, right: str, wrong: str) -> list[Path]:
    """Every answer differs, so that none is in the cache, and every third is wrong."""
    students = [folder / f"student-{number}" for number in range(size)]
    for number, student in enumerate(students):
        student.mkdir(parents=True)
        (student / file).write_text((wrong if number % 3 == 2 else right) + f"// {folder.name} {number}\n")
    return students


def measure_suite(bench: Bench) -> None:
    assignment = Path(shutil.copytree(ROOT / "examples/junit", bench.work / "junit"))
    (assignment / "rubric.yaml").write_text(
        "format: 1\nproblems:\n- {id: line, files: [Line.java], suite: [LineTest.java],\n"
        "   criteria: [{id: all, points: 7, checks: '*', scoring: proportional}]}\n")
    (assignment / "student_template/MyLineTest.java").unlink()
    right = (assignment / "reference/Line.java").read_text()
    wrong = right.replace("size == places.size()", "size > places.size()")

    def grade_as_usual(student: Path) -> None:
        classes = bench.new_folder()
        subprocess.run(["javac", "-cp", CONSOLE, "-d", classes, student / "Line.java",
                        assignment / "testcases/line/LineTest.java"], check=True)
        done = subprocess.run(["java", "-jar", CONSOLE, "-cp", classes, "-c", "LineTest"], capture_output=True,
                              check=False)
        if b"7 tests started" not in done.stdout:
            raise RuntimeError("the console launcher did not run the tests")

    bench.take_turns("JUnit: assay grade / javac and the console launcher", assignment,
                     lambda folder, size: write_class(folder, size, "Line.java", right, wrong), grade_as_usual)


def measure_program(bench: Bench) -> None:
    assignment = bench.work / "java-program"
    cases = assignment / "testcases/total/cases"
    cases.mkdir(parents=True)
    (assignment / "rubric.yaml").write_text(
        "format: 1\nproblems:\n- {id: total, files: [Total.java], program: true,\n"
        "   criteria: [{id: all, points: 20, checks: 'cases/*', scoring: proportional}]}\n")
    for count in range(1, CASES + 1):
        (cases / f"{count}.in").write_text(f"{count}\n{' '.join(map(str, range(1, count + 1)))}\n")
        (cases / f"{count}.ans").write_text(f"total {count * (count + 1) // 2}\n")
    wrong = PROGRAM.replace("left > 0", "left > 1")
    loop = ('javac -d "$2" "$1/Total.java" && for input in "$3"/*.in; do '
            'java -cp "$2" Total < "$input" | diff - "${input%.in}.ans"; done; true')

    def grade_as_usual(student: Path) -> None:
        subprocess.run(["sh", "-c", loop, "sh", student, bench.new_folder(), cases], stdout=subprocess.DEVNULL,
                       check=True)

    bench.take_turns("Java programs: assay grade / javac, java and diff", assignment,
                     lambda folder, size: write_class(folder, size, "Total.java", PROGRAM, wrong), grade_as_usual)


def measure(bench: Bench) -> None:
    measure_suite(bench)
    measure_program(bench)
