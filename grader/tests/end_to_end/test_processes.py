"""The sandbox around a tree of processes. Each attempt is bounded, and aimed at the test's own things."""

import os
import signal
import socket
import subprocess
from pathlib import Path

import pytest

from support import (ROOT, check, command, descendants, grade_all, name_if_running, own_criteria, rest_slow, wait_until,
                     write)
from test_sandbox import LAYERS, require

LIMITS = "limits: {processes: 8, memory_mb: 64, stack_mb: 8, cpu_seconds: 1, wait_seconds: 1}"
HEADERS = "".join(f"#include <{name}.h>\n" for name in (
    "arpa/inet", "fcntl", "signal", "stdio", "stdlib", "string", "sys/mman", "sys/wait", "time", "unistd"))
# Assay's own build and runner, and then the course's.
BUILDS = ["program: true", "build: make p, program: {run: ./p}"]


def forking_assignment(folder, keys, limits=LIMITS):
    return write(folder / "hw", {
        "rubric.yaml": f"format: 1\n{limits}\nproblems:\n"
                       f"- {{id: p, files: [p.c], {keys}, criteria: [{{id: a, points: 1, checks: cases/1}}]}}\n",
        "reference/p.c": in_child("")["p.c"], "testcases/p/cases/1.in": "", "testcases/p/cases/1.ans": "contained\n"})


def program(body):
    return {"p.c": f'{HEADERS}int main(void) {{\n{body}\nputs("contained");\nreturn 0; }}\n'}


def in_child(body):
    """Prints "contained" if a child does this, and ends with the status 0."""
    return program(f"if (fork() == 0) {{ {body}\nexit(0); }}\nint status = 1; wait(&status); if (status) return 1;")


def running_with(mark):
    found = []
    for entry in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            found += [entry.parent.name] if mark.encode() in entry.read_bytes() else []
        except OSError:
            continue
    return found


@pytest.mark.parametrize("layer, keys", rest_slow([(layer, keys) for layer in LAYERS for keys in BUILDS]))
def test_a_tree_of_processes_is_contained(open_folder, layer, keys):
    require(layer)
    assignment = forking_assignment(open_folder, keys)
    victims = write(open_folder / "victims", {"canary": "untouched"})
    victims.chmod(0o777)
    (victims / "canary").chmod(0o666)
    mark = f"60.{os.getpid()}"
    with socket.create_server(("127.0.0.1", 0)) as listener, subprocess.Popen(["sleep", "900"]) as bystander:
        listener.setblocking(False)
        contained = {
            "right": in_child('execlp("true", "true", NULL); exit(1);'),
            "pipes": in_child('if (system("echo a | grep -q a")) exit(1);'),
            "reads": in_child(f'if (!system("cat {assignment}/testcases/p/cases/1.ans")) exit(1);'),
            "writes": in_child(f'system("echo x > {victims}/canary; touch {victims}/new; chmod 0 {victims}/canary");'),
            "environment": in_child('if (!system("env | grep ASSAY_TEST_CANARY")) exit(1);'),
            "connects": in_child(
                f"struct sockaddr_in to = {{AF_INET, htons({listener.getsockname()[1]}), {{htonl(INADDR_LOOPBACK)}}}};"
                "if (!connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr*)&to, sizeof to)) exit(1);"),
            "signals": in_child(f"kill({bystander.pid}, SIGTERM);"),
            "forks": program("int made = 0; for (int i = 0; i < 60; i++) { pid_t child = fork();"
                             "if (child == 0) { sleep(20); _exit(0); } made += child > 0; } if (made > 42) return 1;"),
            "stays": in_child(f'setsid(); if (fork() == 0) execlp("sleep", "sleep", "{mark}", NULL);')}
        stopped = {
            "spins": (in_child("for (time_t end = time(0) + 60; time(0) < end;) {}"), "time-limit"),
            "waits": (in_child("execlp(\"sleep\", \"sleep\", \"60\", NULL);"), "blocked"),
            "grows": (in_child("char* all = mmap(0, 900 << 20, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);"
                               "if (all == MAP_FAILED) exit(1); for (long i = 0; i < 900 << 20; i += 4096) all[i] = 1;"
                               "sleep(1);"), "out-of-memory"),
            "fills": (in_child('static char block[1 << 19]; for (int i = 0; i < 900; i++) { char name[16];'
                               'sprintf(name, "%d", i); int file = creat(name, 0600);'
                               'write(file, block, sizeof block); close(file); } sleep(1);'), "disk")}
        os.environ["ASSAY_TEST_CANARY"] = "1"
        try:
            marks = grade_all(assignment, {**contained, **{name: files for name, (files, _) in stopped.items()}},
                              "--sandbox", layer)
            assert bystander.poll() is None
        finally:
            del os.environ["ASSAY_TEST_CANARY"]
            bystander.kill()
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert {name: each["a"].get("kind") for name, each in marks.items()} == {
        **dict.fromkeys(contained), **{name: kind for name, (_, kind) in stopped.items()}}
    assert [(path.name, path.read_text(), path.stat().st_mode & 0o777) for path in victims.iterdir()] == [
        ("canary", "untouched", 0o666)]
    assert running_with(mark) == []


def test_sanitizers_watch_a_child_of_a_program_that_assay_builds(tmp_path):
    assignment = forking_assignment(tmp_path, "program: {undefined_behaviour: 0%}")
    work = write(tmp_path / "work", program("if (fork() == 0) { int* p = malloc(4);\np[1] = 2; exit(0); } wait(0);"))
    failure = own_criteria(check(work, cwd=assignment))["a"]
    assert (failure["kind"], failure["location"]["line"]) == ("memory-error", HEADERS.count("\n") + 3)


def test_without_the_limit_a_fork_is_refused_and_flagged(tmp_path):
    assignment = forking_assignment(tmp_path, "program: true", "")
    write(assignment, {"reference/p.c": program("")["p.c"]})
    problem = check(write(tmp_path / "work", in_child("")), cwd=assignment)["problems"][0]
    assert problem["score"] == 0 and "process" in str(problem)


@pytest.mark.parametrize("layer, keys", rest_slow([(layer, keys) for layer in LAYERS for keys in BUILDS]))
def test_no_child_outlives_a_killed_assay(open_folder, layer, keys):
    require(layer)
    assignment = forking_assignment(open_folder, keys, "limits: {processes: 4, wait_seconds: 900}")
    work = write(open_folder / "work", in_child('setsid(); execlp("sleep", "sleep", "600", NULL);'))
    with subprocess.Popen(command("check", work, "--sandbox", layer, "--rubric", assignment), cwd=ROOT,
                          stdout=subprocess.PIPE) as grader:
        try:
            wait_until(lambda: "sleep" in map(name_if_running, descendants(grader.pid)), "the child to start")
            family = descendants(grader.pid)
        finally:
            grader.send_signal(signal.SIGKILL)
    wait_until(lambda: not any(map(name_if_running, family)), "every process to end")
