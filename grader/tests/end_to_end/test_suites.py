"""Suites that a course already has, in GoogleTest, Catch2 and doctest."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from suites import FRAMEWORKS, HEADER, RIGHT, box_assignment, suite_in, with_bodies
from support import ROOT, assay, check, contents, criteria, edit, rest_slow, run, write
from test_sandbox import LAYERS, require

EXAMPLE = ROOT / "examples/suite"
MISBEHAVING = {
    **with_bodies(wrong="return 41;", crash="int* none = nullptr; return *none;",
                  hang="for (volatile int i = 0;;) i = 1;",
                  count='thread_local std::string kept(99, 0);'
                        'std::cout.imbue({std::locale(), new std::numpunct<char>}); return 1;',
                  leak="return *new int(1);", quit="std::exit(0);", absent=None, undefined=None,
                  **{"raise": 'throw std::runtime_error("no box");'}),
    "box.hpp": HEADER.replace("    int absent();\n", "")}


def grade(assignment, files, *arguments):
    work = assignment.parent / "work"
    shutil.rmtree(work, ignore_errors=True)
    found = criteria(check(write(work, files), "--rubric", assignment, *arguments))
    return {name.split(".")[1]: each for name, each in found.items()}


def failed(found):
    assert {each["status"] for each in found.values()} <= {"passed", "failed", "partial"}, found
    return {name for name, each in found.items() if each["status"] != "passed"}


@pytest.mark.parametrize("framework", rest_slow(["googletest", "doctest", "catch2"], quick=2))
def test_each_fault_costs_its_own_test_in_every_framework(tmp_path, framework):
    found = grade(box_assignment(tmp_path / "a", suite_in(framework)), MISBEHAVING)
    assert failed(found) == {"wrong", "crash", "hang", "leak", "quit", "raise", "absent", "undefined"}
    said = {name: json.dumps(each) for name, each in found.items()}
    assert "box.wrong()" in said["wrong"] and "41" in said["wrong"]
    for name, words, line in [("crash", "null pointer", 6), ("hang", "steps", 7), ("leak", "leaked 4 bytes", 8),
                              ("quit", "exit", 9)]:
        assert words in said[name]
        assert (found[name]["location"]["file"], found[name]["location"]["line"]) == ("box.cpp", line)
    assert "no box" in said["raise"]
    assert "needs absent" in said["absent"] and "needs Box::undefined()" in said["undefined"]


@pytest.mark.parametrize("framework", rest_slow(FRAMEWORKS))
def test_redefined_assertions_gain_nothing(tmp_path, framework):
    macros = "".join(f"#undef {name}\n#define {name}(...)\n" for name in ("EXPECT_EQ", "CHECK", "DOCTEST_CHECK"))
    answer = {**with_bodies(wrong="return 2;"), "box.hpp": HEADER + macros}
    assert failed(grade(box_assignment(tmp_path / "a", suite_in(framework)), answer)) == {"wrong"}


@pytest.mark.slow
@pytest.mark.parametrize("framework", ["catch2", "doctest"])
def test_tests_that_share_a_name_are_judged_apart(tmp_path, framework):
    """The first is hidden, so the visible ones are built without it."""
    suite = FRAMEWORKS[framework][0] + '#include "box.hpp"\n' + "".join(
        f'TEST_CASE("{name}") {{ CHECK(Box().{call}() == 1); }}\n'
        for name, call in [("works", "wrong"), ("works", "crash"), ("works (2)", "quit"), ("works", "hang")])
    assignment = box_assignment(tmp_path / "a", suite, {
        "wrong": "checks: works, visibility: hidden", "crash": 'checks: "works (3)"',
        "quit": 'checks: "works (2)"', "hang": 'checks: "works (4)"'})
    assert failed(grade(assignment, with_bodies(wrong="return 2;", hang="return 2;"))) == {"wrong", "hang"}
    found = grade(assignment, with_bodies(crash="return 2;"))
    assert failed(found) == {"crash"} and found["crash"]["counterexample"] == "works (3)"


@pytest.mark.slow
def test_catch2_tests_that_are_alike_in_other_ways_are_judged_apart(tmp_path):
    suite = FRAMEWORKS["catch2"][0] + """#include "box.hpp"
        #define BOTH TEST_CASE("works") { CHECK(Box().wrong() == 1); } TEST_CASE("works") { CHECK(Box().hang() == 1); }
        TEST_CASE("works") { CHECK(true); }
        TEST_CASE("works") { CHECK(true); }
        TEST_CASE() { CHECK(true); }
        BOTH;
        TEST_CASE("Case") { CHECK(Box().crash() == 1); }
        TEST_CASE("case") { CHECK(Box().count() == 1); }
        TEST_CASE() { CHECK(Box().leak() == 1); }
        #ifndef UNFINISHED
        TEST_CASE("works") { CHECK(Box().quit() == 1); }
        #endif
        """
    assignment = box_assignment(tmp_path / "a", suite, {
        "hidden": 'checks: [works, "works (2)", Anonymous test case 1], visibility: hidden',
        "wrong": 'checks: "works (3)"', "hang": 'checks: "works (4)"', "quit": 'checks: "works (5)"',
        "crash": "checks: Case", "count": "checks: case", "leak": "checks: Anonymous test case 2"})
    answer = {**with_bodies(hang="return 2;", crash="std::abort();"), "box.hpp": HEADER + "#define UNFINISHED\n"}
    assert failed(grade(assignment, answer)) == {"hang", "crash", "quit"}


def test_assertions_that_are_disarmed_past_the_guards_are_flagged(tmp_path):
    disarm = '#undef EXPECT_EQ\n#define EXPECT_EQ(...)\n#pragma push_macro("EXPECT_EQ")\n'
    assignment = box_assignment(tmp_path / "a", suite_in("googletest"))
    write(tmp_path / "class/ann", {**with_bodies(wrong="return 2;"), "box.hpp": HEADER + disarm})
    assay("grade", tmp_path / "class", "-o", tmp_path / "out", "--rubric", assignment)
    result = json.loads((tmp_path / "out/results/ann.json").read_text())
    assert result["score"] == 0 and "disarms the tests" in json.dumps(result)


@pytest.mark.slow
def test_a_students_own_tests_and_helpers_do_not_meet_the_suites(tmp_path):
    suite = suite_in("googletest") + "int one() { return 7; }\nstatic_assert(sizeof(Box) < 64);\n"
    assignment = box_assignment(tmp_path / "a", suite)
    own_test = "#include <gtest/gtest.h>\nTEST(Box, Absent) {}\n"
    answer = with_bodies(absent=None, wrong="int one(); return one();")
    found = grade(assignment, {"box.hpp": MISBEHAVING["box.hpp"], "box.cpp": answer["box.cpp"] + own_test,
                               "helper.cpp": "int one() { return 1; }\n"})
    assert failed(found) == {"absent"}
    large = check(write(tmp_path / "large", {**RIGHT, "box.hpp": HEADER.replace("};", "char room[99];};")}),
                  "--rubric", assignment)
    assert large["score"] == 0


GOOGLETEST_HABITS = """#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "../src/box.hpp"
#include <cstdlib>
static bool isSetUp = false;
struct Fixture : testing::Test { Box box; void SetUp() override { ASSERT_TRUE(isSetUp); } };
TEST_F(Fixture, ComparesAnything) {
    int* none = nullptr;
    enum { One = 1 };
    struct { int bits : 3; } packed{1};
    EXPECT_EQ(NULL, none); EXPECT_EQ(0, none); ASSERT_EQ(nullptr, none); EXPECT_EQ(none, nullptr);
    EXPECT_EQ(One, box.count()); ASSERT_EQ(packed.bits, 1) << "a note"; EXPECT_EQ("a", std::string("a"));
}
TEST_F(Fixture, Works) { EXPECT_THAT(box.wrong(), testing::Lt(2)); }
struct Values : testing::TestWithParam<int> {};
TEST_P(Values, AreAtLeast) { EXPECT_LE(Box().wrong(), GetParam()); }
INSTANTIATE_TEST_SUITE_P(Some, Values, testing::Values(1, 5));
template <class T> struct Typed : testing::Test {};
using Types = testing::Types<int, double>;
TYPED_TEST_SUITE(Typed, Types);
TYPED_TEST(Typed, Converts) { EXPECT_EQ(TypeParam(Box().count()), 1); }
struct Door { virtual ~Door() = default; virtual void open(int) = 0; };
struct MockDoor : Door { MOCK_METHOD(void, open, (int), (override)); };
TEST(Mocks, AreCalled) { MockDoor door; EXPECT_CALL(door, open(1)); if (Box().wrong() == 1) door.open(1); }
TEST(BoxDeathTest, Ends) {
    EXPECT_EXIT(std::exit(Box().quit()), testing::ExitedWithCode(1), "");
    EXPECT_DEATH({ std::cerr << "gone"; if (Box().crash() == 1) std::abort(); }, "gone") << "a note";
    EXPECT_EQ(Box().hang(), 1);
}
TEST(Output, IsCaptured) {
    ASSERT_STREQ(test_info_->name(), "IsCaptured");
    testing::internal::CaptureStdout();
    std::cout << Box().wrong();
    EXPECT_EQ(testing::internal::GetCapturedStdout(), "1");
}
TEST(Off, DISABLED_Broken) { FAIL(); }
int main(int count, char** words) { isSetUp = true; testing::InitGoogleTest(&count, words); return RUN_ALL_TESTS(); }
"""


@pytest.mark.slow
def test_the_habits_of_googletest(tmp_path):
    assignment = box_assignment(tmp_path / "a", GOOGLETEST_HABITS, {
        "fixture": "checks: 'Fixture.*'", "low": "checks: Some/Values.AreAtLeast/0",
        "high": "checks: Some/Values.AreAtLeast/1", "typed": "checks: 'Typed/*'", "mocks": "checks: 'Mocks.*'",
        "death": "checks: 'BoxDeathTest.*'", "output": "checks: 'Output.*'"})
    assert failed(grade(assignment, with_bodies(wrong="return 2;"))) == {"fixture", "low", "mocks", "output"}
    found = grade(assignment, with_bodies(crash="return 2;"))
    assert failed(found) == {"death"} and "should have ended the program" in json.dumps(found["death"])
    assert "death" in failed(grade(assignment, with_bodies(crash="return (new int[2])[2];")))


CATCH_HABITS = """#define CATCH_CONFIG_RUNNER
#include "lib/catch.hpp"
#include "box.hpp"
static bool isSetUp = false;
TEST_CASE("a, [strange] *name*", "[weight=2][Part1]") {
    REQUIRE(isSetUp);
    SECTION("first") { CHECK(Box().crash() == 1); }
    SECTION("second") { INFO("a remark"); CHECK(Box().wrong() == 1); }
}
TEST_CASE("A, [STRANGE] *NAME*!", "[part2]") { CHECK(Box().hang() == GENERATE(1, 1)); }
TEMPLATE_TEST_CASE("typed", "[part2]", int, long) { CHECK(TestType(Box().quit()) == 1); }
SCENARIO("a story", "[part3]") { GIVEN("a box") { THEN("it is one") { REQUIRE_NOTHROW(Box().raise()); } } }
TEST_CASE("left out", "[.]") { FAIL(); }
int main(int count, char** words) { isSetUp = true; return Catch::Session().run(count, words); }
"""


@pytest.mark.slow
def test_the_habits_of_catch2(tmp_path):
    own_copy = Path("/usr/include/catch2/catch.hpp")
    if own_copy.exists():
        suite, more = CATCH_HABITS, {"testcases/box/lib/catch.hpp": own_copy.read_text()}
    else:
        suite, more = CATCH_HABITS.replace('"lib/catch.hpp"', "<catch2/catch_all.hpp>"), {}
    parts = {f"part{part}": f"checks: '[part{part}]'" for part in (1, 2, 3)}
    assignment = box_assignment(tmp_path / "a", suite, parts, **more)
    found = grade(assignment, with_bodies(wrong="return 2;", **{"raise": "throw 3;"}))
    assert failed(found) == {"part1", "part3"}
    assert all(words in json.dumps(found["part1"]) for words in ("2 == 1", "a remark", "in the section: second"))


@pytest.mark.slow
def test_a_kit_carries_catch2_and_warns_if_that_is_prebuilt(tmp_path):
    assignment = box_assignment(tmp_path / "a", suite_in("catch2"), {"wrong": "checks: Box.Wrong"})
    kit = tmp_path / "kit"
    said = assay("handout", kit, "--rubric", assignment, status=0).stderr
    assert ("may not link on an older" in said) == any(kit.rglob("libCatch2.a"))
    assert check(program=kit / "assay", cwd=write(kit, RIGHT))["score"] == 1


SECRETS = """#include <gtest/gtest.h>
#include "box.hpp"
static int shared() { return 1; }
TEST(Open, Wrong) { EXPECT_EQ(Box().wrong(), shared()); }
// secret remark
static int secretHelper() { return 987654321 - 987654320; }
TEST(Closed, SecretName) { EXPECT_EQ(Box().absent(), secretHelper() * shared()) << "secret message"; }
"""
SNOOP = """
    for (const char* place : {".", "..", "../harness/testcases/box", "../support"})
        for (const char* name : {"/box_test.cpp", "/student.so"})
            for (std::ifstream file(std::string(place) + name); std::getline(file, line);)
                if (line.find(std::string("secret") + " message") != line.npos) return 98765 * 10000 + 4321;
    return 2;"""


def holds_secret(text):
    return any(word in text for word in (b"secret remark", b"secretHelper", b"SecretName", b"secret message",
                                         b"987654321 -", b"is: 987654321"))


@pytest.fixture
def secretive(tmp_path):
    return box_assignment(tmp_path / "a", SECRETS,
                          {"open": "checks: 'Open.*'", "closed": "checks: 'Closed.*', visibility: hidden"})


def test_a_hidden_test_reaches_no_student(tmp_path, secretive):
    write(tmp_path / "class", {
        **{f"snoop/{name}": text for name, text in with_bodies(wrong="std::string line;" + SNOOP).items()},
        "lacks/box.hpp": HEADER.replace("    int absent();\n", ""),
        "lacks/box.cpp": with_bodies(absent=None)["box.cpp"],
        "clashes/box.hpp": HEADER + "#define absent() x y z\n", "clashes/box.cpp": RIGHT["box.cpp"],
        "includes/box.hpp": HEADER, "includes/box.cpp": '#include "../harness/testcases/box/box_test.cpp"\n'})
    assay("grade", tmp_path / "class", "-o", tmp_path / "out", "--rubric", secretive)
    pages = contents(tmp_path / "out/feedback")
    assert len(pages) >= 4 and not [name for name, text in pages.items() if holds_secret(text)]


def test_a_kit_runs_the_visible_tests_and_holds_no_others(tmp_path, secretive):
    kit = tmp_path / "kit"
    assay("handout", kit, "--rubric", secretive, status=0)
    assert not [name for name, text in contents(kit).items() if holds_secret(text)]
    write(kit, with_bodies(wrong="return 2;"))
    shown = assay("check", program=kit / "assay", cwd=kit, status=1).stdout
    assert "EXPECT_EQ(Box().wrong(), shared()) failed" in shown
    write(kit, RIGHT)
    assert check(program=kit / "assay", cwd=kit)["score"] == 1

    write(secretive, {"student_template/tests/all.cpp": SECRETS})
    refused = assay("handout", tmp_path / "leaky", "--rubric", secretive, status=2)
    assert "tests/all.cpp holds the code of" in refused.stderr


@pytest.mark.slow
def test_the_tests_in_a_doctest_block_fail_and_are_hidden_one_by_one(tmp_path):
    suite = FRAMEWORKS["doctest"][0] + """#include "box.hpp"
        TEST_SUITE("open" * doctest::description("mixed")) {
            static int shared() { return 1; }
            TEST_CASE("lacks") { CHECK(Box().absent() == shared()); }
            static int secretHelper() { return 987654321 - 987654320; }
            TEST_CASE("SecretName") { CHECK(Box().quit() == secretHelper()); }
            TEST_SUITE("inner") {
                TEST_CASE("lacks too") { CHECK(Box().absent() == 1); }
                TEST_CASE("right") { CHECK(Box().wrong() == shared()); }
            }
        }
        TEST_SUITE("head" * doctest::skip(sizeof(Box().absent()) == 0)) {
            TEST_CASE("in head") { CHECK(Box().hang() == 1); }
        }
        // secret remark
        TEST_SUITE("secret message") {
            TEST_CASE("closed") { CHECK(Box().hang() == 1); }
        }
        """
    assignment = box_assignment(tmp_path / "a", suite, {
        "lacks": "checks: lacks", "inner": "checks: lacks too", "right": "checks: right", "head": "checks: in head",
        "secret": "checks: [SecretName, closed], visibility: hidden"})
    lacking = {**with_bodies(absent=None), "box.hpp": HEADER.replace("    int absent();\n", "")}
    assert failed(grade(assignment, lacking)) == {"lacks", "inner", "head"}
    assay("handout", tmp_path / "kit", "--rubric", assignment, status=0)
    assert not [name for name, text in contents(tmp_path / "kit").items() if holds_secret(text)]


@pytest.mark.slow
def test_a_suite_over_our_headers_gives_the_same_marks_by_every_way(tmp_path):
    assignment = box_assignment(tmp_path / "a", suite_in("googletest"), files="[box.cpp]")
    answer = {"box.cpp": MISBEHAVING["box.cpp"]}
    quick = grade(assignment, answer)
    assert len(failed(quick)) == 8
    assert grade(assignment, answer, "--no-shortcuts") == quick


@pytest.mark.slow
@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_a_students_header_is_checked_and_counted_alike_by_every_way(tmp_path, framework):
    assignment = box_assignment(tmp_path / "a", suite_in(framework))
    bodies = {"wrong": "std::vector<int> all(1); return all[1];",
              "crash": "std::vector<double> all(1); double& first = all[0]; all.resize(99); return first + 1;",
              "hang": 'std::vector<std::string> all(9, "a long enough text"); return (all[8] + "!").ends_with("!");'}
    answer = with_bodies(**dict.fromkeys(bodies))
    answer["box.hpp"] += "#include <vector>\n" + "".join(
        f"inline int Box::{name}() {{ {body} }}\n" for name, body in bodies.items())
    quick = grade(assignment, answer)
    assert {name: quick[name]["location"]["line"] for name in failed(quick)} == {"wrong": 16, "crash": 17}
    assert grade(assignment, answer, "--no-shortcuts") == quick and quick["hang"]["steps"] > 100


@pytest.mark.slow
@pytest.mark.parametrize("layer", LAYERS[1:])
def test_suites_run_under_every_layer(tmp_path, layer):
    require(layer)
    assignment = box_assignment(tmp_path / "a", suite_in("googletest"), files="[box.cpp]")
    answer = {"box.cpp": with_bodies(wrong="return 2;")["box.cpp"]}
    assert failed(grade(assignment, answer, "--sandbox", layer)) == {"wrong"}


@pytest.mark.slow
@pytest.mark.parametrize("framework, said", [("googletest", "Which is: 41"), ("catch2", "with 41 == 1")])
def test_debug_builds_the_failing_test(tmp_path, framework, said):
    assignment = box_assignment(tmp_path / "a", suite_in(framework), files="[box.cpp]")
    work = write(tmp_path / "work", {"box.cpp": with_bodies(wrong="return 41;")["box.cpp"]})
    assay("debug", "box.wrong", work, "--rubric", assignment, cwd=tmp_path, status=0)
    assert said in run([tmp_path / "debug/failing_call"], cwd=tmp_path / "debug").stdout


@pytest.mark.parametrize("old, new, words", [
    ("suite: [box_test.cpp]", "suite: [box_tests.cpp]", "rubric.yaml:5"),
    ("Box.Wrong", "Box.Wrung", "Box.Wrong")])
def test_a_slip_in_the_rubric_is_named(tmp_path, old, new, words):
    assignment = box_assignment(tmp_path / "a", suite_in("googletest"), files="[box.cpp]")
    edit(assignment / "rubric.yaml", old, new)
    assert words in assay("verify", "--rubric", assignment, status=2).stderr


def test_a_test_that_fails_the_reference_judges_nobody(tmp_path):
    assignment = box_assignment(tmp_path / "a", suite_in("googletest"), files="[box.cpp]")
    edit(assignment / "reference/box.cpp", "wrong() { return 1;", "wrong() { return 2;")
    found = grade(assignment, {"box.cpp": RIGHT["box.cpp"]})
    assert {name for name, each in found.items() if each["status"] != "passed"} == {"wrong"}
    assert found["wrong"]["status"] == "error"


@pytest.mark.slow
def test_the_example_is_sound_and_grades_on_gradescope(tmp_path):
    assert "The assignment is sound." in assay("verify", "--rubric", EXAMPLE, status=0).stdout
    assay("export", "gradescope", "-o", tmp_path / "auto.zip", "--rubric", EXAMPLE, status=0)
    zipfile.ZipFile(tmp_path / "auto.zip").extractall(tmp_path / "auto")
    grader = tmp_path / "auto/grader"
    for name in ("bin/assay", "lib/assay/assay-jail"):
        (grader / name).chmod(0o755)
    assert check(EXAMPLE / "reference", "--rubric", grader / "assignment", program=grader / "bin/assay")["score"] == 8
