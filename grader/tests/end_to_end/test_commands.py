"""The course's own build, commands and programs."""

import json
import os
import shlex
import shutil
import subprocess
import zipfile

import pytest

from support import (IS_ROOT, ROOT, assay, check, command, contents, edit, flag_kinds, grade_all, grades,
                     own_criteria, result_of, run, wait_until, write)

STATS = (ROOT / "examples/python/reference/stats.py").read_text()
PYTEST = "{run: python3 -m pytest --junitxml=r.xml, with: [test_p.py], results: r.xml}"
UNIT = "{id: unit, points: 3, checks: 'commands/unit/*', scoring: proportional}"
THREE_TESTS = "from p import f\n" + "".join(f"def test_{n}():\n    assert f({n}) == {2 * n}\n" for n in (1, 2, 3))
DOUBLES = "def f(n):\n    return 2 * n\n"


@pytest.fixture
def stats(tmp_path):
    return shutil.copytree(ROOT / "examples/python", tmp_path / "hw")


def one_problem(folder, keys, criteria, files, top=""):
    return write(folder / "hw", {
        "rubric.yaml": f"format: 1\n{top}\nproblems:\n- {{id: p, {keys}, criteria: [{criteria}]}}\n", **files})


def doubling(folder, files="[p.py]", top=""):
    return one_problem(folder, f"files: {files}, commands: {{unit: {PYTEST}}}", UNIT,
                       {"reference/p.py": DOUBLES, "testcases/p/test_p.py": THREE_TESTS}, top)


def answer(assignment, files, *arguments, **options):
    shutil.rmtree(assignment.parent / "work", ignore_errors=True)
    return check(write(assignment.parent / "work", files), *arguments, cwd=assignment, **options)


def scores(marks):
    return {name: sum(each["score"] for each in criteria.values()) for name, criteria in marks.items()}


def test_a_failed_test_a_traceback_and_a_finding_are_on_the_students_line(stats):
    code = STATS.replace("import sys", "import sys, os").replace("return ordered[middle]\n", "return ordered[9]\n")
    edit(stats / "rubric.yaml", ", requires: functions", "")
    write(stats, {"testcases/stats/cases/odd.in": "1 2 3\n"})
    marks = own_criteria(answer(stats, {"stats.py": code}))
    assert {name: marks[name]["location"]["line"] for name in ("functions", "program", "style")} == {
        "functions": 21, "program": 21, "style": 3}
    assert marks["functions"]["score"] == 3
    assert "IndexError" in marks["functions"]["message"] and "IndexError" in marks["program"]["message"]
    assay("grade", write(stats.parent / "class/one", {"stats.py": code}).parent, "-o", stats.parent / "out", cwd=stats)
    assert "multiple imports on one line" in (stats.parent / "out/feedback/one.html").read_text()


def test_an_answer_cannot_pass_tests_that_it_steers_skips_or_ends(tmp_path):
    wrong = "def f(n):\n    return 0\n"
    passes_all = ("import pytest\n@pytest.hookimpl(tryfirst=True)\n"
                  "def pytest_pyfunc_call(pyfuncitem):\n    return True\n")
    marks = grade_all(doubling(tmp_path, "['*.py']"), {
        "right": {"p.py": DOUBLES},
        "conftest": {"p.py": wrong, "conftest.py": passes_all},
        "own-tests": {"p.py": wrong, "test_p.py": THREE_TESTS.replace("assert", "")},
        "skips": {"p.py": "import pytest\ndef f(n):\n    pytest.skip()\n"},
        "exits": {"p.py": "import os\nos._exit(0)\n"},
        "no-syntax": {"p.py": "def f(n)\n"}})
    assert scores(marks) == {"right": 3, "conftest": 0, "own-tests": 0, "skips": 0, "exits": 0, "no-syntax": 0}
    assert flag_kinds(tmp_path / "out", "exits") == ["unreported-tests"]
    assert flag_kinds(tmp_path / "out", "no-syntax") == []


@pytest.mark.slow
def test_an_endless_loop_costs_only_its_own_test(tmp_path):
    assignment = doubling(tmp_path, top="limits: {cpu_seconds: 1}")
    write(assignment, {"reference/p.py": DOUBLES + "FIRST = [0]\n", "testcases/p/test_p.py": (
        "import p, pytest\n@pytest.mark.parametrize('n', p.FIRST)\n"
        "def test_first(n):\n    assert p.f(n) == 2 * n\n"
        "@pytest.fixture\ndef four():\n    return p.f(2)\n"
        "def test_four(four):\n    assert four == 4\n"
        "def test_last():\n    assert p.f(3) == 6\n")})
    loops = "def f(n):\n    while n == %d:\n        pass\n    return 2 * n\nFIRST = %s\n"
    marks = grade_all(assignment, {"in-fixture": {"p.py": loops % (2, [0])}, "own-case": {"p.py": loops % (9, [0, 9])},
                                   "renamed-case": {"p.py": loops % (3, [5])}})
    for student, test in {"in-fixture": "test_p.test_four", "own-case": "test_p.test_first[0]",
                          "renamed-case": "test_p.test_last"}.items():
        unit = marks[student]["unit"]
        assert (unit["score"], unit["kind"], unit["counterexample"]) == (2, "time-limit", test)
        assert unit["location"]["line"] in (2, 3)
        assert flag_kinds(tmp_path / "out", student) == []


@pytest.mark.slow
def test_verify_names_a_file_that_a_test_looks_for_in_vain(tmp_path):
    assignment = doubling(tmp_path)
    write(assignment, {"student_template/p.py": "", "testcases/p/test_p.py": THREE_TESTS + (
        "def test_table():\n    try:\n        rows = open('data/table.txt').read().split()\n"
        "    except OSError:\n        rows = []\n    assert all(f(int(row)) > 0 for row in rows)\n")})
    assert "looks for data/table.txt, which is not there" in assay("verify", cwd=assignment, status=1).stdout
    write(assignment, {"testcases/p/data/table.txt": "4\n"})
    assert "✓ the reference finds every file" in assay("verify", cwd=assignment).stdout


def test_each_command_has_a_fresh_project_and_only_its_own_files(tmp_path):
    commands = ("{first: {run: 'test -f mine && echo x > left && rm p.sh', with: [mine]}, "
                "second: 'test ! -e left && test ! -e mine && test ! -e secret && test -f p.sh', "
                "hidden: {run: 'cat secret; bash p.sh', with: [secret]}}")
    assignment = one_problem(
        tmp_path, f"files: [p.sh], commands: {commands}",
        "{id: a, points: 1, checks: [commands/first, commands/second]}, "
        "{id: b, points: 1, checks: commands/hidden, visibility: hidden}",
        {"testcases/p/mine": "", "testcases/p/secret": "the-hidden-words\n", "reference/p.sh": "true\n"})
    assert scores(grade_all(assignment, {"one": {"p.sh": "false\n"}})) == {"one": 1}
    assert [name for name, content in contents(tmp_path / "out/feedback").items() if b"hidden-words" in content] == []


@pytest.mark.parametrize("keys, said", [
    ("commands: {c: no-such-linter p.py}", "no-such-linter"),
    ("build: no-such-make, commands: {c: 'true'}", "no-such-make"),
    ("commands: {c: python3 -m no_such_tool p.py}", "no_such_tool")])
def test_a_missing_tool_is_the_graders_error(tmp_path, keys, said):
    assignment = one_problem(tmp_path, f"files: [p.py], {keys}", "{id: c, points: 1, checks: commands/c}",
                             {"reference/p.py": ""})
    write(tmp_path / "class/one", {"p.py": DOUBLES})
    done = assay("grade", tmp_path / "class", "-o", tmp_path / "out", cwd=assignment, status=3)
    assert said in done.stdout + done.stderr
    assert not (tmp_path / "out/grades.csv").exists() or grades(tmp_path / "out")["one"]["total"] == ""


def test_a_changed_tool_is_run_again(open_folder):
    assignment = one_problem(open_folder, "files: [p.py], commands: {c: house-style p.py}",
                             "{id: c, points: 1, checks: commands/c}", {"reference/p.py": ""})
    tool = open_folder / "tools/bin/house-style"
    environment = dict(os.environ, PATH=f"{tool.parent}:{os.environ['PATH']}")
    for rule, score in [("true", 1), ("! grep def $1", 0)]:
        write(tool.parent, {tool.name: f"#!/bin/sh\n{rule}\n"})
        tool.chmod(0o755)
        assert answer(assignment, {"p.py": DOUBLES}, env=environment)["score"] == score


def test_errors_of_the_courses_build_are_shown_as_a_compilers(tmp_path):
    assignment = shutil.copytree(ROOT / "examples/shell", tmp_path / "hw")
    files = {path.name: path.read_text() for path in (assignment / "reference").iterdir()}
    problem = answer(assignment, {**files, "shell.c": "int main(void) {\n    return nothing;\n}\n"})["problems"][0]
    assert "does not build with `make`" in problem["obstacle"]
    assert problem["diagnostics"][0]["location"] == {"file": "shell.c", "line": 2}


def test_a_python_program_has_prompts_and_generated_input_that_shrinks(tmp_path):
    right = 'n = int(input("How many? "))\nprint(max(map(int, input("Which? ").split())))\n'
    assignment = one_problem(
        tmp_path, 'files: [p.py], program: {input: "n=1..8\\n-50..50 x n\\n", input_count: 20}',
        "{id: cases, points: 10, checks: 'cases/*'}, {id: generated, points: 10, checks: generated}",
        {"reference/p.py": right, "testcases/p/cases/1.in": "2\n4 9\n", "testcases/p/cases/2.in": "1\n5\n"})
    marks = grade_all(assignment, {"right": {"p.py": right}, "silent": {"p.py": right.replace('"Which? "', "")},
                                   "from-zero": {"p.py": right.replace("max(", "max(0, *")}})
    assert scores(marks) == {"right": 20, "silent": 18, "from-zero": 10}
    assert r"1\n-1\n" in marks["from-zero"]["generated"]["counterexample"]


def test_no_leaks_is_refused_where_no_leak_could_be_seen(tmp_path):
    assignment = one_problem(tmp_path, "files: [p.c], build: make p, program: {run: ./p}",
                             "{id: a, points: 1, checks: 'cases/*', no_leaks: true}",
                             {"testcases/p/cases/1.in": "", "testcases/p/cases/1.ans": ""})
    assert "valgrind" in assay("check", ".", cwd=assignment, status=2).stderr


@pytest.mark.parametrize("name, code, line", [
    ("p.py", "def f():\n    return 0\n\n\ndef g(n):\n    n += 1\n    n *= 2\n    return n\n\n\nf()\n", "python3 p.py"),
    ("p.c", "int f(void) { return 0; }\n\n\n\nint g(int n) {\nn++;\nn *= 2;\nreturn n; }\nint main() { return f(); }",
     "make p && ./p")])
def test_verify_sees_that_commands_miss_the_task(tmp_path, name, code, line):
    commands = f"{{c: {line}, short: test $(wc -c < {name}) -lt 200}}"
    assignment = one_problem(tmp_path, f"files: [{name}], commands: {commands}",
                             "{id: c, points: 1, checks: 'commands/*'}", {f"reference/{name}": code})
    said = assay("verify", cwd=assignment, status=1).stdout
    assert f"reference/{name}: no check runs the code on lines 6-8" in said and "the checks run only" in said


@pytest.mark.slow
def test_a_python_reference_is_mutated(tmp_path):
    assignment = doubling(tmp_path)
    write(assignment, {"reference/p.py": "def f(n):\n    return 2 * n if n > 0 else 0\n"})
    said = assay("verify", "--mutants", cwd=assignment, status=1).stdout
    assert "+return 2 * n if n >= 0 else 0" in said and "+return 3 * n" not in said and "3 caught" in said


def test_debug_repeats_a_failed_command(tmp_path):
    assignment = doubling(tmp_path)
    write(assignment / "work", {"p.py": "def f(n):\n    return 2\n"})
    line = assay("debug", "p.unit", "work", cwd=assignment, status=0).stdout
    assert "2 failed, 1 passed" in run(shlex.split(line), 1, cwd=assignment).stdout


@pytest.mark.slow
def test_a_kit_runs_the_visible_commands_and_watches(stats, tmp_path):
    kit = tmp_path / "kit"
    assay("handout", kit, cwd=stats, status=0)
    assert [name for name, content in contents(kit).items()
            if b"several_modes" in content or b"key=numbers.count" in content] == []
    log = tmp_path / "log"
    with open(log, "w") as out, subprocess.Popen(command("check", "--watch", program=kit / "assay"), cwd=kit,
                                                 stdout=out) as watcher:
        try:
            wait_until(lambda: " 0 / 8" in log.read_text() or watcher.poll() is not None, "the first report")
            assert watcher.poll() is None
            write(tmp_path, {"saved": STATS}).joinpath("saved").rename(kit / "stats.py")
            wait_until(lambda: " 8 / 8" in log.read_text(), "the second report")
        finally:
            watcher.terminate()


@pytest.mark.slow
@pytest.mark.skipif(not IS_ROOT, reason="Gradescope runs as root")
def test_the_gradescope_autograder_installs_and_runs_the_courses_tools(stats, tmp_path, open_folder):
    assay("export", "gradescope", "-o", tmp_path / "upload.zip", cwd=stats, status=0)
    with zipfile.ZipFile(tmp_path / "upload.zip") as upload:
        upload.extractall(open_folder / "source")
    assert "python3-pytest flake8" in (open_folder / "source/setup.sh").read_text()
    shutil.copy(open_folder / "source/run_autograder", open_folder)
    run(["sh", "source/setup.sh"], 0, cwd=open_folder)
    write(open_folder, {"submission/stats.py": (stats / "testcases/stats/samples/sorts_in_place.py").read_text(),
                        "submission_metadata.json": "{}"})
    run(["sh", "run_autograder"], 0, cwd=open_folder)
    results = (open_folder / "results/results.json").read_text()
    assert json.loads(results)["score"] == 7 and "leaves_its_list_alone" not in results


def test_a_module_that_only_the_student_imports_is_flagged(tmp_path):
    assert scores(grade_all(doubling(tmp_path), {"one": {"p.py": "import no_such_module\n" + DOUBLES}})) == {"one": 0}
    assert "no_such_module" in json.dumps(result_of(tmp_path / "out", "one")["problems"][0]["flags"])


@pytest.mark.slow
def test_printed_verdicts_stand_beside_values_complaints_and_a_hang(tmp_path):
    test = """#include <stdio.h>
        double half(int n);
        int main(void) {
            for (int n = 1; n <= 3; n++) {
                printf("half of %c: ", 'a' + n), fflush(stdout);
                const double got = half(n), off = got - n / 2.0;
                printf("%f %s\\n", got, off * off < 0.01 ? "PASS" : "FAIL");
            } }\n"""
    half = "#include <stdio.h>\n#include <unistd.h>\ndouble half(int n) {{ {} return n / 2.0 + {}; }}\n".format
    write(tmp_path / "course", {"half.c": half("", 0), "tests/test_half.c": test})
    assay("import", tmp_path / "course", "-o", tmp_path / "hw", status=0)
    found = scores(grade_all(tmp_path / "hw", {
        "close": {"half.c": half("", 0.01)}, "chatty": {"half.c": half('fputs("here\\n", stderr);', 0)},
        "wrong": {"half.c": half("", "(n == 2)")}, "hangs": {"half.c": half("if (n == 3) sleep(99);", 0)}}))
    assert found == {"close": 4, "chatty": 4, "wrong": 2, "hangs": 2}


def test_a_build_that_fails_after_a_refusal_says_what_was_refused(tmp_path):
    assignment = one_problem(tmp_path, "files: [make.sh], build: sh make.sh, program: {run: sh p.sh}",
                             "{id: c, points: 1, checks: 'cases/*'}",
                             {"testcases/p/cases/a.in": "", "testcases/p/cases/a.ans": "yes\n"})
    problem = answer(assignment, {"make.sh": "echo echo yes >q.sh && ln -s q.sh p.sh\n"})["problems"][0]
    assert [flag["kind"] for flag in problem["flags_typed"]] == ["refused-by-sandbox", "unbuilt"]
