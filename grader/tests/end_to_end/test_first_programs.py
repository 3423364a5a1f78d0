"""A beginner's program: shares for prompts and undefined behaviour, clues to a fault, and generated input."""

import pytest

from support import (assay, check, check_answer, contents, criteria, edit, flag_kinds, grade_all, rest_slow, run,
                     small_assignment, write)
from test_programs import READ, SUM, c, cpp, java, program_assignment, scores, text_of

ADD = {"a.in": "2 3\n", "a.ans": "5\n"}
ASKS = 'int a, b; printf("First: "); scanf("%d", &a); printf("Second: "); scanf("%d", &b); printf("%d\\n", a + b);'
GENERATED = "- {id: all, points: 4, checks: 'cases/*'}\n  - {id: made, points: 2, checks: generated}"
LARGEST = ('int a, b, c; scanf("%d %d %d", &a, &b, &c); if (b > a) a = b; if (c > a) a = c; printf("%d\\n", a);')
NO_TIES = ('int a, b, c; scanf("%d %d %d", &a, &b, &c);'
           'printf("%d\\n", a > b && a > c ? a : b > a && b > c ? b : c);')


def reference(body):
    return {"reference/p.c": c(body)["p.c"], "student_template/p.c": "int main() {}"}


def test_a_prompt_costs_a_tenth_and_undefined_behaviour_half(tmp_path):
    assignment = program_assignment(tmp_path, {"a.in": "2\n3\n"}, more=reference(ASKS))
    unset = ASKS.replace("int a, b;", "int a, b, sum;").replace("a + b", "sum += a + b")
    found = grade_all(assignment, {
        "right": c(ASKS), "reworded": c(ASKS.replace("First", "One")), "silent": c(SUM),
        "cout": cpp('int a, b; cout << "a? "; cin >> a; cout << "b?" << endl; cin >> b; cout << a + b;'),
        "java": java('Scanner in = new Scanner(System.in); System.out.print("a: "); int a = in.nextInt();'
                     'System.out.print("b: "); System.out.println(a + in.nextInt());'),
        "wrong": c(ASKS.replace("First", "One").replace("a + b", "a * b")),
        "unset": c(unset), "both": c(unset.replace("First", "One")), "unset-wrong": c(unset.replace("a + b", "a"))})
    assert scores(found) == {"right": 4, "reworded": 3.6, "silent": 3.6, "cout": 3.6, "java": 3.6, "wrong": 0,
                             "unset": 2, "both": 1.8, "unset-wrong": 0}
    assert found["wrong"]["all"]["message"] == 'with the prompts left out, line 1: expected "5", got "6"'
    assert "│ One: ‹2›\n│ Second: ‹3›\n│ 6" in found["wrong"]["all"]["difference"]


@pytest.mark.slow
@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_a_small_overrun_earns_the_share_whatever_lies_beside_the_array(tmp_path, compiler):
    def sums(array, read='for (i = 0; i < 4; i++) scanf("%d", &x[i]);', total="x[0] + x[1] + x[2] + x[3]"):
        return f'int i, n; {array}; {read} printf("%d\\n", {total});'

    found = grade_all(program_assignment(tmp_path, {"a.in": "1 2 3 4\n", "a.ans": "10\n"}), {
        "local": c(sums("int x[2]")), "global": c(sums("static int x[2], y[2]", total="x[2] + x[3] + 3 + y[0]")),
        "size-unset": c(sums("int x[n]")), "new": cpp(sums("int* x = new int[0]")),
        "malloc": c(sums("int *x = malloc(16)", total="x[0] + x[1] + x[2] + x[3] + x[4]")),
        "no-terminator": c('int n = 2; scanf("%*d"); char text[n]; text[0] = 49; text[1] = 48; puts(text);'),
        "crashes-after": c(sums("int x[4]") + "*(int*) 8 = 0;"),
        "crashes-before": c(sums("int x[4]; *(int*) 8 = 0")),
        "wrong": c(sums("int x[2]", total="x[3]"))}, "--cxx", compiler)
    assert scores(found) == {"local": 2, "global": 2, "size-unset": 2, "new": 2, "malloc": 2, "no-terminator": 2,
                             "crashes-after": 2, "crashes-before": 0, "wrong": 0}


@pytest.mark.slow
def test_a_check_in_cpp_gives_the_share_for_prompts_too(tmp_path):
    rules = "- {id: all, points: 10, checks: P.Adds}"
    assignment = program_assignment(tmp_path, {"a.in": "2\n3\n"}, rules=rules, more={
        **reference(ASKS),
        "testcases/p/binding.hpp": '#pragma once\n#include "assay/bind.hpp"\nASSAY_BIND_PROGRAM(p);\n',
        "testcases/p/checks.cpp": """#include "assay/check.hpp"
            #include "binding.hpp"
            TEST(P, Adds) {
                for (int a = 2; a < 6; ++a) {
                    assay::expectLines(student::p({.input = std::to_string(a) + "\\n2\\n"}).out,
                                       "First: Second: " + std::to_string(a + 2));
                }
            }"""})
    reworded = ASKS.replace("Second", "Next")
    found = grade_all(assignment, {"right": c(ASKS), "reworded": c(reworded), "silent": c(SUM),
                                   "wrong-later": c(reworded.replace("a + b", "a * b"))})
    assert scores(found) == {"right": 10, "reworded": 9, "silent": 9, "wrong-later": 0}
    assert 'expected the prompt "Second:", got "Next:"' in found["reworded"]["all"]["message"]


@pytest.mark.parametrize("options", ["{prompts: 0%, undefined_behaviour: 0%}", "{compare: exact}"])
def test_the_shares_can_be_turned_off(tmp_path, options):
    found = grade_all(program_assignment(tmp_path, ADD, options), {
        "prompt": c('printf("Enter two: ");' + SUM), "overrun": c("int x[1]; x[argc] = 0;" + SUM)})
    assert scores(found) == {"prompt": 0, "overrun": 0}


def test_a_python_program_has_prompts_and_generated_input(tmp_path):
    right = 'a = int(input("First: "))\nb = int(input("Second: "))\nprint(a * b)\n'
    assignment = write(tmp_path / "hw", {
        "rubric.yaml": "format: 1\nproblems:\n- id: p\n  files: [p.py]\n"
                       '  program: {run: python3 p.py, input: "1..9\\n1..9", input_count: 5}\n'
                       f"  criteria:\n  {GENERATED}\n",
        "reference/p.py": right, "testcases/p/cases/a.in": "2\n2\n"})
    found = grade_all(assignment, {"reworded": {"p.py": right.replace("First", "One")},
                                   "pauses": {"p.py": right + 'input("Press Enter to exit")\n'},
                                   "adds": {"p.py": right.replace("*", "+")}})
    assert scores(found) == {"reworded": 5.4, "pauses": 5.4, "adds": 4}
    assert found["adds"]["made"]["counterexample"] == "printf '1\\n1\\n' | python3 p.py"


def test_a_report_names_the_fault_and_its_line(tmp_path):
    students = {
        "unset": ('int sum;\n' + READ + '\nsum += a + b;\nprintf("%d", sum);', "`sum` is read before it has a value"),
        "index": (READ + "int cells[3]; cells[b] = a;", "index 3 out of bounds for `cells`, which has 3"),
        "heap": (READ + "int* cells = malloc(8); cells[a] = b;", "(`cells`): index 2, and it has 2 elements"),
        "size": ("int cells[argc - 1]; cells[0] = 1;", "declared an array of 0 elements"),
        "string": ("char word[2]; word[0] = word[1] = '5'; printf(\"%s.\", word);", "has no terminator"),
        "scanf": ('int a = 0, b = 0; scanf("%d,%d", &a, &b); printf("%d", a + b);', "read 1 of 2 values"),
        "warning": (READ + 'if (a = 0) puts("5");', "the compiler warns: suggest parentheses"),
        "elements": ('int n, *v = malloc(8); scanf("%d", &n); for (int i = 1; i < n; i++) scanf("%d", &v[i]);'
                     'for (int i = 1; i < n; i++) printf("%d", v[i]);', 'expected \\"5\\", got \\"3\\"')}
    found = grade_all(program_assignment(tmp_path, ADD), {name: c(body) for name, (body, _) in students.items()})
    assert {name: own for name, own in found.items() if students[name][1] not in text_of(own)} == {}
    assert found["unset"]["all"]["clues"][0]["location"] == {"file": "p.c", "line": 8}
    assert "uninitialised" not in text_of(found["elements"])


def test_an_unset_variable_is_named_in_a_function_too(tmp_path):
    assignment = small_assignment(tmp_path, "int f(int n);\n", "int f(int n) { return n; }\n",
                                  "TEST(P, A) { expectEqual(student::f(3), 3); }")
    found = check_answer(assignment, "int f(int n) {\nint sum;\nwhile (n--) sum++;\nreturn sum;\n}\n")["A"]
    assert found["score"] == 0 and "`sum` is read before it has a value" in text_of(found["clues"])


def test_the_debug_build_prints_what_was_graded(tmp_path):
    assignment = program_assignment(tmp_path, ADD)
    work = write(tmp_path / "work", c("int sum;" + READ + 'printf("%d", sum + a + b);'))
    graded = criteria(check(work, "--rubric", assignment))["p.all"]["actual"]
    assay("debug", "p.all", work, "--rubric", assignment, "-o", tmp_path / "debug", status=0)
    assert run(["sh", "-c", "./failing_run < failing_run.in"], 0, cwd=tmp_path / "debug").stdout == graded != "5"


def test_a_program_knows_its_name_and_microsofts_functions(tmp_path):
    body = ('char word[8], copy[16]; int n; scanf_s("%s %d", word, 8, &n); strcpy_s(copy, sizeof copy, word);'
            'printf_s("%s %s %d", argv[0], copy, n);')
    found = grade_all(program_assignment(tmp_path, {"a.in": "pear 3\n", "a.ans": "./p pear 3\n"}), {
        "c": {"mine.c": c(body)["p.c"]}, "cpp": {"p.cpp": c(body)["p.c"]}})
    assert scores(found) == {"c": 4, "cpp": 4}


def test_a_binary_file_is_compared_byte_for_byte(tmp_path):
    assignment = program_assignment(tmp_path, {"a.in": "", "a.ans": "", "a.written/out.bin": b"\0 \r\n"})
    writes = 'fwrite("\\0 \\r\\n", 1, 4, fopen("out.bin", "wb"));'
    found = grade_all(assignment, {"right": c(writes), "text": c(writes.replace(' \\r\\n", 1, 4', '\\n", 1, 2'))})
    assert scores(found) == {"right": 4, "text": 0}
    assert "the bytes differ from offset 1" in found["text"]["all"]["message"]


def test_a_leak_costs_only_the_criteria_that_ask(tmp_path):
    keeps = "char* block = malloc(9);\n" + SUM
    assignment = program_assignment(
        tmp_path, ADD, rules="- {id: all, points: 4, checks: 'cases/*'}\n"
                             "  - {id: freed, points: 2, checks: 'cases/*', no_leaks: true}\n"
                             "  - {id: checked, points: 1, checks: P.Frees}",
        more={**reference(keeps + "free(block);"),
              "testcases/p/binding.hpp": '#pragma once\n#include "assay/bind.hpp"\nASSAY_BIND_PROGRAM(p);\n',
              "testcases/p/checks.cpp": '#include "assay/check.hpp"\n#include "binding.hpp"\n'
                                        'TEST(P, Frees) { student::p({.input = "2 3"}); assay::expectNoLeak(); }'})
    found = grade_all(assignment, {
        "frees": c(keeps + "free(block);"), "leaks": c(keeps),
        "streams": cpp("int a, b; cin >> a >> b; cout << to_string(a + b) << endl;", "string kept(99, 'x');")})
    assert scores(found) == {"frees": 7, "leaks": 4, "streams": 7}
    assert found["leaks"]["freed"]["location"]["line"] == 6


@pytest.mark.parametrize("wrong", rest_slow([
    c(NO_TIES), java("Scanner in = new Scanner(System.in); int a = in.nextInt(), b = in.nextInt(), c = in.nextInt();"
                     "System.out.println(a > b && a > c ? a : b > a && b > c ? b : c);")]), ids=["c", "java"])
def test_input_in_a_format_finds_a_tie_and_shrinks(tmp_path, wrong):
    assignment = program_assignment(tmp_path, {"a.in": "1 5 3\n"}, "{input: 0..1000 x 3}", GENERATED,
                                    reference(LARGEST))
    found = grade_all(assignment, {"right": c(LARGEST), "wrong": wrong})
    assert scores(found) == {"right": 6, "wrong": 4}
    assert found["wrong"]["made"]["counterexample"].startswith("printf '1 1 0\\n'")


@pytest.mark.slow
def test_an_answer_that_calls_a_generated_input_invalid_is_flagged(tmp_path):
    assignment = program_assignment(tmp_path, {"a.in": "2 3\n"}, "{input: 1..12 1..31}", GENERATED, reference(SUM))
    found = grade_all(assignment, {
        name: c(READ + f'if (a == 2 && b > 9) {said}; else printf("%d\\n", a + b);') for name, said in {
            "says": 'puts("Invalid date")', "complains": 'fputs("no such day", stderr)', "wrong": 'puts("0")'}.items()})
    assert scores(found) == {"says": 4, "complains": 4, "wrong": 4}
    assert [name for name in found if flag_kinds(assignment.parent / "out", name)] == ["says", "complains"]


def test_rounding_on_generated_input_costs_nothing(tmp_path):
    mean = READ + 'double x = a; printf("%.4f\\n", x / b);'
    assignment = program_assignment(tmp_path, {"a.in": "1 2\n"}, "{input: 1..99999 1..9}", GENERATED, reference(mean))
    found = grade_all(assignment, {"float": c(mean.replace("double", "float")),
                                   "wrong": c(mean.replace("x / b", "a > 9 ? a / b : x / b"))})
    assert scores(found) == {"float": 6, "wrong": 4}


def test_a_kit_has_generated_input_only_if_it_is_visible(tmp_path):
    def kit_with(rules, name):
        assignment = program_assignment(tmp_path / name, {"a.in": "1 5 3\n"}, "{input: 7770..7779 x 3}", rules,
                                        reference(LARGEST))
        edit(assignment / "rubric.yaml", "format: 1\n", "format: 1\nnear_miss: 60%\n")
        assay("handout", tmp_path / name / "kit", "--rubric", assignment, status=0)
        return write(tmp_path / name / "kit", c(NO_TIES))

    kit = kit_with(GENERATED, "open")
    assert criteria(check(program=kit / "assay", cwd=kit))["p.made"]["score"] == 0
    kit = kit_with(GENERATED.replace("generated", "generated, visibility: hidden"), "hidden")
    assert check(program=kit / "assay", cwd=kit)["score"] == 4
    assert not [name for name, content in contents(kit / ".assay/assignment").items()
                if b"777" in content and name.endswith(".yaml") or b"777".hex().encode() + b"3" in content]


@pytest.mark.parametrize("options, more, said", [
    ("{input: 9..1}", reference(SUM), "in the line '9..1': '9..1' has no values"),
    ("{input: 1..9}", {}, "generated input is compared with the reference"),
    ("true", reference(SUM), "generated")])
def test_a_faulty_format_is_refused(tmp_path, options, more, said):
    assignment = program_assignment(tmp_path, ADD, options, GENERATED, more)
    assert said in assay("check", write(tmp_path / "work", c(SUM)), "--rubric", assignment, status=2).stderr
