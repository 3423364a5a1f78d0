"""Answers of several files, students' own headers, C, and compile settings."""

import shutil
import subprocess
import zipfile

import pytest

from support import (ROOT, assay, check, check_answer, command, criteria, edit, grades, rest_slow, result_of, run,
                     small_assignment, wait_until, write, write_zip)

PROJECT = ROOT / "examples/project"
CONTAINER = ROOT / "examples/container"
RIGHT = {str(path.relative_to(PROJECT / "reference")): path.read_text()
         for path in (PROJECT / "reference").rglob("*.?pp")}
STACK = (CONTAINER / "reference/stack.hpp").read_text()


def changed(name, old, new, files=RIGHT):
    assert old in files[name]
    return {**files, name: files[name].replace(old, new)}


def lost(result):
    return {name for name, each in criteria(result).items() if each["status"] not in ("passed", "manual")}


def check_project(folder, files, *arguments):
    return check(write(folder, files), "--rubric", PROJECT, *arguments)


@pytest.mark.slow
@pytest.mark.parametrize("example", [CONTAINER, PROJECT])
def test_the_examples_are_sound(example):
    assert "The assignment is sound." in assay("verify", "--rubric", example, status=0).stdout


def test_a_project_is_found_however_it_is_packed(tmp_path):
    flat = {name.split("/")[1]: text for name, text in RIGHT.items()}
    wrong = changed("src/card.cpp", "rank_ < other.rank_", "false")
    write(tmp_path / "class", {
        **{f"flat/{name}": text for name, text in flat.items()},
        **{f"renamed/{name.title().replace('.', '-1.')}": text for name, text in flat.items()},
        **{f"ide/Cards/Cards/{name}": text for name, text in RIGHT.items()},
        **{f"beside/work/{name}": text for name, text in RIGHT.items()},
        **{f"beside/backup/{name}": text for name, text in wrong.items()},
        **{f"ide/Cards/Cards/backup/{name}": text for name, text in wrong.items()},
        **{f"ide/Cards/cmake-build-debug/{name}": text for name, text in wrong.items()},
        "ide/Cards/Cards/lib/words.cpp": "#error a provided file never counts\n",
        "ide/Cards/Cards/include/binding.hpp": "#error nor does a binding\n",
        "ide/Cards/Cards/src/main.cpp": "int main() { not even C++ }\n"})
    write_zip(tmp_path / "class/zipped.zip",
              {f"hw\\{name}": text.replace("\n", "\r\n") for name, text in RIGHT.items()})
    assay("grade", tmp_path / "class", "-o", tmp_path / "out", "--rubric", PROJECT, status=0)
    assert {name: (row["card"], row["deck"]) for name, row in grades(tmp_path / "out").items()} == {
        name: ("3", "6") for name in ("flat", "renamed", "ide", "beside", "zipped")}
    assert (tmp_path / "out/sources/flat/src/deck.cpp").read_text().endswith("}\n")


@pytest.mark.slow
def test_added_members_helpers_and_files_are_used(tmp_path):
    files = changed("include/card.hpp", "private:", "    int worth() const;\n\nprivate:\n    int extra_ = 7;")
    files = changed("src/deck.cpp", "left.isBelow(right)", "lower(left, right)", files)
    files = changed("src/deck.cpp", '#include "words.hpp"', '#include <words.hpp>\n#include "../util/order.h"', files)
    result = check_project(tmp_path, {
        **files,
        "util/order.h": '#include "card.hpp"\nbool lower(const Card&, const Card&);\n',
        "util/comparing.cpp": '#include "order.h"\n'
                              "bool lower(const Card& a, const Card& b) { return a.worth() < b.worth(); }\n",
        "src/worth.cpp": '#include "card.hpp"\nint Card::worth() const { return rank_ * 256 + suit_ + extra_; }\n',
        "util/notes.cpp": "these are notes, and nothing needs them\n"})
    assert lost(result) == set() and not any("flags" in problem for problem in result["problems"])


def test_a_bug_in_a_shared_file_costs_only_its_own_problem(tmp_path):
    result = check_project(tmp_path / "a", changed("src/card.cpp", "rank_ < other.rank_", "rank_ > other.rank_"))
    assert lost(result) == {"card.order"}
    broken = changed("src/card.cpp", "return {ranks", "retur {ranks")
    for arguments in ([], ["--only", "deck"]):
        found = criteria(check_project(tmp_path / "b", broken, *arguments))
        assert [found[f"deck.{name}"]["status"] for name in ("load", "sort", "clean")] == [
            "passed", "passed", "skipped"]
        assert found["deck.clean"]["message"] == 'needs "Reading and naming a card" of Card'


def test_a_later_fix_of_a_required_problem_frees_what_needed_it(tmp_path):
    assignment = small_assignment(tmp_path / "hw", "int f();\n", "int f() { return 1; }\n",
                                  "TEST(P, One) { expectEqual(student::f(), 1); }", **{"reference/q.c": "int q;\n"})
    with open(assignment / "rubric.yaml", "a") as rubric:
        rubric.write("- {id: q, file: q.c, criteria: [{id: clean, points: 1, no_warnings: true, requires: p.One}]}\n")
    write(tmp_path, {"first/ann/p.cpp": "int f() { return 2; }", "first/ann/q.c": "int q;\n",
                     "second/ann/p.cpp": "int f() { return 1; }"})
    for batch, total, more in (("first", "0", []), ("second", "2", ["--add"])):
        assay("grade", tmp_path / batch, "-o", tmp_path / "out", "--rubric", assignment, *more, status=0)
        assert grades(tmp_path / "out")["ann"]["total"] == total


@pytest.mark.slow
@pytest.mark.parametrize("old, new, nearest", [
    ("void Deck::sort()", "void Deck::Sort()", "void Deck::Sort()"),
    ("void Deck::sort()", "void Deck::sort(int)", "void Deck::sort(int)"),
    ("void Deck::sort()", "int Deck::sort()", "int Deck::sort()")])
def test_a_misnamed_method_costs_only_the_checks_that_call_it(tmp_path, old, new, nearest):
    folder = write(tmp_path, changed("src/deck.cpp", old, new))
    result = check(folder, "--rubric", PROJECT)
    assert lost(result) == {"deck.sort", "deck.clean"}
    report = assay("check", folder, "--rubric", PROJECT, status=1).stdout
    assert report.count(f"wanted: void sort(); nearest found: {nearest}") == 1


def test_a_missing_function_is_named_readably_and_once(tmp_path):
    assignment = small_assignment(
        tmp_path, "#include <map>\n#include <string>\n#include <vector>\nint fOne();\n"
                  "int fCount(const std::map<std::string, std::vector<int>>& lists);\n",
        "int fOne() { return 1; }\n"
        "int fCount(const std::map<std::string, std::vector<int>>& all) { return all.size(); }",
        """TEST(P, One) { expectEqual(student::fOne(), 1); }
           TEST(P, None) { expectEqual(student::fCount({}), 0); }
           TEST(P, Some) { expectEqual(student::fCount({{"a", {}}}), 1); }""")
    found = check_answer(assignment, "int fOne() { return 1; }\nint fcounts(std::vector<int> v) { return 0; }\n")
    assert [each["status"] for each in found.values()] == ["passed", "failed", "failed"]
    problem = check("work", cwd=assignment)["problems"][0]
    assert problem["diagnostics"] == [{
        "location": {"file": "p.cpp", "line": 3},
        "message": "fCount(const std::map<std::string, std::vector<int>>&) is missing; wanted: int fCount(const "
                   "std::map<std::string, std::vector<int>>& lists); nearest found: int fcounts(std::vector<int> v)"}]


@pytest.mark.slow
def test_a_missing_source_costs_what_it_defines_and_a_missing_header_is_the_templates(tmp_path):
    result = check_project(tmp_path / "a", {name: text for name, text in RIGHT.items() if "card" in name})
    assert lost(result) == {"deck.load", "deck.sort", "deck.save"}
    card = check_project(tmp_path / "b", {"card.cpp": '#include "card.hpp"\nCard::Card(const std::string&) {}\n'},
                         "--only", "card")["problems"][0]
    assert "include/card.hpp was not handed in, so the template's was used." in card["notes"]
    nothing = check_project(tmp_path / "c", {"other.txt": ""}, "--only", "card")["problems"][0]
    assert nothing["obstacle"] == "none of include/card.hpp, src/card.cpp was handed in"


@pytest.mark.slow
def test_a_stubs_inline_methods_never_stand_in(tmp_path):
    """Here the template's header is the right answer, and a provided file uses it too."""
    assignment = write(tmp_path / "hw", {
        "rubric.yaml": "format: 1\nproblems:\n- {id: p, files: [box.hpp], criteria: [\n"
                       "  {id: direct, points: 1, checks: P.Direct}, {id: through, points: 1, checks: P.Through}]}\n",
        "student_template/box.hpp": "#pragma once\nstruct Box { int get() const { return 1; } };\n",
        "student_template/use.hpp": '#pragma once\n#include "box.hpp"\nint through();\n',
        "student_template/use.cpp": '#include "use.hpp"\nint through() { return Box().get(); }\n',
        "reference/box.hpp": "#pragma once\nstruct Box { int one = 1; int get() const { return one; } };\n",
        "testcases/p/binding.hpp": '#include "assay/bind.hpp"\n#include "use.hpp"\n'
                                   "inline int direct() { return Box().get(); }\n"
                                   "ASSAY_BIND(direct);\nASSAY_BIND(through);\n",
        "testcases/p/checks.cpp": '#include "assay/check.hpp"\n#include "binding.hpp"\n'
                                  "TEST(P, Direct) { assay::expectEqual(student::direct(), 1); }\n"
                                  "TEST(P, Through) { assay::expectEqual(student::through(), 1); }\n"})
    wrong = write(tmp_path / "wrong", {"box.hpp": "#pragma once\nstruct Box { int get() const { return 2; } };\n"})
    assert check(wrong, "--rubric", assignment)["score"] == 0
    assert check(assignment / "reference", "--rubric", assignment)["score"] == 2


@pytest.mark.slow
def test_a_header_keeps_its_overloads_and_is_told_of_a_changed_struct(tmp_path):
    header = "#pragma once\nstruct Point { int x, y; };\nint sum(Point point);\n"
    assignment = write(tmp_path / "hw", {
        "rubric.yaml": "format: 1\nproblems:\n"
                       "- {id: p, files: [p.hpp, p.cpp], criteria: [{id: a, points: 1, checks: P.A}]}\n",
        "student_template/p.hpp": header,
        "reference/p.cpp": '#include "p.hpp"\nint sum(Point point) { return point.x + point.y; }\n',
        "testcases/p/binding.hpp": '#include "assay/bind.hpp"\n#include "p.hpp"\nASSAY_BIND(sum);\n',
        "testcases/p/checks.cpp": '#include "assay/check.hpp"\n#include "binding.hpp"\n'
                                  "TEST(P, A) { assay::expectEqual(student::sum({1, 2}), 3); }\n"})
    source = (assignment / "reference/p.cpp").read_text()

    def grade(own):
        return criteria(check(write(tmp_path / "work", {"p.hpp": own, "p.cpp": source}), "--rubric", assignment))["p.a"]

    assert grade(header + "inline int sum(int a, int b) { return a + b; }\n")["status"] == "passed"
    assert grade(header.replace("int x, y", "double x, y"))["kind"] == "interface"


@pytest.mark.slow
def test_counts_of_a_template_are_the_same_without_shortcuts(tmp_path):
    work = write(tmp_path, {"stack.hpp": STACK})
    quick = criteria(check(work, "--rubric", CONTAINER))
    assert quick == criteria(check(work, "--rubric", CONTAINER, "--no-shortcuts")) and quick["stack.order"]["steps"]


C_ASSIGNMENT = {
    "rubric.yaml": """format: 1
compile: {standard: c11, flags: [-DBASE=10, -lm], warnings: [-Wall]}
problems:
- id: p
  files: [digits.h, digits.c]
  criteria:
  - {id: count, points: 1, checks: P.Count}
  - {id: recursive, points: 1, checks: P.Recursive, requires: count}
  - {id: root, points: 1, checks: P.Root}
  - {id: clean, points: 1, no_warnings: true, requires: root}
""",
    "student_template/digits.h": "int digits(int n);\ndouble root(double x);\n",
    "reference/digits.c": '#include "digits.h"\n#include <math.h>\n'
                          "int digits(int new) { return new < BASE ? 1 : 1 + digits(new / BASE); }\n"
                          "double root(double x) { return sqrt(x); }\n",
    "testcases/p/binding.hpp": '#include "assay/bind.hpp"\n#include "digits.h"\n'
                               'ASSAY_BIND(digits);\nASSAY_BIND(root);\n',
    "testcases/p/checks.cpp": """#include "assay/check.hpp"
#include "binding.hpp"
using namespace assay;
RC_GTEST_PROP(P, Count, ()) {
    const int n = *rc::gen::inRange(0, 100000);
    expectEqual<int>(student::digits(n), std::to_string(n).size());
}
TEST(P, Recursive) {
    const Cost few = measure([] { student::digits(1); }), many = measure([] { student::digits(123456); });
    expect(recursionGrows(few, many, {4, 0}), "it does not recurse");
}
TEST(P, Root) { expectEqual(student::root(9), 3); }
"""}


@pytest.mark.parametrize("compiler", rest_slow(["g++", "clang++"]))
def test_c_is_compiled_as_c_with_sanitizers_counts_and_shrinking(tmp_path, compiler):
    assignment = write(tmp_path / "hw", C_ASSIGNMENT)
    source = C_ASSIGNMENT["reference/digits.c"]

    def grade(code, header="#include <stdlib.h>\nint digits(int new);\ndouble root(double);\n"
                           "typedef enum { false, true } bool;\nvoid fill(int n, int all[n], int *restrict this);\n"):
        return check(write(tmp_path / "work", {"digits.c": code, "digits.h": header}), "--rubric", assignment,
                     "--cxx", compiler)

    result = grade(source + "int *spare(void) { return malloc(sizeof(int)); }\n")
    assert (result["score"], result["problems"][0]["language"]) == (4, "c")
    found = criteria(grade(source.replace("return new <",
                                          "int *all = malloc(8); all[new > 40 ? 2 : 0] = 1;\nreturn new <")))
    assert [found["p.count"][key] for key in ("counterexample", "message", "location")] == [
        "digits(41)", "wrote outside an array on the heap (`all`): index 2, and it has 2 elements",
        {"file": "digits.c", "line": 3}]
    looped = grade('#include "digits.h"\n'
                   'int digits(int n) { int unused, all = 1; while (n /= 10) ++all; return all; }\n'
                   "double root(double x) { return x / 3; }\n")
    assert lost(looped) == {"p.recursive", "p.clean"} and "unused" in criteria(looped)["p.clean"]["message"]


def test_the_standard_is_the_rubrics(tmp_path):
    assignment = small_assignment(tmp_path, "int f();\n", "int f() { return 1; }\n",
                                  "TEST(P, One) { expectEqual(student::f(), 1); }")
    code = "int f() { int concept = 1; return concept; }\n"
    assert check_answer(assignment, code)["One"]["status"] == "failed"
    for standard in ("c++17", "gnu++11"):
        rubric = (assignment / "rubric.yaml").read_text().split("compile")[0]
        (assignment / "rubric.yaml").write_text(rubric + f"compile: {{standard: {standard}}}\n")
        assert check_answer(assignment, code)["One"]["status"] == "passed"


@pytest.mark.parametrize("old, new, line, words", [
    ("src/card.cpp]\n    criteria", "src/crad.cpp]\n    criteria", 9, "did you mean 'src/card.cpp'?"),
    ('"src/*.cpp"', '"src/*.cpp", "source/*.cpp"', 16, "'source/*.cpp' matches no file"),
    ("use_reference: [include/card.hpp", "use_reference: [lib/words.hpp", 17, "must be under 'files'"),
    ("c++17}", "c++17, flags: [-fno-such-thing]}", 4, "the compiler refuses '-fno-such-thing'"),
    ("c++17}", "c++17, flags: [-lnothing]}", 4, "the compiler refuses '-lnothing'"),
    ("c++17}", "c++17, warnings: [-Wal]}", 4, "the compiler refuses '-Wal'"),
    ("c++17}", "c++17, flags: -g -O2}", 4, "'-O2' is Assay's to decide"),
    ("c++17}", "c++18}", 4, "'c++18' is not a standard"),
    ("card.names}", "cards.names}", 22, "did you mean 'card'?")])
def test_a_mistake_in_the_rubric_names_its_line(tmp_path, old, new, line, words):
    assignment = shutil.copytree(PROJECT, tmp_path / "hw")
    edit(assignment / "rubric.yaml", old, new)
    said = assay("check", "reference", cwd=assignment, status=2).stderr
    assert f"rubric.yaml:{line}:" in said and words in said


def test_a_manual_problem_needs_no_code(tmp_path):
    write(tmp_path, {
        "hw/rubric.yaml": "format: 1\nproblems:\n"
                          "- {id: essay, files: [essay.pdf], criteria: [{id: all, points: 5, manual: true}]}\n"
                          "- {id: effort, criteria: [{id: all, points: 1, manual: true}]}\n",
        "class/ann/Essay.PDF": b"%PDF-1.4\n\0\xff", "class/bob/notes.txt": "no essay\n"})
    assay("verify", cwd=tmp_path / "hw", status=0)
    assay("grade", "../class", "-o", "../out", cwd=tmp_path / "hw", status=0)
    assert [[each["status"] for each in criteria(result_of(tmp_path / "out", name)).values()]
            for name in ("ann", "bob")] == [["manual", "manual"], ["failed", "manual"]]
    assert [path.read_bytes() for path in (tmp_path / "out/sources/ann").rglob("*.[pP]*")] == [b"%PDF-1.4\n\0\xff"]


@pytest.mark.slow
def test_a_kit_and_an_autograder_grade_a_project(tmp_path):
    kit = tmp_path / "kit"
    assay("handout", kit, "--rubric", PROJECT, status=0)
    assert (kit / "data/hand.txt").exists() and (kit / "lib/words.cpp").exists()
    assert not [path for path in kit.rglob("*") if path.is_file() and b"23456789TJQKA\";" in path.read_bytes()]
    options = {"program": kit / "assay", "cwd": kit}
    assert check(**options)["score"] == 0
    write(kit, changed("src/card.cpp", "rank_ < other.rank_", "rank_ > other.rank_"))
    result = check(**options)
    assert lost(result) == {"card.order", "deck.sort"}
    assert "in grading, ours stands in" in result["problems"][1]["notes"][0]

    assay("export", "gradescope", "-o", tmp_path / "auto.zip", "--rubric", PROJECT, status=0)
    zipfile.ZipFile(tmp_path / "auto.zip").extractall(tmp_path / "auto")
    grader = tmp_path / "auto/grader"
    for name in ("bin/assay", "lib/assay/assay-jail", "assignment/prepared/checker"):
        (grader / name).chmod(0o755)
    assert lost(check(kit, "--rubric", grader / "assignment", program=grader / "bin/assay")) == {"card.order"}


@pytest.mark.slow
def test_a_visible_check_may_not_use_the_references_header(tmp_path):
    assignment = shutil.copytree(CONTAINER, tmp_path / "hw")
    edit(assignment / "testcases/stack/checks.cpp", "values), values.size())", "values), sizeAfter(values))")
    said = assay("handout", tmp_path / "kit", "--rubric", assignment, status=2).stderr
    assert "a visible check uses the reference" in said and "stack.hpp:" in said


@pytest.mark.slow
def test_debug_builds_a_project_with_its_data(tmp_path):
    work = write(tmp_path / "work", changed("src/deck.cpp", "all.push_back(card.name())", "all[9] = card.name()"))
    words = assay("debug", "deck.load", work, "--rubric", PROJECT, cwd=tmp_path, status=0).stdout
    assert words.startswith("gdb -ex 'set cwd debug'")
    said = run([tmp_path / "debug/failing_call"], cwd=tmp_path / "debug")
    assert "size()" in said.stdout + said.stderr


@pytest.mark.slow
def test_watch_sees_a_header_change(tmp_path):
    work = write(tmp_path / "work", {"stack.hpp": STACK.replace("return values_.size()", "return 0")})
    log = tmp_path / "log"
    with open(log, "w") as output, subprocess.Popen(
            command("check", work, "--rubric", CONTAINER, "--watch"), stdout=output, stderr=output) as watcher:
        try:
            wait_until(lambda: "Watching" in log.read_text(), "the first report")
            write(work, {"stack.hpp": STACK})
            wait_until(lambda: "7 / 7" in log.read_text(), "the second report")
        finally:
            watcher.kill()


@pytest.mark.slow
def test_mutants_of_a_shared_file_are_caught_by_any_problem(tmp_path):
    assignment = write(tmp_path, {**C_ASSIGNMENT, "reference/digits.c": '#include "digits.h"\nint digits(int n) {\n'
                                  "    return n < BASE ? 1 : 1 + digits(n / BASE);\n}\n"
                                  "double root(double x) { return x / 3; }\n"})
    with open(assignment / "rubric.yaml", "a") as rubric:
        rubric.write("- {id: q, files: [digits.c], criteria: [{id: clean, points: 1, no_warnings: true}]}\n")
    said = assay("verify", "--mutants", cwd=assignment, status=1).stdout
    assert " mutants compile: " in said and "0 others survive" in said


@pytest.mark.slow
def test_verify_refuses_method_criteria_under_threads(tmp_path):
    assignment = write(tmp_path, C_ASSIGNMENT)
    edit(assignment / "rubric.yaml", "problems:", "limits: {threads: 4}\nproblems:")
    assert "P.Recursive grades the method, but counts do not repeat" in assay("verify", cwd=assignment, status=1).stdout


def test_java_answers_may_have_several_files(tmp_path):
    three = "TEST(P, Three) { expectEqual(student::f(), 3); }"
    assignment = small_assignment(tmp_path, "int f();\n", "int f() { return 3; }\n", three, **{
        "student_template/java/lib/Given.java": "class Given { static int one() { return 1; } }\n",
        "testcases/p/Adapter.java": """class Adapter {
            static int f() throws Exception {
                return (int) assay.Student.member("Top", "public static int f()").call(); }
        }"""})
    edit(assignment / "rubric.yaml", "- id: p\n", "- id: p\n  files: [p.cpp, src/Top.java, src/Part.java]\n")
    work = write(tmp_path / "work", {
        "Top.java": "public class Top { public static int f() { return Part.two() + Given.one(); } }\n",
        "Part.java": "class Part { static int two() { return 2; } }\n",
        "Given.java": "class Given { static int one() { return 5; } }\n"})
    assert check(work, cwd=assignment)["score"] == 1
