"""`assay check`: marks, messages and exit statuses."""

import os
import pty
import shlex
import shutil
import subprocess

import pytest

from support import (HEAD, IDENTITY, LEAK_CHECK, RIGHT, ROOT, assay, check, command, criteria, edit, grade_all, run,
                     sample, small_assignment, wait_until, write)


@pytest.mark.parametrize("folder, score, status", [
    ("reference", 30, 0), ("reference/java", 30, 0),
    ("student_template", 0, 1), ("student_template/java", 0, 1)])
def test_reference_and_template(folder, score, status):
    result = check(folder, status=status)
    assert (result["format"], result["score"], result["max_score"]) == (1, score, 30)
    assert {problem["language"] for problem in result["problems"]} == {
        "java" if folder.endswith("java") else "cpp"}
    assert not any("flags" in problem for problem in result["problems"])


@pytest.mark.parametrize("only, maximum", [
    (["hw12"], 20), (["maze"], 7), (["mile.growth"], 1.25), (["choose", "mile.negative"], 4.5)])
def test_only_shrinks_the_maximum(only, maximum):
    result = check("reference", *(f"--only={each}" for each in only), status=0)
    assert result["score"] == result["max_score"] == maximum


def test_a_wrong_answer_is_shown_at_its_smallest(tmp_path):
    write(tmp_path, {"mile.cpp": sample("mile/best_starts_at_zero.cpp")})
    negative = criteria(check(tmp_path, "--only", "mile", status=1))["mile.negative"]
    assert (negative["status"], negative["score"], negative["max_score"]) == ("failed", 0, 0.5)
    assert negative["counterexample"] == "vankinsMile({{-1}})"
    assert negative["message"] == "expected -1, got 0"
    assert "[-1]" in assay("check", tmp_path, "--only", "mile").stdout


def test_every_kind_of_failure_is_shrunk(assignment):
    kinds = {"*(volatile int*)16 = 1": "crash", 'throw std::runtime_error("no")': "exception", "exit(3)": "exit",
             "for (volatile long i = 0; i < 5000000000; i = i + 1) {}": "step-limit",
             "int* p = new int[1]; p[1] = 0": "memory-error", "return board[9][0]": "memory-error",
             "int x = 2147483647; x++": "undefined-behaviour"}
    code = "#include <stdexcept>\n" + sample("mile/rolling_row.cpp").replace(
        "    long long answer", "    if (n >= 2) { FAULT; }\n    long long answer")
    line = code[:code.index("FAULT")].count("\n") + 1
    found = grade_all(assignment, {f"s{at}": {"mile.cpp": code.replace("FAULT", fault)}
                                   for at, fault in enumerate(kinds)}, "--only", "mile.random")
    for kind, own in zip(kinds.values(), found.values()):
        assert (own["random"]["kind"], own["random"]["counterexample"]) == (kind, "vankinsMile({{0, 0}, {0, 0}})")
        assert own["random"]["location"] == {"file": "mile.cpp", "line": line}
        assert "output" not in own["random"], "the student printed nothing"


@pytest.mark.slow
def test_a_fault_is_seen_although_its_value_is_not_used(tmp_path):
    kinds = {"int* cells = new int[n]; int unused = cells[n]; delete[] cells;": "memory-error",
             "std::vector<int> cells(n); int unused = *cells.end();": "memory-error",
             "int* cell = new int(1); delete cell; int unused = *cell;": "memory-error",
             "void* cell = malloc(4); free(cell); free(cell);": "memory-error",
             "int largest = 2147483647; int unused = largest + n;": "undefined-behaviour",
             "new int;": "leak", "malloc(5);": "leak"}
    assignment = small_assignment(tmp_path / "hw", *IDENTITY, LEAK_CHECK)
    found = grade_all(assignment, {
        f"s{at}": {"p.cpp": f"#include <cstdlib>\n#include <vector>\nint f(int n) {{\nif (n > 0) {{ {fault} }}\n"
                            "return n;\n}\n"} for at, fault in enumerate(kinds)})
    assert [(own["One"]["kind"], own["One"]["location"]["line"]) for own in found.values()] == [
        (kind, 4) for kind in kinds.values()]


@pytest.mark.parametrize("file", ["p.c", "p.cpp"])
def test_optimising_changes_no_verdict(tmp_path, file):
    assignment = write(tmp_path / "hw", {
        "rubric.yaml": f"format: 1\nproblems:\n- id: p\n  files: [{file}]\n  program: true\n"
                       "  criteria: [{id: a, points: 1, checks: cases/1}]\n",
        "testcases/p/cases/1.in": "3", "testcases/p/cases/1.ans": "0"})
    main = '\nint main(void) { int n; scanf("%d", &n); printf("%d", f(n)); }\n'
    answers = {"set-on-one-branch": "int f(int n) { int t; if (n > 5) t = 0; return t; }",
               "past-a-constant": "const int T[3] = {0}; int f(int n) { const int* q = T; return q[3]; }",
               "own-tolower": "#include <ctype.h>\nint tolower(int c) { return 0; }\nint f(int n) { return 0; }",
               "no-return": "int g(int a) { if (a < 0) return a * 3; }\nint f(int n) { return g(n) - n; }"}
    found = grade_all(assignment, {name: {file: f"#include <stdio.h>\n{code}{main}"}
                                   for name, code in answers.items()})
    assert [own["a"].get("kind") for own in found.values()] == [
        "wrong-answer", "memory-error", None, "wrong-answer" if file == "p.c" else "undefined-behaviour"]


@pytest.mark.slow
def test_an_endless_loop_that_does_nothing_runs_out_of_steps(tmp_path):
    loops = ["for (int turn = 0; turn < 10; turn *= 2) {}", "bool done = false; while (!done) {}",
             "int at = 0, last = 0; while (at < 10) { last = at; }", "for (;;) { int unused = 3; }"]
    found = grade_all(small_assignment(tmp_path / "hw", *IDENTITY, LEAK_CHECK), {
        f"s{at}": {"p.cpp": f"int f(int n) {{\n{loop}\nreturn n;\n}}\n"} for at, loop in enumerate(loops)})
    # From 14 on, g++ drops the unused copies in the last two, which leaves no step to count, as in `for (;;) {}`.
    counted = 4 if int(run(["g++", "-dumpversion"], 0).stdout.split(".")[0]) < 14 else 2
    ends = [(own["One"]["kind"], own["One"].get("location", {}).get("line")) for own in found.values()]
    assert ends == [("step-limit", 2)] * counted + [("time-limit", None)] * (4 - counted)


def test_a_broken_or_missing_file_costs_its_problem_only(tmp_path, assignment):
    shutil.copytree(ROOT / "reference", tmp_path / "work", ignore=shutil.ignore_patterns("java"))
    (tmp_path / "work/maze.cpp").unlink()
    write(tmp_path / "work", {"choose.cpp": HEAD + "\nlong long choose(int, int) { return x; }\n",
                              "mile.cpp": "long long vankinsMile(int) { return 0; }\n"})
    result = check(tmp_path / "work", cwd=assignment, status=1)
    choose, maze, _, mile, _ = result["problems"]
    assert result["score"] == 14
    assert choose["diagnostics"][0]["location"] == {"file": "choose.cpp", "line": 3}
    assert "was not handed in" in maze["obstacle"]
    assert "does not define vankinsMile(" in mile["obstacle"]


def test_the_description_and_the_seed_are_in_the_result():
    result = check("reference", "--only", "mile")
    analysis = criteria(result)["mile.analysis"]["analysis"]
    assert analysis["stated_bound"] == "O(n^2)" and "Recurrence." in analysis["description"]
    assert {"assay", "seed", "rubric", "sandbox"} <= result["provenance"].keys()
    assert {"compiler", "checks", "sha256:mile.cpp"} <= result["problems"][0]["provenance"].keys()


@pytest.mark.slow
def test_steps_that_cannot_explain_the_time_earn_no_method_points(tmp_path):
    hidden_work = ("static char text[1 << 21]; if (!text[0]) memset(text, 'a', sizeof text - 1);\n"
                   "if (n == 64) for (int i = 0; i < 600; i++) answer += sscanf(text, \"%*[a]\");\n")
    code = "#include <cstdio>\n#include <cstring>\n" + sample("mile/rolling_row.cpp").replace(
        "    return answer;", hidden_work + "    return answer;")
    write(tmp_path, {"mile.cpp": code})
    result = check(tmp_path, "--only", "mile", status=1)
    assert result["score"] == 3.25
    assert "cannot be squared with the processor time" in result["problems"][0]["flags"][0]


def test_a_mistake_in_the_rubric_grades_nothing(assignment):
    edit(assignment / "rubric.yaml", "Choose.Table", "Choose.Tabel")
    done = assay("check", "reference", cwd=assignment, status=2)
    assert done.stdout == ""
    assert "rubric.yaml:20:" in done.stderr and "did you mean 'Choose.Table'?" in done.stderr


@pytest.mark.parametrize("arguments, said", [
    (["check", "--only", "mlie"], "did you mean 'mile'?"), (["check", "nowhere"], "no such file"),
    (["chek"], "did you mean 'check'?"), (["check", "--format", "jsn"], "did you mean 'json'?"),
    (["grade", "examples/class"], "--output is required"), (["check", "-j", "0"], "from 1 to")])
def test_wrong_usage(arguments, said):
    assert said in assay(*arguments, status=2).stderr


def test_a_faulty_check_is_an_error_and_never_a_zero(tmp_path):
    faults = {'student::f(1); throw std::runtime_error("oops");': "oops",
              "student::f(1); std::abort();": "crashed the checker",
              "expectEqual(student::f(1), 2);": "the reference fails check", "": "never calls the student's code"}
    small_assignment(tmp_path, *IDENTITY, "".join(
        f"TEST(P, N{at}) {{ {body} }}\n" for at, body in enumerate([*faults, "expectEqual(student::f(1), 1);"])))
    result = check("reference", cwd=tmp_path, status=3)
    *faulty, sound = criteria(result).values()
    assert result["status"] == "error" and sound["status"] == "passed"
    for said, each in zip(faults.values(), faulty, strict=True):
        assert each["status"] == "error" and said in each["message"]


def test_checks_that_do_not_compile_and_a_missing_compiler_are_errors(starter):
    missing = criteria(check("reference", "--cxx", "no-such-compiler", cwd=starter, status=3))
    assert {each["status"] for each in missing.values()} == {"error"}
    assert "apt install g++" in missing["largest.long"]["message"]
    edit(starter / "testcases/largest/hidden.cpp", "values.back()", "values.bak()")
    assert "hidden.cpp:" in criteria(check("reference", cwd=starter, status=3))[
        "largest.long"]["message"]


def test_a_jdk_is_needed_only_for_java(tmp_path):
    for tool in ("g++", "bwrap"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    options = {"env": {"PATH": str(tmp_path)}}
    assert check("reference", "--only", "choose", status=0, **options)["score"] == 4
    edges = criteria(check("reference/java", "--only", "choose", status=3, **options))["choose.edges"]
    assert edges["status"] == "error" and "default-jdk-headless" in edges["message"]


def test_the_environment_cannot_change_the_cases(tmp_path, assignment):
    work = write(tmp_path / "work", {"mile.cpp": sample("mile/stops_mid_board.cpp") + "// unseen\n"})
    hostile = dict(os.environ, RC_PARAMS="max_success=0 seed=1", GTEST_FILTER="-*")
    assert criteria(check(work, "--only", "mile", env=hostile, cwd=assignment))["mile.random"]["score"] == 0


@pytest.mark.slow
def test_clang_gives_the_same_marks(tmp_path, assignment):
    files = {"choose.cpp": "choose/recursive_lambda.cpp", "maze.cpp": "maze/visited_too_small.cpp",
             "nqueens.cpp": "nqueens/missing_return.cpp", "mile.cpp": "mile/cubic_honest.cpp",
             "kilometer.cpp": "kilometer/int_overflow.cpp"}
    work = write(tmp_path / "work", {name: sample(source) for name, source in files.items()})
    by_gcc, by_clang = check(work, cwd=assignment), check(work, "--cxx", "clang++", cwd=assignment)
    assert "clang" in by_clang["problems"][0]["provenance"]["compiler"]

    def verdicts(result):
        return [(each["score"], each.get("counterexample"), "location" in each)
                for each in criteria(result).values()]
    assert verdicts(by_clang) == verdicts(by_gcc)


@pytest.mark.parametrize("environment, coloured", [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_is_for_terminals_only(environment, coloured):
    words = command("check", "reference", "--only", "choose")
    assert "\x1b" not in run(words, 0).stdout
    ours, theirs = pty.openpty()
    subprocess.run(words, cwd=ROOT, stdout=theirs, check=True,
                   env={"PATH": os.environ["PATH"], "TERM": "xterm", **environment})
    assert (b"\x1b[32m" in os.read(ours, 4096)) == coloured


@pytest.mark.parametrize("name", "check debug grade merge new verify handout export doctor".split())
def test_help_has_an_example(name):
    assert f"Example:\n  assay {name}" in assay(name, "--help", status=0).stdout


def test_watch_shows_only_the_problem_that_changed(tmp_path):
    work = write(tmp_path / "work", {"choose.cpp": sample("choose/loop.cpp"),
                                     "mile.cpp": sample("mile/rolling_row.cpp")})
    log = tmp_path / "log"
    with open(log, "w") as out, subprocess.Popen(
            command("check", work, "--watch", "--only", "choose", "--only", "mile"),
            cwd=ROOT, stdout=out) as watcher:
        try:
            wait_until(lambda: "8 / 9" in log.read_text(), "the first report")
            write(tmp_path, {"saved": RIGHT}).joinpath("saved").rename(work / "choose.cpp")
            wait_until(lambda: "9 / 9" in log.read_text(), "the second report")
        finally:
            watcher.terminate()
    assert log.read_text().count("Recursive choose  ") == 2
    assert log.read_text().count("Vankin's Mile") == 1


def test_the_printed_command_builds_a_program_for_a_debugger(tmp_path, assignment):
    code = sample("mile/reads_past_the_table.cpp") + "int main() { return 7; }\n"
    write(tmp_path / "my work", {"mile.cpp": code})
    report = assay("check", "my work", "--only", "mile", "--rubric", assignment, cwd=tmp_path).stdout
    printed = shlex.split(report.split("to step through it: ")[1].splitlines()[0])
    debugger = shlex.split(assay(*printed[1:], cwd=tmp_path, status=0).stdout)
    session = run(debugger[:-1] + ["-batch", "-ex", "break vankinsMile", "-ex", "continue",
                                   debugger[-1]], cwd=tmp_path)
    assert "Breakpoint 2, vankinsMile" in session.stdout
    assert "heap-buffer-overflow" in run([debugger[-1]], cwd=tmp_path).stderr
    assert "already exists" in assay(*printed[1:], "-o", "my work", cwd=tmp_path, status=2).stderr
