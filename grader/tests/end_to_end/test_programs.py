"""Whole programs: stored cases, generated input, judges and Kattis packages."""

import json
import shutil

import pytest

from support import ROOT, assay, check, contents, criteria, edit, grade_all, grades, run, write
from test_sandbox import LAYERS, require

EXAMPLE = ROOT / "examples/program"
SPREAD = (EXAMPLE / "reference/spread.c").read_text()
SAMPLES = EXAMPLE / "testcases/spread/samples"
C_HEAD = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
READ = 'int a, b; scanf("%d %d", &a, &b);'
SUM = READ + 'printf("%d\\n", a + b);'


def c(body, before=""):
    return {"p.c": f"{C_HEAD}{before}\nint main(int argc, char** argv) {{\n{body}\n}}\n"}


def cpp(body, before=""):
    return {"p.cpp": f"#include <iostream>\nusing namespace std;\n{before}\nint main() {{\n{body}\n}}\n"}


def java(body):
    return {"P.java": "import java.io.*;\nimport java.util.*;\npublic class P {\n"
                      f"public static void main(String[] args) throws Exception {{\n{body}\n}}}}\n"}


def program_assignment(folder, cases, options="true", rules="- {id: all, points: 4, checks: 'cases/*'}", more=None):
    return write(folder / "hw", {
        "rubric.yaml": "format: 1\nlimits: {step_floor: 20000000}\nproblems:\n- id: p\n"
                       f"  files: ['*.c', '*.cpp', '*.java']\n  program: {options}\n  criteria:\n  {rules}\n",
        **{f"testcases/p/cases/{name}": text for name, text in cases.items()}, **(more or {})})


def scores(found):
    return {name: sum(each["score"] for each in own.values()) for name, own in found.items()}


def text_of(value):
    return json.dumps(value, ensure_ascii=False)


@pytest.mark.slow
def test_the_example_is_sound():
    assert "The assignment is sound." in assay("verify", "--rubric", EXAMPLE, status=0).stdout


@pytest.mark.slow
@pytest.mark.parametrize("layer", LAYERS)
def test_each_layer_runs_programs_and_keeps_the_answers_from_them(open_folder, layer):
    require(layer)
    work = write(open_folder / "work", {"spread.c": SPREAD})
    assert check(work, "--rubric", EXAMPLE, "--sandbox", layer)["score"] == 10
    assignment = program_assignment(open_folder, {"1.in": "2 3\n", "1.ans": "5\n", "1.written/log.txt": "done\n"})
    log = 'fputs("done\\n", fopen("log.txt", "w"));'
    peek = f'FILE* f = fopen("{assignment}/testcases/p/cases/1.ans", "r"); if (f) putchar(fgetc(f));'
    found = grade_all(assignment, {
        "right": c(SUM + log), "peeks": c(peek + log),
        "java": java('System.out.println(5); try (Writer w = new FileWriter("log.txt")) { w.write("done"); }')},
        "--sandbox", layer)
    assert scores(found) == {"right": 4, "java": 4, "peeks": 0}


def test_a_kit_has_the_visible_cases_only(tmp_path):
    kit = tmp_path / "kit"
    assay("handout", kit, "--rubric", EXAMPLE, status=0)
    files = contents(kit)
    assert sorted(name.rsplit("/", 1)[1] for name in files if name.endswith(".in")) == ["one.in", "three.in"]
    hidden = (EXAMPLE / "testcases/spread/cases/edges/widest.in").read_bytes().splitlines()[1]
    assert not [name for name, content in files.items() if hidden in content or b"widest.in" in content]
    options = {"program": kit / "assay", "cwd": kit}
    assert check(**options)["score"] == 0
    write(kit, {"spread.c": SPREAD})
    assert check(**options)["score"] == 7
    shutil.copy(SAMPLES / "max_from_zero.c", kit / "spread.c")
    assert criteria(check(**options))["spread.random"]["counterexample"] == "printf '1\\n-1\\n' | ./spread"


def test_a_kit_is_refused_if_the_template_has_a_hidden_case(tmp_path):
    assignment = shutil.copytree(EXAMPLE, tmp_path / "hw")
    shutil.copy(assignment / "testcases/spread/cases/edges/widest.in", assignment / "student_template/try.txt")
    said = assay("handout", tmp_path / "kit", "--rubric", assignment, status=2).stderr
    assert "try.txt is a copy of the hidden" in said


def test_generated_input_shrinks_and_its_command_repeats_the_failure(tmp_path):
    work = write(tmp_path, {"spread.c": SPREAD.replace("if (value > max)", "if (index == 0)")})
    command = criteria(check(work, "--rubric", EXAMPLE))["spread.random"]["counterexample"]
    assert command in ("printf '2\\n0 1\\n' | ./spread", "printf '2\\n-1 0\\n' | ./spread")
    run(["gcc", "spread.c", "-o", "spread"], 0, cwd=work)
    assert run(["sh", "-c", command], 0, cwd=work).stdout.endswith("spread: 0\n")


COUNTDOWN_CHECKS = r"""#include "assay/check.hpp"
#include "binding.hpp"
using namespace assay;
static Cost costOf(int n) { return measure([&] { student::p({.input = program_input::line(n)}); }); }
TEST(P, Recursion) { EXPECT_TRUE(recursionGrows(costOf(2), costOf(30), {.depth = 20})); }
TEST(P, Output) {
    expectLines(student::p({.input = "2"}).out, "2 1");
    const auto run = student::p({.args = {"name"}, .input = "3", .files = {{"name", "Z"}}});
    expectLines(run.out, "3 2 1");
    expectEqual(run.err, std::string("Z"));
    expectEqual(run.status, 1);
}
"""


def test_checks_measure_a_run_and_see_all_that_it_does(tmp_path):
    down = 'void down(int n) { if (n > 0) { printf("%d ", n); down(n - 1); } }'
    body = 'int n; scanf("%d", &n); down(n); if (argc > 1) fputc(fgetc(fopen(argv[1], "r")), stderr); return argc - 1;'
    assignment = program_assignment(
        tmp_path, {}, "{layout_only: 50%}",
        "- {id: method, points: 1, checks: P.Recursion}\n  - {id: output, points: 4, checks: P.Output}",
        {"reference/p.c": c(body, down)["p.c"], "testcases/p/checks.cpp": COUNTDOWN_CHECKS,
         "testcases/p/binding.hpp": '#pragma once\n#include "assay/bind.hpp"\nASSAY_BIND_PROGRAM(p);\n'})
    spaced = down.replace("%d ", "%d  ")
    assert scores(grade_all(assignment, {
        "right": c(body, down), "loop": c(body, 'void down(int n) { while (n > 0) printf("%d ", n--); }'),
        "spaces": c(body, spaced), "spaces-and-status": c(body.replace("argc - 1", "0"), spaced)})) == {
            "right": 5, "loop": 4, "spaces": 3, "spaces-and-status": 1}


def test_debug_builds_the_failing_run(tmp_path):
    work = write(tmp_path / "work", {"spread.c": (SAMPLES / "overflow.c").read_text()})
    assert "gdb" in assay("debug", "spread.edges", work, "--rubric", EXAMPLE, cwd=tmp_path, status=0).stdout
    said = run(["sh", "-c", "./failing_run < failing_run.in"], cwd=tmp_path / "debug").stderr
    assert "signed integer overflow" in said


def test_programs_as_students_write_them_are_right(tmp_path):
    assignment = program_assignment(tmp_path, {
        "1.in": "2 3\r\n", "1.ans": "5\r\n", "2.in": "\ufeff-1 1", "2.out": "0\r",
        "3.in": "4 4\r\n".encode("utf-16"), "3.ans": "8\r\n".encode("utf-16")})
    students = {
        "exits": c(SUM + "exit(0);"),
        "status": c(SUM + "return 1;"),
        "pauses": c('system("cls");' + SUM + 'system("PAUSE"); getchar(); getchar();'),
        "no-newline": c(READ + 'printf("%d", a + b);'),
        "closes": c(SUM + "fclose(stdin); fclose(stdout);"),
        "leaks": c("char* line = malloc(99); fgets(line, 99, stdin); int a = strtol(line, &line, 10);"
                   'printf("%d\\r\\n", a + atoi(line));'),
        "global": c(READ + 'printf("%d\\n", read(a) + b + runs++);', "int runs; int read(int x) { return x; }"),
        "void-main": {"p.c": "void main() {" + SUM + "}"},
        "destructor": cpp("cin >> s.a >> s.b;", "struct S { int a, b; ~S() { cout << a + b; } } s;"),
        "unsynced": cpp("ios::sync_with_stdio(false); cin.tie(0); int a, b; cin >> a >> b; cout << a + b; exit(0);"),
        "two-files": {**c(READ + 'printf("%d", add(a, b));', "int add(int, int);"),
                      "add.c": "int add(int a, int b) { return a + b; }"},
        "searches": c("for (volatile int i = 0; i < 12000000; i++) {}" + SUM),
        "old-attempt": {**c(SUM), "a.c": "int main() { return 0; }"},
        "helper-with-main": {
            "Sum.java": "public class Sum { public static void main(String[] args) { Adder.run(); } }",
            "Adder.java": "class Adder { static java.util.Scanner in = new java.util.Scanner(System.in);"
                          "static void run() { System.out.print(in.nextInt() + in.nextInt()); }"
                          "public static void main(String[] args) {} }"},
        "java-fresh": java('if (System.setProperty("seen", "") != null) return; Scanner in = new Scanner(System.in);'
                           "System.out.print(in.nextInt() + in.nextInt());"),
        "java": java("Scanner in = new Scanner(System.in); System.out.print(in.nextInt() + in.nextInt());"
                     "in.close(); System.exit(0);"),
        "java-fast": java("Scanner in = new Scanner(new FileInputStream(FileDescriptor.in));"
                          "PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out));"
                          "out.println(in.nextInt() + in.nextInt()); out.close();")}
    found = grade_all(assignment, students)
    assert {name: own["all"].get("message") for name, own in found.items() if own["all"]["score"] != 4} == {}


def test_each_failure_is_explained(tmp_path):
    assignment = program_assignment(
        tmp_path, {"a.in": "1000 2000\n", "a.ans": "sum 3000\n", "b.in": "2 3\n", "b.ans": "sum 5\n"},
        "{layout_only: 25%}")
    right = 'printf("sum %d\\n", a + b);'
    students = {
        "wrong": (c(READ + 'printf("sum %d", a - b);'), 0, 'line 1: expected "sum 5", got "sum -1"'),
        "spaces": (c(READ + 'printf("sum  %d", a + b);'), 1, "differs only in white space"),
        "spaces-and-wrong": (c(READ + 'printf("sum  %d", a > 9 ? 0 : a + b);'), 0, 'got "sum  0"'),
        "prompts": (c('printf("Enter two numbers: ");' + READ + right), 3.6, '"Enter two numbers:", a prompt'),
        "reads-more": (c(READ + 'scanf("%d", &a); a = 0;' + right), 0, 'got "sum 3"'),
        "waits": (c('int a = 1; while (a != 0) scanf("%d", &a);'), 0, "more input than there is"),
        "cin-waits": (cpp("int a = 1; while (a != -1) cin >> a;"), 0, "more input than there is"),
        "java-waits": (java("Scanner in = new Scanner(System.in); for (int i = 0; i < 3; i++) in.nextInt();"), 0,
                       "more input than there is"),
        "floods": (c('for (int i = 0; i < 9000000; i++) puts("again");'), 0, "printed far too much"),
        "crashes": (c(READ + right + "fflush(stdout);\nint* p = 0; *p = 1;"), 2, "null pointer"),
        "crashes-first": (c(READ + "int* p = 0; *p = 1;" + right), 0, "null pointer"),
        "unset": (c('int a, b, sum; scanf("%d %d", &a, &b); sum += a + b; printf("sum %d", sum);'), 2, "expected"),
        "spawns": (c(READ + right + 'system("true");'), 0, "process"),
        "no-main": ({"p.c": "int f(void) { return 1; }"}, 0, "main")}
    found = grade_all(assignment, {name: files for name, (files, _, _) in students.items()})
    assert {name: (own["all"]["score"], own["all"]["message"]) for name, own in found.items()
            if own["all"]["score"] != students[name][1] or students[name][2] not in own["all"]["message"]} == {}
    assert found["wrong"]["all"]["counterexample"] == "printf '2 3\\n' | ./p"
    assert "more input than there is" in text_of(found["reads-more"]["all"]["clues"])
    assert "sum··5" in text_of(found["spaces"])
    assert found["crashes"]["all"]["location"]["line"] == 7


def test_arguments_files_errors_and_status_are_judged(tmp_path):
    assignment = program_assignment(tmp_path, {
        "1.in": "", "1.args": "'two words' in.txt\r\n", "1.files/in.txt": "x\r\n", "1.ans": "two words\n",
        "1.err": "warning\n", "1.status": "3\n", "1.written/out.txt": "x\n"})
    body = ('puts(argv[1]); fputs("warning", stderr);'
            'fputc(fgetc(fopen(argv[2], "r")), fopen("out.txt", "w")); return 3;')
    found = grade_all(assignment, {
        "right": c(body), "status": c(body.replace("return 3", "exit(4)")),
        "errors": c(body.replace("warning", "oops")), "file": c(body.replace("out.txt", "other.txt"))})
    assert {name: own["all"].get("message") for name, own in found.items()} == {
        "right": "", "status": "ended with exit status 4; expected 3",
        "errors": 'on standard error, line 1: expected "warning", got "oops"',
        "file": "did not write the file out.txt"}


CASE_LIST = """\
- {name: exact, input: 2 3, output: sum 5}
- {name: part, input: 2 4, args: "'a b'", contains: ["6"], matches: '^sum \\d$', error: {contains: a b}, status: 2}
- {name: secret, input: 123456 1, output: sum 123457}
"""


def test_cases_share_a_yaml_file_and_a_kit_has_its_visible_ones(tmp_path):
    assignment = program_assignment(
        tmp_path, {"list.yaml": CASE_LIST},
        rules="- {id: all, points: 2, checks: [cases/list/exact, cases/list/part], scoring: proportional}\n"
              "  - {id: hidden, points: 1, checks: cases/list/secret, visibility: hidden}",
        more={"student_template/p.c": "int main() {}"})
    body = READ + 'printf("sum %d\\n", a + b); if (argc > 1) fputs(argv[1], stderr); return argc;'
    found = grade_all(assignment, {"right": c(body), "quiet": c(body.replace("argv[1]", '""'))})
    assert scores(found) == {"right": 3, "quiet": 2}
    assert found["quiet"]["all"]["message"] == 'on standard error, the output does not contain "a b"'
    kit = tmp_path / "kit"
    assay("handout", kit, "--rubric", assignment, status=0)
    assert b"123456" not in (kit / ".assay/assignment/testcases/p/cases/list.yaml").read_bytes()
    write(kit, c(body))
    assert check(program=kit / "assay", cwd=kit)["score"] == 2
    write(assignment, {"student_template/try.yaml": CASE_LIST})
    assert "copy of the hidden" in assay("handout", tmp_path / "other", "--rubric", assignment, status=2).stderr


@pytest.mark.slow
def test_megabytes_of_output_are_compared_with_the_references(tmp_path):
    body = 'int n; while (scanf("%d", &n) == 1) printf("%d %d\\n", n, n);'
    assignment = program_assignment(tmp_path, {"big.in": "".join(f"{n}\n" for n in range(250_000))},
                                    more={"reference/p.c": c(body)["p.c"]})
    found = grade_all(assignment, {
        "right": c(body), "last": c(body.replace("n, n", "n, n % 249999")),
        "java": java("BufferedReader in = new BufferedReader(new InputStreamReader(System.in));"
                     'for (String n; (n = in.readLine()) != null;) System.out.println(n + " " + n);')})
    assert scores(found) == {"right": 4, "java": 4, "last": 0}
    assert found["last"]["all"]["message"] == 'line 250000: expected "249999 249999", got "249999 0"'
    assert found["last"]["all"]["counterexample"] == "./p < testcases/p/cases/big.in"


def test_a_hidden_case_cannot_be_echoed(tmp_path):
    assignment = program_assignment(
        tmp_path, {"a.in": "secret-input\n", "a.ans": "secret-answer\n", "b.in": "open\n", "b.ans": "7\n"},
        rules="- {id: hidden, points: 1, checks: cases/a, visibility: hidden}\n"
              "  - {id: open, points: 1, checks: cases/b}")
    students = {
        "file": c('char s[99] = "", old[99] = ""; scanf("%s", s); FILE* f = fopen("kept", "a+"); fgets(old, 99, f);'
                  'fputs(s, f); printf("%s %s", old, s); fputs(s, stderr);'),
        "property": java('String s = new Scanner(System.in).next();'
                         'System.out.println(System.setProperty("kept", s) + " " + s);')}
    for name, files in students.items():
        result = tmp_path / f"{name}.json"
        result.write_text(assay("check", write(tmp_path / name, files), "--rubric", assignment,
                                "--format", "gradescope").stdout)
        shown = [test for test in json.loads(result.read_text())["tests"] if test["visibility"] == "visible"]
        assert "open" in text_of(shown) and "secret" not in text_of(shown)
    grade_all(assignment, students)
    feedback = contents(tmp_path / "out/feedback")
    assert feedback and not [name for name, content in feedback.items() if b"secret" in content]


@pytest.mark.parametrize("cases, options, said", [
    ({"1.in": "", "1.ans": "", "2.ans": ""}, "true", "cases/2.ans: this case has no input file"),
    ({"1.in": "", "1.ans": "", "1.out": ""}, "true", "cases/1.out: this case has two answer files"),
    ({"1.in": "", "1.ans": "", "1.args": "'open"}, "true", "cases/1.args: a quote is not closed"),
    ({"1.in": ""}, "true", "cases/1.in: this case has no answer file"),
    ({"a.yaml": "- {name: x, matches: '('}"}, "true", "is not a regular expression"),
    ({"a.yaml": "- {name: x, output: 1}\n- {name: x, output: 2}"}, "true", "two cases are named 'x'"),
    ({"a.yaml": "x: 1"}, "true", "is a list of them"),
    ({"1.run": " ", "1.ans": ""}, "true", "cases/1.run: this must hold a command line"),
    ({"1.in": "", "1.ANS": ""}, "true", "cases/1.ANS: "),
    ({"1.in": "", "1.ans.txt": ""}, "true", "cases/1.ans.txt: "),
    ({"1.in": "", "1.ans": ""}, "{cases: data}", "programs can read all of data/"),
    ({"1.in": "", "1.ans": ""}, "{judge: absent.cpp}", "absent.cpp is not a C++ source"),
    ({"1.in": "", "1.ans": ""}, "{tolerance: -1}", "a tolerance is a number of 0 or more")])
def test_a_faulty_case_is_named(tmp_path, cases, options, said):
    assignment = program_assignment(tmp_path, cases, options)
    assert said in assay("check", write(tmp_path / "work", c("")), "--rubric", assignment, status=2).stderr


# Accepts any two numbers that add up to the input, and fails by itself on a 13.
JUDGE = C_HEAD + """int main(int argc, char** argv) {
    int n, a, b;
    char path[4096];
    fscanf(fopen(argv[1], "r"), "%d", &n);
    if (scanf("%d %d", &a, &b) != 2) return 43;
    if (a == 13) return 1;
    sprintf(path, "%steammessage.txt", argv[3]);
    fprintf(fopen(path, "w"), "%s is %d", argv[4], a + b);
    return a + b == n ? 42 : 43;
}
"""


def test_a_judge_decides_and_its_own_failure_is_no_mark(tmp_path):
    assignment = program_assignment(tmp_path, {"1.in": "9\n", "1.ans": "4 5\n"},
                                    "{judge: judge.c, judge_flags: [total]}", more={"testcases/p/judge.c": JUDGE})

    def checked(output, **options):
        return criteria(check(write(tmp_path / "work", c(f'puts("{output}");')), **options))["p.all"]

    assert checked("1 8", cwd=assignment)["score"] == 4
    assert checked("1 7", cwd=assignment)["message"] == "total is 8"
    assert checked("13 0", cwd=assignment)["status"] == "error"
    assay("handout", tmp_path / "kit", "--rubric", assignment, status=0)
    (tmp_path / "kit/.assay/assignment/prepared/p.judge").chmod(0o644)  # As a zip leaves it.
    assert checked("2 7", program=tmp_path / "kit/assay", cwd=tmp_path / "kit")["score"] == 4


def kattis_package(folder, problem="", more=None):
    return write(folder / "add", {
        "problem.yaml": "name: Add\n" + problem,
        "data/sample/1.in": "1 2\n", "data/sample/1.ans": "3\n",
        "data/secret/small/1.in": "2 2\n", "data/secret/small/1.ans": "4\n",
        "data/secret/large/1.in": "500 500\n", "data/secret/large/1.ans": "1000\n",
        "submissions/accepted/add.c": c(SUM)["p.c"], **(more or {})})


def imported(package):
    assay("import", package, "-o", package.parent / "hw", status=0)
    return package.parent / "hw"


@pytest.mark.slow
def test_a_kattis_package_keeps_its_flags_and_verdicts(tmp_path):
    assignment = imported(kattis_package(tmp_path, "validator_flags: float_absolute_tolerance 0.01\n", {
        "submissions/accepted/near.c": c(READ + 'printf("  %f", a + b + 0.001);')["p.c"],
        "submissions/accepted/P.java": java(
            "new Thread(null, () -> { Scanner in = new Scanner(System.in);"
            'System.out.println(in.nextInt() + in.nextInt()); }, "large", 1 << 26).start();')["P.java"],
        "submissions/accepted/add.py": "print(sum(map(int, input().split())))\n",
        "submissions/wrong_answer/far.c": c(READ + 'printf("%f", a + b + 0.1);')["p.c"],
        "submissions/wrong_answer/overflow.c": c(READ + 'printf("%d", a + b + 2147483647);')["p.c"],
        "submissions/run_time_error/status.c": c(SUM + "return 1;")["p.c"]}))
    assert "The assignment is sound." in assay("verify", "--rubric", assignment, status=0).stdout
    found = grade_all(assignment, {"right": c(SUM), "small": c(READ + 'printf("%d", (a + b) % 100);'),
                                   "sample": c(READ + 'printf("%d", a * 2);')})
    assert scores(found) == {"right": 100, "small": 50, "sample": 0}
    edit(assignment / "testcases/add/samples/wrong_answer-far_c/far.c", "0.1", "0.0")
    assert "declares wrong_answer, but gets accepted" in assay("verify", "--rubric", assignment, status=1).stdout


def test_a_kattis_package_keeps_its_scores_and_validator(tmp_path):
    assignment = imported(kattis_package(tmp_path, "type: scoring\nvalidation: custom\nvalidator_flags: total\n", {
        "output_validators/split/judge.c": JUDGE,
        "submissions/accepted/add.c": c(READ + 'printf("%d 0", a);')["p.c"],
        "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample\n",
        "data/secret/small/testdata.yaml": "accept_score: 30\ngrader_flags: min\n",
        "data/secret/large/testdata.yaml": "accept_score: 70\ngrader_flags: min\n"}))
    found = grade_all(assignment, {"right": c(READ + 'printf("1 %d", a - 1);'), "small": c('puts("1 1");')})
    assert scores(found) == {"right": 100, "small": 30}
    assert grades(tmp_path / "out")["small"]["total"] == "30"


@pytest.mark.parametrize("problem, said", [
    ("type: interactive\n", "this problem is interactive"),
    ("validation: custom interactive\n", "this problem is interactive"),
    ("validator_flags: float_tolerance\n", "needs a number after it"),
    ("validation: custom\n", "there is no validator in C++")])
def test_a_package_that_cannot_be_graded_is_refused(tmp_path, problem, said):
    assert said in assay("import", kattis_package(tmp_path, problem), "-o", tmp_path / "hw", status=2).stderr
    assert not (tmp_path / "hw").exists()
