"""Suites that do unusual things, all of which plain g++ builds."""

import pytest

from suites import INCLUDE_CATCH
from support import assay, contents, flag_kinds, grade_all, write

GTEST = "#include <gtest/gtest.h>\n"
TWICE = "int twice(int n) { return 2 * n; }\n"


def assignment_of(folder, suite, reference, shown, hidden=(), **more):
    """A point for each test of the suite T."""
    rows = [f"  - {{id: {name}, points: 1, checks: T.{name}{', visibility: hidden' * (name in hidden)}}}\n"
            for name in [*shown, *hidden]]
    return write(folder / "a", {
        "rubric.yaml": "format: 1\nproblems:\n- id: p\n  files: [p.cpp]\n  suite: [t.cpp]\n  criteria:\n"
                       + "".join(rows),
        "student_template/p.cpp": "", "reference/p.cpp": reference, "testcases/p/t.cpp": suite, **more})


def losses(assignment, answers, *arguments):
    graded = grade_all(assignment, {name: {"p.cpp": code} for name, code in answers.items()}, *arguments)
    return {name: {test: each.get("kind") for test, each in found.items() if each["status"] != "passed"}
            for name, found in graded.items()}


# A block starts with its size, so no other allocator can free it, nor it another's.
COUNTING_NEW = """#include <cstdlib>
#include <sstream>
long live;
void* operator new(std::size_t size) { long* at = (long*)std::malloc(size + 16); live += *at = size; return at + 2; }
void operator delete(void* at) noexcept { if (at) live -= ((long*)at)[-2], std::free((long*)at - 2); }
"""


@pytest.mark.slow
@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_a_suite_may_replace_operator_new(tmp_path, compiler):
    suite = GTEST + COUNTING_NEW + """int* zeros(int n);
    TEST(T, Size) { const long before = live; int* all = zeros(10); const long used = live - before; delete[] all;
                    EXPECT_EQ(used, 40); }
    TEST(T, Library) {
        const long before = live;
        { std::ostringstream text; text << std::string(999, 'a'); EXPECT_GE(live - before, long(text.str().size())); }
        delete new (std::nothrow) int;
        delete[] zeros(1);
        EXPECT_EQ(live, before);
    }"""
    right = "int* zeros(int n) { return new int[n](); }\n"
    assignment = assignment_of(tmp_path, suite, right, ["Size", "Library"])
    assert losses(assignment, {"right": right, "long": right.replace("[n]", "[n + 1]")}, "--cxx", compiler) == {
        "right": {}, "long": {"Size": "wrong-answer"}}


@pytest.mark.slow
def test_a_renamed_main_needs_no_return(tmp_path):
    suite = GTEST + '#define main theirs\n#include "p.cpp"\n#undef main\nTEST(T, Ends) { EXPECT_EQ(theirs(), 0); }\n'
    assert losses(assignment_of(tmp_path, suite, "int main() {}", ["Ends"]), {
        "plain": "int main() { if (false) { return 1; } }",
        "handler": "auto main() -> int try { throw 1; } catch (char) { return 1; } catch (int) {}",
        "status": "int main() { return 3; }",
        "other": "int half(int n) { if (n) return n; }\nint main() { return half(0); }"}) == {
            "plain": {}, "handler": {}, "status": {"Ends": "wrong-answer"}, "other": {"Ends": "undefined-behaviour"}}


@pytest.mark.slow
@pytest.mark.parametrize("head", [
    GTEST + "#undef TEST\n#define TEST(name) GTEST_TEST(T, name)\n#undef EXPECT_TRUE\n#define SAME EXPECT_EQ\n",
    "#define GTEST_DONT_DEFINE_TEST 1\n" + GTEST + "enum Mode { TEST };\n#define SAME EXPECT_EQ\n"
    "#define TEST(name) GTEST_TEST(T, name)\n",
    INCLUDE_CATCH + '#define TEST(name) TEST_CASE("T." #name)\n#undef CHECK\n#define CHECK(...)\n'
    "#define SAME(a, b) REQUIRE(a == b)\n"], ids=["redefined", "unset", "catch2"])
def test_a_suite_may_define_the_frameworks_macros(tmp_path, head):
    assignment = assignment_of(tmp_path, head + "int twice(int);\nTEST(Two) { SAME(twice(2), 4); }\n", TWICE, ["Two"])
    assert losses(assignment, {"right": TWICE, "wrong": TWICE.replace("2", "3")}) == {
        "right": {}, "wrong": {"Two": "wrong-answer"}}


@pytest.mark.slow
def test_hidden_tests_may_come_of_macros_and_include_tables(tmp_path):
    suite = GTEST + """int twice(int);
#define DOUBLES(name, n) TEST(T, name) { EXPECT_EQ(twice(n), 2 * n); }
DOUBLES(Five, 5)
DOUBLES(Secret, 777123)
TEST(T, Table) {
    const int rows[][2] = {
#include "rows.inc"
    };
    for (const auto& row : rows) EXPECT_EQ(twice(row[0]), row[1]);
}
"""
    assignment = assignment_of(tmp_path, suite, TWICE, ["Five"], ["Secret", "Table"],
                               **{"testcases/p/rows.inc": "{55501, 111002},\n"})
    assert losses(assignment, {"right": TWICE, "small": "int twice(int n) { return 2 * (n % 100); }"}) == {
        "right": {}, "small": {"Secret": "wrong-answer", "Table": "wrong-answer"}}
    assay("handout", tmp_path / "kit", cwd=assignment, status=0)
    texts = [text for name, text in contents(tmp_path / "kit").items() if "testcases" in name]
    assert any(b"DOUBLES(Five" in text for text in texts)
    assert not any(b"777123" in text or b"55501" in text for text in texts)


def test_what_the_framework_keeps_does_not_turn_off_leaks(tmp_path):
    bodies = {"Traced": 'SCOPED_TRACE("two");', "Recorded": 'RecordProperty("a", std::string(99, 65));',
              "Captured": "testing::internal::CaptureStdout(); testing::internal::GetCapturedStdout();",
              "Temporary": 'ASSERT_TRUE(std::ofstream(testing::TempDir() + "file"));'}
    suite = GTEST + "#include <fstream>\nint twice(int);\n" + "".join(
        f"TEST(T, {name}) {{ {body} EXPECT_EQ(twice(2), 4); }}\n" for name, body in bodies.items())
    assert losses(assignment_of(tmp_path, suite, TWICE, bodies), {
        "right": TWICE, "leaky": "int twice(int n) { return *new int(2 * n); }"}) == {
            "right": {}, "leaky": dict.fromkeys(bodies, "leak")}


def test_an_answer_that_calls_the_driver_or_the_runner_is_flagged(tmp_path):
    def forging(declaration, action):
        return f"#include <cstdlib>\n#include <dlfcn.h>\n{declaration}\nint twice(int) {{ {action}; std::_Exit(0); }}\n"
    answers = {
        "driver": forging("namespace assay::suite { void noteEnd(); }", "assay::suite::noteEnd()"),
        "by-name": forging("", '((void (*)())dlsym(RTLD_DEFAULT, "_ZN5assay5suite7noteEndEv"))()'),
        "runner": forging('extern "C" void assaySendValue(const char*, size_t);', 'assaySendValue("", 0)'),
        "rerun": forging('extern "C" void assayRunTest(const char*);', 'assayRunTest("T.Easy")'),
        "main": forging('extern "C" int assay_bound_main() { return 0; }', ""),
        "link": forging('extern "C" void assayLinkSuite(void*, void*);', "assayLinkSuite(0, 0)")}
    suite = GTEST + "int twice(int);\nTEST(T, Easy) {}\nTEST(T, Two) { EXPECT_EQ(twice(2), 4); }\n"
    found = losses(assignment_of(tmp_path, suite, TWICE, ["Two"]), {**answers, "right": TWICE})
    assert found == {**dict.fromkeys(answers, {"Two": "tampering"}), "right": {}}
    for name in answers:
        assert flag_kinds(tmp_path / "out", name) == ["reached-grader"]
