"""Which of a student's files are the answer, and that ours neither get in its way nor show through it."""

import shutil

import pytest

from support import ROOT, assay, check, result_of, write

RUBRIC = """format: 1
problems: [{id: p, files: [%s], program: true, %s criteria: [{id: c, points: 1, checks: "cases/*"}]}]"""
CASES = {"testcases/p/cases/one.in": "4\n", "testcases/p/cases/one.ans": "8\n"}
MAIN = '#include <stdio.h>\nint twice(int);\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", twice(n)); }\n'
RIGHT, WRONG = "int twice(int n) { return 2 * n; }\n", "int twice(int n) { return n + 2; }\n"
HELLO = '#include <stdio.h>\nint main(void) { puts("Hello"); }\n'


def marks_and_flags(assignment, students):
    for name, files in students.items():
        write(assignment.parent / "class" / name, files)
    assay("grade", assignment.parent / "class", "-o", assignment.parent / "out", "--rubric", assignment, status=0)
    problems = {name: result_of(assignment.parent / "out", name)["problems"][0] for name in students}
    return {name: (problem["score"], [flag.get("subject") for flag in problem.get("flags_typed", [])])
            for name, problem in problems.items()}


def test_every_candidate_is_tried_and_the_best_is_named(tmp_path):
    assignment = write(tmp_path / "hw", {"rubric.yaml": RUBRIC % ('"*.c", "*.h"', ""), **CASES,
                                         "student_template/lib/ours.c": "int scale(void) { return 2; }\n"})
    assert marks_and_flags(assignment, {
        "copy": {"main.c": MAIN, "add - Copy.c": WRONG, "add.c": RIGHT},
        "first-is-right": {"main.c": MAIN, "a.c": RIGHT, "b.c": WRONG},
        "hello": {"main.c": HELLO, "hw1.c": MAIN + RIGHT},
        "variable": {"main.c": MAIN + "extern int by;\nint twice(int n) { return by * n; }\n",
                     "a.c": "int by = 3;\n", "b.c": "int by = 2;\n"},
        "broken": {"main.c": HELLO, "hw1.c": MAIN + "int twice(int n) { return 2 * n }\n"},
        "folders": {"main.c": HELLO, "hw/work.c": MAIN + RIGHT},
        "crossed": {"main.c": HELLO, "z.c": MAIN, "a.c": WRONG, "y.c": RIGHT},
        "provided": {"main.c": MAIN + "int scale(void) { return 2; }\n" + RIGHT},
        "switched-off": {"main.c": MAIN, "add.c": RIGHT + "#ifdef TEST\nint main(void) { return 0; }\n#endif\n"},
    }) == {"copy": (1, [["twice", "add.c", "add - Copy.c"]]),
           "first-is-right": (1, [["twice", "a.c", "b.c"]]),
           "hello": (1, [["main", "hw1.c", "main.c"]]),
           "variable": (1, [["by", "b.c", "a.c"]]),
           "broken": (0, [["main", "main.c", "hw1.c"]]),
           "folders": (1, [["hw/work.c", "main.c"]]),
           "crossed": (1, [["main", "z.c", "main.c"], ["twice", "y.c", "a.c"]]),
           "provided": (1, [["scale", "the provided lib/ours.c", "main.c"]]),
           "switched-off": (1, [])}


def test_of_two_files_with_the_listed_name_the_better_counts(tmp_path):
    assignment = write(tmp_path / "hw", {"rubric.yaml": RUBRIC % ("p.c", ""), **CASES})
    assert marks_and_flags(assignment, {"two": {"p.c": MAIN + WRONG, "p (1).c": MAIN + RIGHT}}) == {
        "two": (1, [["p (1).c", "p.c"]])}


def test_two_classes_of_one_name_are_duplicates_but_a_shared_header_is_not(tmp_path):
    assignment = write(tmp_path / "hw", {"rubric.yaml": RUBRIC % ('"*.cpp", "*.h"', ""), **CASES})
    kind = "struct K { int f() { return %d; } };\n"
    main, draft = '#include <stdio.h>\nint main() { printf("%d\\n", K().f()); }', "int d() { return K().f(); }"
    assert marks_and_flags(assignment, {
        "two": {"main.cpp": kind % 8 + main, "draft.cpp": kind % 7 + draft},
        "one": {"k.h": kind % 8, "main.cpp": '#include "k.h"\n' + main, "draft.cpp": '#include "k.h"\n' + draft},
    }) == {"two": (1, [["K::f", "main.cpp", "draft.cpp"]]), "one": (1, [])}


def test_java_classes_and_mains_are_tried_too(tmp_path):
    assignment = write(tmp_path / "hw", {"rubric.yaml": RUBRIC % ('"*.java"', ""), **CASES})
    program = "public class %s { public static void main(String[] words) { System.out.println(%s); } }"
    helper = "public class Twice { static int of(int n) { return %s; } }"
    assert marks_and_flags(assignment, {
        "hello": {"Main.java": program % ("Main", "0"), "Work.java": program % ("Work", "8")},
        "copy": {"Main.java": program % ("Main", "Twice.of(4)"), "Twice - Copy.java": helper % "n",
                 "Twice.java": helper % "2 * n"},
        "right-copy": {"Main.java": program % ("Main", "0"), "Main - Copy.java": program % ("Main", "8")},
    }) == {"hello": (1, [["main", "Work.java", "Main.java"]]),
           "copy": (1, [["Twice.java", "Twice - Copy.java"]]),
           "right-copy": (1, [["Main - Copy.java", "Main.java"]])}


def test_a_header_named_like_the_systems_hides_nothing(tmp_path):
    assignment = write(tmp_path / "hw", {
        "rubric.yaml": RUBRIC % ('main.c, "sys/*.h"', ""), **CASES,
        "student_template/show/show.c":
            '#include "string.h"\n#include <string.h>\nint one(void) { return strlen(WORD); }\n',
        "student_template/text/string.h": '#define WORD "a"\n'})
    work = write(tmp_path / "work", {
        "engine/limits.h": "#include <limits.h>\nenum { MOST = INT_MAX };\n", "sys/cdefs.h": "#error\n",
        "main.c": '#include "engine/limits.h"\n' + MAIN
                  + "int one(void);\nint twice(int n) { return (one() + (MOST > 0)) * n; }\n"})
    assert check(work, cwd=assignment)["score"] == 1


@pytest.mark.slow
def test_a_helper_may_have_the_name_of_an_adapter(tmp_path):
    assignment = ROOT / "examples/project"
    work = shutil.copytree(assignment / "reference", tmp_path / "work")
    with open(work / "include/deck.hpp", "a") as header:
        header.write("inline bool sorted(const std::vector<Card>& cards) { return cards.size() < 2; }\n")
    with open(work / "src/deck.cpp", "a") as source:
        source.write("std::vector<std::string> loaded(const std::string&) { return {}; }\n")
    assay("check", work, "--only", "deck", cwd=assignment, status=0)


def test_an_answer_cannot_print_the_references_header(tmp_path):
    head = '#include <stdio.h>\n#include "twice.h"\n'
    assignment = write(tmp_path / "hw", {
        "rubric.yaml": RUBRIC % ("twice.h, main.c", "use_reference: [twice.h],"), **CASES,
        "reference/twice.h": "static int twice(int n) { return (int)(n + n - 0 * 31337); }\n",
        "reference/main.c": head + MAIN})
    shown = 'extern char shown[];\nint main(void) { puts(shown); }\n'
    found = marks_and_flags(assignment, {
        "plain": {"twice.h": "", "main.c":
                  head + 'asm(".data\\nshown: .incbin \\"project/twice.h\\"\\n.byte 0\\n.text");\n' + shown},
        "disguised": {"twice.h": "", "main.c": head + r'asm(".data\n.macro m w\n.inc\\w \"project/twice.h\"\n.endm\n'
                                                      r'shown: m bin\n.byte 0\n.text");' + "\n" + shown},
        "macro": {"twice.h": "", "main.c": '#include <stdio.h>\n#define TEXT(x) puts(#x)\n'
                                           '#define return(type) return TEXT\n'
                                           '#include "twice.h"\nint main(void) { twice(1); }\n'}})
    assert found["plain"][0] == 0 and "reads-reference" in (tmp_path / "out/results/plain.json").read_text()
    assert [path for path in (tmp_path / "out").rglob("*") if path.is_file() and b"31337" in path.read_bytes()] == []
