"""Students' own tests, graded by the faulty versions that they catch."""

import json
import shutil

import pytest

from support import ROOT, assay, check, contents, edit, write

EXAMPLE = ROOT / "examples/suite"
HEAD = '#include <gtest/gtest.h>\n#include <fstream>\n#include "fraction.hpp"\n'
SIGN = "TEST(Mine, Sign) { EXPECT_EQ(Fraction(1, -2).denominator(), 2); }\n"
SUM = "TEST(Mine, Sum) { EXPECT_EQ(Fraction(1, 2).plus({1, 3}).numerator(), 5); }\n"


@pytest.fixture
def example(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "example")


def check_tests(folder, tests, assignment=EXAMPLE):
    return check(write(folder / "work", {"my_test.cpp": HEAD + tests}), "--rubric", assignment, "--only", "tests")


def test_only_tests_that_pass_on_the_reference_count(tmp_path):
    result = check_tests(tmp_path, SIGN + """
        TEST(Mine, AlwaysFails) { FAIL(); }
        TEST(Mine, Crashes) { std::abort(); }
        TEST(Mine, Hangs) { for (volatile int i = 0;;) i = 1; }
        TEST(Mine, Leaves) { std::exit(0); }
        TEST(Mine, DoesNotCompile) { Fraction(1, 2).mine(); }
        TEST(Mine, Leaks) { new int; }
    """)
    said = json.dumps(result)
    assert result["score"] == 1
    assert all(f"Mine.{name}" in said for name in ("AlwaysFails", "Crashes", "Hangs", "Leaves"))
    assert "Mine.Leaks" not in said and "mine" in said
    assert "add fractions with different denominators" in said and "std::gcd" not in said


@pytest.mark.slow
def test_a_test_cannot_tell_the_reference_by_its_text(tmp_path):
    result = check_tests(tmp_path, """
        TEST(Mine, Reads) {
            for (const char* path : {"fraction.cpp", "../project/fraction.cpp", "../reference/fraction.cpp"})
                for (std::ifstream file(path); file && !file.eof();) {
                    std::string line;
                    std::getline(file, line);
                    ASSERT_EQ(line.find("hint"), line.npos);
                }
        }""")
    assert result["score"] == 0
    included = check_tests(tmp_path, '#define Fraction int int\n#include "fraction.cpp"\n')
    assert included["score"] == 0 and "gcd" not in json.dumps(included)
    assembled = check_tests(tmp_path, 'asm(".include \\"project/fraction.hpp\\"");\n')
    assert assembled["score"] == 0 and "class Fraction" not in json.dumps(assembled)


def test_the_notes_on_a_students_own_version_of_the_tested_code_are_true(tmp_path):
    write(tmp_path / "work", {name: (EXAMPLE / "reference" / name).read_text() + "// mine\n"
                              for name in ("fraction.hpp", "fraction.cpp")})
    said = json.dumps(check_tests(tmp_path, '#include "fraction.cpp"\n' + SIGN))
    assert "yours was not used" in said and "the original was used" not in said and "Used the helper" not in said


@pytest.mark.slow
def test_a_test_that_fails_by_chance_catches_nothing(tmp_path):
    # It fails on the bug in the sign only now and then, and never on the reference.
    tests = "".join(f"TEST(Mine, Coin{n}) {{ if (std::random_device()() % 16 < 1) {SIGN.split(' {', 1)[1][:-2]} }}\n"
                    for n in range(16))
    assert check_tests(tmp_path, "#include <random>\n" + tests + SUM)["score"] == 1


def test_a_bug_that_does_not_build_is_the_graders_error(tmp_path, example):
    write(example / "testcases/tests/bugs/sign", {"fraction.cpp": "not C++\n"})
    assert check_tests(tmp_path, SIGN, example)["status"] == "error"


@pytest.mark.slow
def test_tests_past_the_limit_do_not_count(tmp_path, example):
    edit(example / "rubric.yaml", "problems:", "limits: {tests: 3}\nproblems:")
    result = check_tests(tmp_path, SIGN + "TEST(Mine, Two) {}\nTEST(Mine, Three) {}\n" + SUM, example)
    assert result["score"] == 1 and "Only the first 3 of the 4 tests count" in json.dumps(result)


def test_a_kit_holds_no_faulty_version(tmp_path):
    assay("handout", tmp_path / "kit", "--rubric", EXAMPLE, status=0)
    files = contents(tmp_path / "kit")
    assert "my_test.cpp" in files
    assert not [name for name, text in files.items() if "bugs/" in name or b"std::gcd(numerator" in text]


@pytest.mark.slow
def test_saved_mutants_are_those_that_the_references_tests_catch(tmp_path):
    test = '#include <gtest/gtest.h>\n#include "sum.hpp"\n'
    write(tmp_path, {
        "rubric.yaml": "format: 1\nproblems:\n"
                       "- {id: sum, suite: [all.cpp], criteria: [{id: all, points: 1, checks: 'Sum.*'}]}\n"
                       "- {id: tests, files: [mine.cpp], tests_of: sum,\n"
                       "   criteria: [{id: bugs, points: 1, checks: 'bugs/*'}]}\n",
        "student_template/sum.hpp": "int sum(int a, int b);\n", "student_template/sum.cpp": "",
        "student_template/mine.cpp": test,
        "reference/sum.cpp": "int sum(int a, int b) {\n    return a + b * 2;\n}\n",
        "reference/mine.cpp": test + "TEST(Mine, Weak) { EXPECT_EQ(sum(1, 1) % 2, 1); EXPECT_GT(sum(1, 1), 0); }\n",
        "testcases/sum/all.cpp": test + "TEST(Sum, Exact) { EXPECT_EQ(sum(5, 7), 19); }\n"})
    said = assay("verify", "--save-bugs", "--rubric", tmp_path).stdout
    assert "saved in testcases/tests/bugs/" in said and "✓ the reference gets full marks" in said
    saved = b"".join(contents(tmp_path / "testcases/tests/bugs").values())
    assert b"a - b * 2" in saved and b"a + b * 2" not in saved
