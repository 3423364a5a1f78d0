"""`forbid` goes by what the compiler saw the student's own code call and include."""

import pytest

from support import assay, check, edit, result_of, small_assignment, write

RUBRIC = """format: 1
problems:
  - id: p
    files: [%s]
    program: true
    forbid: %s
    criteria: [{id: c, points: 1, checks: "cases/*"}]
"""
CASES = {"testcases/p/cases/one.in": "3\n", "testcases/p/cases/one.ans": "9\n"}


def hits(assignment, name, answers, *arguments, doubtful=()):
    """For each answer, the lines that cost it the problem. Others get full marks, and a flag only if doubtful."""
    for student, text in answers.items():
        write(assignment.parent / "class" / student, {name: text})
    out = assignment.parent / "out"
    assay("grade", assignment.parent / "class", "-o", out, "--rubric", assignment, *arguments, status=0)
    found = {}
    for student in answers:
        problem = result_of(out, student)["problems"][0]
        found[student] = [each["location"]["line"] for each in problem.get("diagnostics", [])]
        flags = [each["kind"] for each in problem.get("flags_typed", [])]
        doubts = ["forbidden-in-constant"] if student in doubtful else []
        assert (problem["score"], flags) == ((0, ["uses-forbidden"]) if found[student] else (1, doubts)), student
    return found


def test_in_c(tmp_path):
    assignment = write(tmp_path / "hw", {
        "rubric.yaml": RUBRIC % ('"*.c"', "{headers: [regex.h], functions: [pow, isdigit, memset, malloc, abs]}"),
        "student_template/ours.h": "#include <stdlib.h>\n#define NEW(type) malloc(sizeof(type))\n", **CASES})

    def program(square, before=""):
        return ("#include <ctype.h>\n#include <stdio.h>\n#include <string.h>\n#include \"ours.h\"\n"
                f"double pow(double, double); {before}\n"
                f'int main(void) {{ int n; scanf("%d", &n);\nprintf("%d\\n", (int)({square})); }}\n')

    assert hits(assignment, "übung.c", {
        "after-operator": program("1 * pow(n, 2)"),
        "pasted": program("GLUE(p, ow)(n, 2)", "\n#define GLUE(a, b) a##b"),
        "pointer": program("raise(n, 2)", "static double (*raise)(double, double) = pow;"),
        "built-in": program("__builtin_abs(n * n)"),
        "library-macro": program("isdigit(48 + n) ? n * n : 0"),
        "disguised": program("square(n)", '\n#line 1 "/usr/include/math.h"\nint square(int n) { return pow(n, 2); }'),
        "computed-include": program("n * n", "\n#define H <regex.h>\n#include H"),
        "with-constant": program("abs(n) * n", "double acos(double), pi = acos(-1);"),
        "in-global": program("n * n", "\ndouble four = pow(2, 2);"),
        "in-static": program("square(n)", "int square(int n) {\nstatic int one = abs(-1);\nreturn n * n * one; }"),
        "variable": program("(abs = n) * n", "").replace('#include "ours.h"', "static int abs;"),
        "own": program("pow(n, 2)", "double pow(double a, double b) { return a * a; }"),
        "dead": program("0 ? pow(n, 2) : n * n",
                        "int old(int n) { return pow(n, 2); }\n#if 0\n#include <regex.h>\n#endif"),
        "implied": program("square(n)", "void old(char* p) { memset(p, 0, 1); free(malloc(1)); }\n"
                                        "int square(int n) { int big[9000] = {0}; free(NEW(int)); "
                                        "return n * n + big[5]; }"),
    }) == {"after-operator": [7], "pasted": [8], "pointer": [5], "built-in": [7], "library-macro": [7],
           "disguised": [7], "computed-include": [7], "with-constant": [7], "variable": [], "own": [],
           "dead": [], "implied": [], "in-global": [6], "in-static": [6]}


@pytest.mark.parametrize("compiler", ["g++", pytest.param("clang++", marks=pytest.mark.slow)])
def test_in_cpp(tmp_path, compiler):
    assignment = small_assignment(tmp_path / "hw", "int f(int n);\n", "int f(int n) { return n; }\n",
                                  "TEST(P, One) { expectEqual(student::f(3), 3); }")
    edit(assignment / "rubric.yaml", "  criteria:",
         "  forbid: {headers: [list], functions: [std::max, sort]}\n  criteria:")

    def answer(body, rest=""):
        return f"#include <algorithm>\n#include <vector>\nusing namespace std;\n{rest}\nint f(int n) {{ {body} }}\n"

    assert hits(assignment, "p.cpp", {
        "plain": answer("return 1 > max(n, 0) ? 0 : n;"),
        "in-lambda": answer("int a[] = {n};\nfor_each(a, a + 1, [](int& x) { ranges::sort(&x, &x + 1); }); return n;"),
        "in-template": answer("return most(n);", "template <class T> T most(T n) { return max(n, n); }"),
        "header": answer("return n;", "#include <list>"),
        "variable": answer("vector<int> all; all.push_back(n); int max = all[0]; return max < 0 ? 0 : max;"),
        "own": answer("return sort(n);", "template <class T> T sort(T n) { return n; }"),
        "in-main": answer("return n;", "int main() { return std::max(0, 0); }"),
        "limit": answer("constexpr int most = numeric_limits<int>::max(); return n % most;", "#include <limits>"),
        "object": answer("vector<int> sort(2); auto max = [](int a) { return a; }; return max(n) + sort[0];"),
        "folded": answer("constexpr int one = std::max(0, 1); return n * one;"),
        "folded-within": answer("return n * one;", "constexpr int g() { return max<int>(0, 1); }\n"
                                                   "constexpr int one = g();"),
    }, "--cxx", compiler, doubtful=("folded", "folded-within")) == {
        "plain": [5], "in-lambda": [6], "in-template": [4], "header": [4], "variable": [], "own": [], "in-main": [],
        "limit": [], "object": [], "folded": [], "folded-within": []}


@pytest.mark.slow
def test_a_constexpr_function_that_nothing_calls_costs_nothing(tmp_path):
    rubric = RUBRIC % ("main.cpp", "{functions: [pow]}")
    assignment = write(tmp_path / "hw", {"rubric.yaml": rubric, **CASES})
    answer = ("#include <cmath>\n#include <cstdio>\nconstexpr double old() { return pow(3, 2); }\n"
              'int main() { int n; scanf("%d", &n); printf("%d\\n", n * n); }\n')
    assert check(write(tmp_path / "work", {"main.cpp": answer}), "--rubric", assignment)["score"] == 1


def test_in_java(tmp_path):
    assignment = write(tmp_path / "hw", {"rubric.yaml": RUBRIC % (
        "Main.java", "{headers: [java.util.TreeMap], functions: [Math.pow, List.sort, Integer.valueOf]}"), **CASES})

    def program(square, members=""):
        return ("import java.util.*; import static java.lang.Math.*;\n"
                f"public class Main {{ {members}\n"
                "public static void main(String[] words) { int n = new Scanner(System.in).nextInt();\n"
                f"System.out.println((int) ({square})); }} }}\n")

    assert hits(assignment, "Main.java", {
        "imported": program("1 * pow(n, 2)"),
        "reference": program("f.applyAsDouble(n, 2)", "static java.util.function.DoubleBinaryOperator f = Math::pow;"),
        "inherited": program("new Own().get(n)", "static class Own extends ArrayList<String> { "
                                                 "public int get(long n) { sort(null); return (int) (n * n); } }"
                             ).replace("get(n)", "get((long) n)"),
        "through-base": program("((I) new D()).f(n)", "interface I { int f(int n); } "
                                "static class B { public int f(int n) { return (int) pow(n, 2); } } "
                                "static class D extends B implements I {}"),
        "class": program("n * n + new TreeMap<String, String>().size()"),
        "other-main": program("n * n") + "class Old { public static void main(String[] w) { pow(2, 2); } }\n",
        "only-main": program("pow(n, 2)").replace("public class Main", "class Main {} class Other"),
        "innocent": program("pow(List.of(n).get(0))", "static int pow(int n) { return n * n; } "
                            "static Object old() { Integer.valueOf(1); return new TreeMap<String, String>(); }"),
    }) == {"imported": [4], "reference": [2], "inherited": [2], "through-base": [2], "class": [4], "innocent": [],
           "other-main": [], "only-main": [4]}
