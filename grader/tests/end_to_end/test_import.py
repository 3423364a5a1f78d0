"""`assay import`: from the folder that an instructor has to an assignment that verifies."""

import re
import shutil

import pytest

from suites import INCLUDE_CATCH
from support import ROOT, assay, check, contents, criteria, edit, write

SOLUTIONS = ROOT / "examples/solutions"


def imported(tmp_path, solution, *arguments, status=0):
    said = assay("import", solution, "-o", tmp_path / "hw", *arguments, status=status).stdout
    return tmp_path / "hw", said


def scores(assignment, work, **options):
    return {name.split(".")[1]: each["score"]
            for name, each in criteria(check(work, "--rubric", assignment, **options)).items()}


@pytest.mark.slow
def test_a_class_template_gets_partial_credit_and_works_in_a_kit(tmp_path):
    assignment, _ = imported(tmp_path, SOLUTIONS / "queue")
    assert "new Node" not in (assignment / "student_template/queue.hpp").read_text()
    kit = tmp_path / "kit"
    assay("handout", kit, "--rubric", assignment, status=0)
    shutil.copy(SOLUTIONS / "queue/queue.hpp", kit)
    edit(kit / "queue.hpp", "        std::swap(back_, other.back_);\n", "")
    found = criteria(check(program=kit / "assay", cwd=kit))["queue.queue"]
    assert 0 < found["score"] < found["max_score"] and " = " in found["counterexample"]


@pytest.mark.slow
def test_c_functions_are_bound_by_their_names_and_the_rest_is_reported(tmp_path):
    solution = shutil.copytree(SOLUTIONS / "arrays", tmp_path / "solution")
    shutil.copytree(SOLUTIONS / "list", solution, dirs_exist_ok=True)
    write(solution, {"odd.c": "#include <assert.h>\n#include <stdio.h>\n"
                              "int picky(int n) { assert(n == -77777); return n; }\n"
                              "int apply(int (*f)(int)) { return f(1); }\n"
                              'int ask(void) { int n = 0; scanf("%d", &n); return n; }\n'
                              "int leap(int year) { return year % 400 == 0; }\n"})
    assignment, said = imported(tmp_path, solution)
    unbound = said.split("Could not bind:")[1].split("For you")[0]
    assert all(text in unbound for text in ("Picky.Edges", "apply: ", "ask: it depends on standard input"))
    assert "verify --mutants" in said
    assay("verify", "--rubric", assignment, status=0)
    edit(solution / "arrays.c", "(long)left[at]", "left[at]")
    edit(solution / "list.c", "free(cell);", "")
    edit(solution / "odd.c", "% 400 == 0", "== 0 || year == 400")
    assert scores(assignment, solution) == {"dot": 2, "reverse": 3, "bounds": 3, "reversed": 3, "removeall": 3,
                                            "leap": 2}


@pytest.mark.slow
def test_a_starter_tells_what_is_asked_and_constants_are_tried(tmp_path):
    code = ("int honours(double gpa) { return gpa >= 3.7; }\nint own(int n) { return n; }\n"
            "int countOf(int all[], int num, int size) {\n"
            "    int count = 0;\n    while (size-- > 0) count += all[size] == num;\n    return count;\n}\n"
            "int total(int five[]) { return five[0] + five[4]; }\n")
    starter = write(tmp_path / "starter", {"a.c": "// Write honours, countOf and total.\n"})
    assignment, said = imported(tmp_path, write(tmp_path / "solution", {"a.c": code}), "--starter", starter)
    assert "own: the starter never names it" in said and "the length of 'five'" in said
    wrong = write(tmp_path / "work", {"a.c": code.replace(">= 3.7", "> 3.7").replace("== num", "== 1")})
    assert scores(assignment, wrong) == {"honours": 2, "countof": 0}


@pytest.mark.slow
def test_it_asks_where_several_results_may_be_right(tmp_path):
    code = "int %s(const int a[], int n) { int b = 0; for (int i = 0; i < n; i++) if (a[i] > a[b]) b = i; return b; }\n"
    write(tmp_path / "solution", {"peaks.c": "// The index of the largest.\n" + code % "any" +
                                             "// The first index of the largest.\n" + code % "stated"})
    asked = assay("import", "solution", "-o", "hw", cwd=tmp_path, status=1).stdout.split("Mend before grading")[1]
    assert "any: several results may be right" in asked and "stated" not in asked


@pytest.mark.slow
def test_tiny_results_and_classes_of_characters_are_told_apart_and_a_rare_result_is_asked_for(tmp_path):
    code = ("#include <ctype.h>\n#include <math.h>\ndouble mass(int n) { return n * 1.6726e-27; }\n"
            "double charge(long long n) { return n * 1.602e-19; }\nfloat metres(int um) { return um * 1e-6f; }\n"
            "double pull(int n) { return n * 6.674e-11; }\n"
            "double risk(unsigned char n) { return 1 - pow(1 - 1e-10, n); }\n"
            "float slope(float x) { float c = coshf(x); return 1 / (c * c); }\n"
            "double heads(int n) { return n < 0 ? 0 : pow(0.5, n); }\n"
            "int blanks(const char* s) { int n = 0; for (; *s; s++) n += isspace(*s) != 0; return n; }\n"
            "int whole(const char* s) { s += *s == '-'; do if (!isdigit(*s)) return 0; while (*++s); return 1; }\n"
            "int rare(int a, int b) { return a * 1LL * b == 7 * 11 * 13 * 17; }\n")
    assignment, said = imported(tmp_path, write(tmp_path / "solution", {"a.c": code}), status=1)
    assert re.findall(r"- (\w+):", said.split("Mend before grading")[1]) == ["mass", "charge", "metres", "rare"]

    def loses(old, new):
        found = criteria(check(write(tmp_path / "work", {"a.c": code.replace(old, new)}), "--rubric", assignment))
        return any(each["status"] != "passed" for each in found.values())
    assert not loses("1 - pow(1 - 1e-10, n)", "-expm1(n * log1p(-1e-10))")
    assert not loses("float c = coshf(x); return 1 / (c * c);", "float t = tanhf(x); return 1 - t * t;")
    assert loses("n * 6.674e-11", "(n < 0 || n > 9 ? 6.674e-11 : 6.6e-11) * n")
    assert loses("isspace(*s) != 0", "*s == ' '") and loses("s += *s == '-';", "")


def test_tests_that_the_starter_lacks_are_hidden(tmp_path):
    given = {"a.c": "int main(void) {}", "tests/1.in": "1", "tests/1.out": "1"}
    solution = {**given, "a.c": "#include <stdio.h>\nint main(void) { putchar(getchar()); }", "tests/2.in": "2"}
    assignment, _ = imported(tmp_path, write(tmp_path / "solution", solution),
                             "--starter", write(tmp_path / "starter", given))
    found = criteria(check(assignment / "reference", "--rubric", assignment))
    assert {each["title"]: each["visibility"] for each in found.values()} == {"cases": "visible",
                                                                              "hidden cases": "hidden"}


@pytest.mark.slow
def test_a_class_with_constructors_and_operators_is_compared_through_them(tmp_path):
    assignment, said = imported(tmp_path, SOLUTIONS / "fraction")
    assert "Could not bind" not in said
    work = shutil.copytree(SOLUTIONS / "fraction", tmp_path / "work")
    edit(work / "fraction.cpp", "{top_ * factor, bottom_}", "{top_ * factor, 1}")
    found = criteria(check(work, "--rubric", assignment))["fraction.fraction"]
    assert (found["score"], found["max_score"]) == (4, 6) and " * " in found["counterexample"]


@pytest.mark.slow
def test_a_suite_is_kept_with_its_points_and_the_starter_earns_nothing(tmp_path):
    header = "#pragma once\nint twice(int n);\n"
    solution = write(tmp_path / "course", {
        "twice.h": header, "twice.cpp": '#include "twice.h"\nint twice(int n) { return 2 * n; }\n',
        "starter/twice.h": header.replace("\n", "\r\n"),
        "starter/twice.cpp": '#include "twice.h"\nint twice(int n) { return 0; }\n',
        "tests/main.cpp": "#define CATCH_CONFIG_MAIN\n" + INCLUDE_CATCH,
        "tests/open.cpp": INCLUDE_CATCH + (
            '#include "../twice.h"\n'
            'TEST_CASE("zero", "[weight=1][small]") { REQUIRE(twice(0) == 0); }\n'
            'TEST_CASE("one", "[weight=3][small]") { REQUIRE(twice(1) == 2); }\n'),
        "tests/hidden.cpp": INCLUDE_CATCH + (
            '#include "../twice.h"\n'
            'TEST_CASE("below zero", "[weight=5]") { REQUIRE(twice(-4) == -8); }\n')})
    before = contents(solution)
    assignment, said = imported(tmp_path, solution, "--starter", solution / "starter")
    assert "students write twice.cpp;" in said and "9 points" in said and "unwritten code passes 1 check" in said
    assert contents(solution) == before
    assay("verify", "--rubric", assignment, status=0)
    found = criteria(check(assignment / "reference", "--rubric", assignment))
    assert [each["max_score"] for each in found.values() if each["visibility"] == "hidden"] == [5]


def test_cases_make_a_program_and_a_wrong_answer_file_is_named(tmp_path):
    files = {"Main.java": "public class Main { public static void main(String[] a) {"
                          " System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }",
             "tests/input1.txt": "1\r\n", "tests/output1.txt": "2\r\n", "tests/more.in": "4\n"}
    assignment, said = imported(tmp_path, write(tmp_path / "double", files))
    assert "2 points" in said and not list((assignment / "student_template").rglob("*.txt"))
    assay("verify", "--rubric", assignment, status=0)
    shutil.rmtree(assignment)
    _, said = imported(tmp_path, write(tmp_path / "double", {"tests/more.out": "9\n"}), status=1)
    assert "The solution fails cases/more" in said


def test_nothing_is_overwritten_or_left_behind(tmp_path):
    taken = write(tmp_path / "taken", {"keep.txt": "mine"})
    assert "already exists" in assay("import", SOLUTIONS / "words", "-o", taken, status=2).stderr
    assert contents(taken) == {"keep.txt": b"mine"}
    for code, said in (("int f( { return 1; }\nint g() { return 1; }", "does not compile"),
                       ("int main() { return 0; }", "NAME.in")):
        solution = write(tmp_path / "solution", {"a.cpp": code})
        assert said in assay("import", solution, "-o", tmp_path / "hw", status=2).stderr
        assert not (tmp_path / "hw").exists()
