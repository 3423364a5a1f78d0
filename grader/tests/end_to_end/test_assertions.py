"""What authors write in checks, and what students are then shown."""

import pytest

from support import assay, check_answer, small_assignment

DECLARATIONS = """#include <stdexcept>
#include <string>
#include <vector>
struct Refused : std::invalid_argument { using invalid_argument::invalid_argument; };
int f(int n);
std::vector<int> fill(int n);
std::string format(int n);
"""
REFERENCE = """struct TooSmall : Refused { TooSmall() : Refused("too small") {} };
int f(int n) { if (n < 0) throw TooSmall(); return n; }
std::vector<int> fill(int n) { return std::vector<int>(n, 7); }
std::string format(int n) { return n == 0 ? "" : format(n - 1) + "this is line " + std::to_string(n) + "\\n"; }
"""
CHECKS = """
TEST(P, Throw) { EXPECT_THROW(student::f(-1), std::logic_error) << "for -1"; EXPECT_EQ(student::f(3), 3); }
TEST(P, OwnBase) { ASSERT_THROW({ student::f(3); student::f(-1); }, Refused); }
TEST(P, AnyThrow) { EXPECT_ANY_THROW(student::f(-2)); }
TEST(P, NoThrow) {
    for (int n : {-1, 5}) EXPECT_NO_THROW({ if (n < 0) continue; EXPECT_EQ(student::f(n), 5); });
    EXPECT_THROW(student::fill(401).at(401), std::out_of_range);
}
RC_GTEST_PROP(P, Property, ()) { RC_ASSERT_THROWS_AS(student::f(*rc::gen::inRange(-9, -3)), Refused); }
TEST(P, RapidAssertInTest) { RC_ASSERT(student::f(1) == 1); }
TEST(P, Earlier) { const int one = student::f(1), two = student::f(2); EXPECT_EQ(two, 2); EXPECT_EQ(one, 1); }
TEST(P, Loop) { for (int n = 3; n > 0; --n) { const int got = student::f(n); EXPECT_EQ(n, got); } }
TEST(P, LongList) { EXPECT_EQ(student::fill(500), fill(500)); }
TEST(P, LongText) { expectEqual(student::format(100), format(100)); }
struct Fixture : testing::Test { int base = 0; void SetUp() override { base = 1; } };
RC_GTEST_FIXTURE_PROP(Fixture, Runs, (bool more)) { RC_ASSERT(student::f(base + more) == base + more); }
TEST(P, Death) { student::f(1); EXPECT_DEATH(student::f(-1), "") << "why"; }
TEST(P, Capture) {
    testing::internal::CaptureStdout();
    student::f(1);
    EXPECT_EQ(testing::internal::GetCapturedStdout(), "");
}
"""
WRONG = (REFERENCE.replace("if (n < 0) throw TooSmall(); return n;",
                           'if (n == -1 || n == 5) throw std::runtime_error("no");\n'
                           "if (n == -2) __builtin_abort(); return n == 1 ? 2 : n;")
         .replace("return std::vector<int>(n, 7);", "std::vector<int> all(n, 7); all[400] = 8; return all;")
         .replace("to_string(n)", "to_string(n == 90 ? 0 : n)"))


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    folder = small_assignment(tmp_path_factory.mktemp("hw"), DECLARATIONS, REFERENCE, CHECKS)
    with open(folder / "rubric.yaml", "a") as rubric:
        rubric.write("  - {id: Fixture, points: 1, checks: Fixture*}\n")
    return folder


def test_a_right_answer_passes_and_what_cannot_work_is_refused(homework):
    found = check_answer(homework, REFERENCE, status=3)
    assert [name for name, each in found.items() if each["status"] != "passed"] == ["Death", "Capture"]
    assert found["Death"]["status"] == found["Capture"]["status"] == "error"
    assert "use EXPECT_THROW" in found["Death"]["message"] and "use assay::printed()" in found["Capture"]["message"]


def test_a_wrong_answer_is_shown_the_call_and_the_place(homework):
    found = check_answer(homework, WRONG)
    shown = {name: (each["counterexample"], each["message"]) for name, each in found.items()
             if each["status"] == "failed" and not name.startswith("Long")}
    assert shown == {
        "Throw": ("f(-1)", "expected it to throw std::logic_error, but it threw std::runtime_error\nfor -1"),
        "OwnBase": ("f(-1)", "expected it to throw Refused, but it threw std::runtime_error"),
        "AnyThrow": ("f(-2)", "called abort(), which ends the program"),
        "NoThrow": ("f(5)", "threw std::runtime_error: no"),
        "Property": ("f(-9)", "expected it to throw Refused, but it returned"),
        **dict.fromkeys(["RapidAssertInTest", "Earlier", "Loop", "Fixture"], ("f(1)", "expected 1, got 2"))}
    assert "earlier_calls" not in found["Loop"]
    assert found["LongList"]["difference"] == "they first differ at [400]: expected 7, got 8"
    diff = '-   90 "this is line 90\\n"\n      +   90 "this is line 0\\n"'
    assert diff in assay("check", "work", cwd=homework).stdout
