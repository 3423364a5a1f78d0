"""A GoogleTest suite of 25 tests, graded by Assay and in the usual way."""

import shutil
import subprocess
from functools import partial
from pathlib import Path

from synthetic_class import ROOT, write_copies
from timing import Bench

SANITIZED = ["g++", "-std=c++20", "-O0", "-g1", "-w", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS"]
STACK_TEST = """TEST(Own, Number{n}) {{
    Stack<{kind}> stack;
    EXPECT_EQ(stack.size(), 0u);
    for (int i = 0; i <= {n}; ++i) stack.push({value});
    ASSERT_EQ(stack.size(), {n} + 1u);
    for (int i = {n}; i >= 0; --i) EXPECT_EQ(stack.pop(), {value});
    EXPECT_THROW(stack.pop(), std::out_of_range);
}}
"""
FRACTION_TEST = """TEST(Ours, Number{n}) {{
    const Fraction part(2, 2 * {n} + 2);
    EXPECT_EQ(part.numerator(), 1);
    ASSERT_EQ(part.denominator(), {n} + 1);
    for (int i = 0; i < {n}; ++i) EXPECT_GT(part.plus({{i, 1}}).numerator(), i);
    EXPECT_THROW(Fraction({n}, 0), std::domain_error);
}}
"""
KINDS = [("int", "i"), ("std::string", "std::to_string(i)"), ("double", "i / 2.0")]


def write_assignment(folder: Path, owns_headers: bool) -> Path:
    """Returns the reference's one file. Students who own the header write a template."""
    example, header = ("container", "stack.hpp") if owns_headers else ("suite", "fraction.hpp")
    answer = header if owns_headers else "fraction.cpp"
    tests = [STACK_TEST.format(n=n, kind=KINDS[n % 3][0], value=KINDS[n % 3][1]) if owns_headers
             else FRACTION_TEST.format(n=n) for n in range(25)]
    for part in ("reference", "student_template", "testcases/p"):
        (folder / part).mkdir(parents=True)
    shutil.copy(ROOT / "examples" / example / "reference" / header, folder / "student_template")
    shutil.copy(ROOT / "examples" / example / "reference" / answer, folder / "reference")
    (folder / "testcases/p/suite.cpp").write_text(f'#include <gtest/gtest.h>\n#include "{header}"\n' + "".join(tests))
    (folder / "rubric.yaml").write_text(
        f"format: 1\nproblems:\n- {{id: p, files: [{answer}], suite: [suite.cpp],\n"
        "   criteria: [{id: all, points: 25, checks: '*', scoring: proportional}]}\n")
    return folder / "reference" / answer


def grade_as_usual(student: Path, assignment: Path) -> None:
    """Compiles the suite with the answer, links the system's prebuilt GoogleTest, and runs it."""
    program = student.parent.parent / f"{student.name}.usual"
    subprocess.run([*SANITIZED, f"-I{student}", f"-I{assignment / 'student_template'}",
                    assignment / "testcases/p/suite.cpp", *student.glob("*.cpp"), "-lgtest", "-lgtest_main",
                    "-o", program], check=True)
    subprocess.run([program], check=True, stdout=subprocess.DEVNULL)
    program.unlink()


def measure_one(bench: Bench, owns_headers: bool) -> None:
    whose = "their" if owns_headers else "our"
    assignment = bench.work / f"suite-{whose}"
    answer = write_assignment(assignment, owns_headers)
    bench.take_turns(f"a suite / the usual build and run, {whose} headers", assignment,
                     partial(write_copies, answer), lambda one: grade_as_usual(one, assignment))


def measure(bench: Bench) -> None:
    measure_one(bench, owns_headers=True)
    measure_one(bench, owns_headers=False)
