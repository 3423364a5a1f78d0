"""A mark depends on the answer alone: not on the cache, the machine, its JDK or other checks."""

import json
import os
import re
import shutil
import signal
import subprocess

import pytest

from support import (IDENTITY, PASCAL, ROOT, assay, cache_without_evidence, check, check_answer, command, descendants,
                     edit, grades, java_choose, name_if_running, rest_slow, run, small_assignment, wait_until, write)


def test_editing_anything_that_a_check_reads_changes_the_mark(tmp_path):
    files = {"testcases/p/my cases.inc": "1", "testcases/p/input.txt": "1",
             "testcases/p/other.cpp": 'int shared() { return 1; }\nTEST(Unused, Check) {}\n'}
    homework = small_assignment(tmp_path, *IDENTITY, """#include <fstream>
        int shared();
        void expectRight(int n) { expectEqual(student::f(n), n); }
        TEST(P, Included) { expectRight(
        #include "my cases.inc"
        ); }
        TEST(P, Linked) { expectRight(shared()); }
        TEST(P, Opened) { int n = 0; std::ifstream("testcases/p/input.txt") >> n; expectRight(n); }""", **files)
    scores = []
    for name in [*files, None]:
        scores.append(sum(each["score"] for each in check_answer(homework, "int f(int) { return 1; }").values()))
        if name:
            edit(homework / name, "1", "2")
    assert scores == [3, 2, 1, 0]


@pytest.mark.slow
def test_a_damaged_cache_is_rebuilt(tmp_path, starter):
    cache = cache_without_evidence(tmp_path / "cache")
    (starter / "testcases/largest/hidden.cpp").unlink()
    edit(starter / "rubric.yaml", "Largest.Long", "Largest.Examples")
    whole = check("reference", cwd=starter, cache=cache, status=0)
    for path in (cache / "v1/store").rglob("*"):
        if path.is_file() and path.name != ".seal" and not path.name.startswith("inputs-"):
            size = path.stat().st_size
            with path.open("rb") as file:
                path.unlink()  # The shared cache has a link to it.
                path.write_bytes(file.read(min(size // 2, 1 << 16)))
    assert check("reference", cwd=starter, cache=cache, status=0) == whole


WAITING = {"choose.cpp": "#include <poll.h>\nlong long pascal(int n, int k) { " + PASCAL.replace("choose", "pascal") +
           " }\nlong long choose(int n, int k) { if (n == 20 && k == 0) poll(0, 0, 1000); return pascal(n, k); }\n",
           "Choose.java": java_choose(
               "if (n == 20 && k == 0) synchronized (Choose.class) {\n"
               "try { Choose.class.wait(1000); } catch (InterruptedException e) {} }\n" + PASCAL)}


@pytest.mark.parametrize("file, program, how", rest_slow([
    ("choose.cpp", "runner", signal.SIGKILL), ("choose.cpp", "runner", signal.SIGSEGV),
    ("choose.cpp", "runner", signal.SIGTERM), ("Choose.java", "java", signal.SIGTERM)]))
def test_a_signal_from_outside_costs_nothing(tmp_path, file, program, how):
    for reference in ("reference", "reference/java"):
        check(reference, "--only", "choose", status=0)
    work = write(tmp_path, {file: WAITING[file] + f"// {how}\n"})

    def answer_process():
        running = [each for each in descendants(grader.pid) if name_if_running(each) == program]
        if program == "java":
            return [each for each in running if b"assay.Runner" in command_line_of(each)]
        return running[1:]  # The first is the fork server.

    def hit():
        try:
            return [os.kill(each, how) for each in answer_process()]
        except ProcessLookupError:
            return False

    with subprocess.Popen(command("check", work, "--only", "choose", "--format", "json"), cwd=ROOT,
                          stdout=subprocess.PIPE) as grader:
        wait_until(hit, "the answer to run")
        disturbed = json.load(grader.stdout)
    assert disturbed["score"] == 4 or disturbed["status"] == "error"
    assert check(work, "--only", "choose", status=0)["score"] == 4


def command_line_of(process):
    try:
        with open(f"/proc/{process}/cmdline", "rb") as file:
            return file.read()
    except OSError:
        return b""


def test_a_check_is_not_affected_by_those_before_it(tmp_path):
    homework = small_assignment(tmp_path, *IDENTITY, "".join(
        f"TEST(P, N{n}) {{ expectEqual(student::f({n}), {n}); }}\n" for n in range(6)))
    found = check_answer(homework, """#include <cstdio>
        #include <cstdlib>
        int f(int n) {
            for (volatile long turn = 0; turn < (n < 3 ? 5000000000 : 20000000); turn = turn + 1) {}
            if (std::fopen("mark", "r") || std::getenv("MARK")) return -1;
            std::fopen("mark", "w");
            setenv("MARK", "1", 1);
            return n;
        }""")
    assert [each["score"] for each in found.values()] == [0, 0, 0, 1, 1, 1]
    assert all(found[f"N{n}"]["message"].startswith("did not finish in 100 million steps") for n in range(3))


@pytest.mark.slow
def test_java_is_held_to_the_rubrics_release(tmp_path, assignment):
    installed = int(re.search(r"\d+", run(["javac", "-version"], 0).stdout)[0])
    answers = {"record": java_choose(PASCAL.replace("k == 0", "new Cell(k).equals(new Cell(0))"),
                                     "record Cell(int k) {}"),
               "newer-library": java_choose(PASCAL, "Object unused = java.util.stream.Stream.of(1).toList();"),
               "java-21": java_choose(PASCAL, "static int kind(Object any) {\n"
                                      "return switch (any) { case Integer n -> n; default -> 0; }; }")}
    write(tmp_path / "class", {f"{name}/Choose.java": code for name, code in answers.items()})
    rubric = (assignment / "rubric.yaml").read_text()

    def totals(line, status=0):
        write(assignment, {"rubric.yaml": line + rubric})
        shutil.rmtree(tmp_path / "out", ignore_errors=True)
        said = assay("grade", tmp_path / "class", "-o", tmp_path / "out", "--only", "choose", cwd=assignment,
                     status=status).stderr
        return [grades(tmp_path / "out")[name]["total"] for name in answers], said

    assert totals("")[0] == ["4", "4", "0"]
    assert totals("java_release: 11\n")[0] == ["0", "0", "0"]
    if installed >= 21:
        assert totals("java_release: 21\n")[0] == ["4", "4", "4"]
    if installed < 25:
        marks, said = totals("java_release: 25\n", status=3)
        assert marks == ["", "", ""] and "too old for this assignment's Java 25" in said


def test_an_old_name_of_a_time_zone(tmp_path, starter):
    edit(starter / "rubric.yaml", "seed:",
         "late: {due: 2026-12-06 03:00 +00:00, time_zone: US/Eastern, penalty_per_day: 1}\nseed:")
    code = (starter / "reference/largest.cpp").read_text()
    write(tmp_path / "class", {"hw_ann_attempt_2026-12-05-21-55-00_largest.cpp": code,
                               "hw_bo_attempt_2026-12-05-22-05-00_largest.cpp": code})
    assay("grade", tmp_path / "class", "-o", tmp_path / "out", cwd=starter, status=0)
    assert [row["total"] for row in grades(tmp_path / "out").values()] == ["5", "4"]
