"""An answer that prepares a huge table on every call keeps its marks, on fewer cases if need be."""

import json

import pytest

from support import assay, check, criteria, edit, grades, small_assignment, write

TABLE = "#include <cstring>\n#include <vector>\nconst int size = 1 << 22;\n"
ANSWERS = {
    "loop": "int table[size]; int f(int n) { for (int at = 0; at < size; ++at) table[at] = n; return table[7]; }",
    "minus-ones": "long table[4 * size]; int f(int n) { std::memset(table, -1, sizeof table); return -n * table[7]; }",
    "global": "std::vector<int> table(size, 1); int f(int n) { return n * table[7]; }",
    "rows": "std::vector table(1024, std::vector<long>(2048, 1)); int f(int n) { return n * table[7][7]; }",
    "zeros": "long table[4 * size]; int f(int n) { std::memset(table, 0, sizeof table); return n + table[7]; }"}


@pytest.fixture
def homework(tmp_path):
    folder = small_assignment(tmp_path, "int f(int n);\n", "int f(int n) { return n; }\n", """
        RC_GTEST_PROP(P, Any, ()) { const int n = *rc::gen::inRange(0, 100); expectEqual(student::f(n), n); }""")
    edit(folder / "rubric.yaml", "problems:", "limits: {cases: 12, step_surplus: 20000000}\nproblems:")
    return folder


def examine(homework, code, *arguments):
    work = write(homework / "work", {"p.cpp": f'#include "p.hpp"\n{TABLE}{code}\n'})
    return check(work, *arguments, cwd=homework)


@pytest.mark.slow
@pytest.mark.parametrize("name", ANSWERS)
def test_skipping_is_flagged_and_repeats_exactly(homework, name):
    quick, plain = examine(homework, ANSWERS[name]), examine(homework, ANSWERS[name], "--no-shortcuts")
    assert quick["score"] == 1 and criteria(quick) == criteria(plain)
    assert ("cases did not run" in str(quick["problems"][0].get("flags"))) == (name != "zeros")
    assert ("skipped_cases" in criteria(quick)["p.Any"]) == (name != "zeros")


def test_no_gradebook_gets_a_mark_that_rests_on_some_cases(homework):
    """The second answer is wrong only in a case that is skipped."""
    write(homework / "testcases/p", {"checks.cpp": """#include "assay/check.hpp"
        #include "binding.hpp"
        RC_GTEST_PROP(P, Any, ()) {
            const int n = *rc::gen::withSize([](int size) { return rc::gen::just(size); });
            assay::expectEqual(student::f(n), n);
        }"""})
    answers = {"right": ANSWERS["loop"], "wrong": ANSWERS["loop"].replace("return", "return n == 16 ? 0 :")}
    write(homework / "class", {f"{name}/p.cpp": TABLE + code for name, code in answers.items()})

    def marks():
        assay("grade", "class", "-o", "out", cwd=homework, status=0)
        return [(row["total"], row["ready"]) for row in grades(homework / "out").values()]

    assert marks() == [("1", "no"), ("1", "no")]
    assert "step_surplus: unlimited" in grades(homework / "out")["wrong"]["flags"]
    assert "step_surplus" not in (homework / "out/feedback/wrong.html").read_text()
    assert json.loads(assay("check", "class/wrong", "--format", "gradescope", cwd=homework).stdout)["score"] == 0
    edit(homework / "rubric.yaml", "20000000", "unlimited")
    assert marks() == [("1", "yes"), ("0", "yes")]


@pytest.mark.slow
def test_a_prerequisite_or_a_near_miss_that_rests_on_some_cases_is_withheld_too(homework):
    edit(homework / "rubric.yaml", "points: 1, checks: P.Any}",
         "points: 0, checks: P.Any}\n  - {id: Seven, points: 1, checks: P.Seven, requires: Any}\nnear_miss: 50%")
    edit(homework / "testcases/p/checks.cpp", "RC_GTEST",
         "TEST(P, Seven) { expectEqual(student::f(-7), -7); }\nRC_GTEST")
    right = TABLE + ANSWERS["loop"].replace("{ for", "{\nif (n < 0) return n;\nfor")
    write(homework / "class", {"right/p.cpp": right, "slip/p.cpp": right.replace("return n;", "return n")})
    assay("grade", "class", "-o", "out", cwd=homework, status=0)
    assert [(row["total"], row["ready"]) for row in grades(homework / "out").values()] == [("1", "no"), ("0.5", "no")]


@pytest.mark.slow
def test_a_list_of_examples_ends_early_and_its_mark_is_withheld(homework):
    edit(homework / "testcases/p/checks.cpp", "RC_GTEST_PROP(P, Any, ()) { const int n = *rc::gen::inRange(0, 100);",
         "TEST(P, Any) { for (int n = 0; n < 9; ++n) EXPECT_NO_THROW(student::f(n)); const int n = 9;")
    assert 0 < criteria(examine(homework, ANSWERS["loop"]))["p.Any"]["skipped_cases"] < 10
    write(homework / "class", {"wrong/p.cpp": TABLE + ANSWERS["loop"].replace("return", "return n == 9 ? 0 :")})
    for total, ready in [("1", "no"), ("0", "yes")]:
        assay("grade", "class", "-o", "out", cwd=homework, status=0)
        row = grades(homework / "out")["wrong"]
        assert (row["total"], row["ready"]) == (total, ready)
        (homework / "rubric.yaml").write_text((homework / "rubric.yaml").read_text().replace("20000000", "unlimited"))


@pytest.mark.slow
def test_a_check_that_cannot_end_early_runs_in_full(homework):
    edit(homework / "testcases/p/checks.cpp", "RC_GTEST_PROP(P, Any, ()) { const int n = *rc::gen::inRange(0, 100);",
         "struct Last { ~Last() { for (int n = 0; n < 5; ++n) student::f(n); } };\n"
         "TEST(P, Any) { const Last last; const int n = 9;")
    right = criteria(examine(homework, ANSWERS["loop"]))["p.Any"]
    assert right["status"] == "passed" and "skipped_cases" not in right
    wrong = criteria(examine(homework, "int f(int) { return 0; }"))["p.Any"]
    assert wrong["status"] == "error" and "move that to TearDown" in wrong["message"]


@pytest.mark.slow
def test_a_wrong_one_is_shown_its_smallest_input(homework):
    result = examine(homework, ANSWERS["minus-ones"].replace("return", "return n > 2 ? 0 :"))
    assert criteria(result)["p.Any"]["counterexample"] == "f(3)" and "flags" not in result["problems"][0]
