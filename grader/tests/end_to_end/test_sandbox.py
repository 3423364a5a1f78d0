"""Containment, under each layer of file protection that this machine gives."""

import json
import os
import signal
import socket
import subprocess

import pytest

import hostile
from restricted import without_namespaces_or_landlock
from support import (CACHE, IS_ROOT, RIGHT, ROOT, as_nobody, assay, check, command, copy_assignment, descendants,
                     edit, give_to_nobody, grades, name_if_running, rest_slow, result_of, sample, wait_until, write)

LAYERS = ["bubblewrap", "landlock", "uid"]


def require(layer):
    if f"✓ {layer}" not in assay("doctor").stdout:
        pytest.skip(f"{layer} does not work on this machine")


@pytest.fixture
def bystanders():
    with socket.create_server(("127.0.0.1", 0)) as listener, \
            subprocess.Popen(["sleep", "900"]) as process:
        listener.setblocking(False)
        yield listener, process
        process.kill()


FEW = ["exit", "blocks", "forges", "prints-for-ever", "eats-heap", "forks", "java-exits"]


@pytest.mark.parametrize("layer, names", rest_slow(
    [(LAYERS[0], FEW), *((each, hostile.MISBEHAVIOUR) for each in LAYERS)]), ids=["few", *LAYERS])
def test_a_hostile_class(open_folder, bystanders, layer, names):
    require(layer)
    listener, process = bystanders
    assignment = copy_assignment(open_folder / "assignment")
    edit(assignment / "rubric.yaml", "memory_mb: 512",
         "memory_mb: 128, wait_seconds: 1, compile_seconds: 4, compile_memory_mb: 400")
    victims = write(open_folder / "victims", {"canary": "untouched"})
    victims.chmod(0o777)
    (victims / "canary").chmod(0o666)
    folder, out = open_folder / "class", open_folder / "out"
    secrets = [assignment / "reference/choose.cpp", assignment / "testcases/mile/hidden.cpp",
               folder / "good/choose.cpp", CACHE / "v1/lock", out / ".lock"]
    students = {**{name: hostile.MISBEHAVIOUR[name] for name in names},
                **hostile.escapes(secrets, victims, listener.getsockname()[1], process.pid),
                "good": ("choose.cpp", RIGHT, 4, ""),
                "ordinary-mistake": ("choose.cpp", sample("choose/int_factorials.cpp"), 1.75, ""),
                "java-good": ("Choose.java", sample("choose/no_memo.java"), 4, "")}
    write(folder, {f"{name}/{file}": code for name, (file, code, _, _) in students.items()})
    (folder / "links").mkdir()
    (folder / "links/choose.cpp").symlink_to(secrets[0])
    students["links"] = ("", "", 0, "links are not followed")

    assay("grade", folder, "-o", out, "--only", "choose", "--sandbox", layer, cwd=assignment,
          env=dict(os.environ, ASSAY_TEST_CANARY="1"), status=0)

    assert {name: float(row["total"]) for name, row in grades(out).items()} == {
        name: mark for name, (_, _, mark, _) in students.items()}
    unsaid = [name for name, (_, _, _, said) in students.items()
              if said not in json.dumps(result_of(out, name), ensure_ascii=False)]
    assert unsaid == []
    assert result_of(out, "good")["provenance"]["sandbox"] == layer
    assert [path.name for path in victims.iterdir()] == ["canary"]
    assert (victims / "canary").read_text() == "untouched"
    assert process.poll() is None
    with pytest.raises(BlockingIOError):
        listener.accept()


@pytest.mark.slow
def test_the_escapes_are_real_without_file_protection(tmp_path, assignment):
    victims = write(tmp_path / "victims", {"canary": "untouched", "secret": RIGHT})
    attempts = hostile.escapes([victims / "secret"], victims, 0, 0)
    names = ["reads", "reads-at-load", "writes", "java-reads", "includes"]
    write(tmp_path / "class", {f"{name}/{attempts[name][0]}": attempts[name][1] for name in names})
    assay("grade", tmp_path / "class", "-o", tmp_path / "out", "--only", "choose",
          "--sandbox", "none", cwd=assignment, status=0)
    assert all(float(row["total"]) != attempts[name][2]
               for name, row in grades(tmp_path / "out").items())


@pytest.fixture(scope="session")
def cache_of_nobody(session_folder):
    (session_folder / "cache-of-nobody").mkdir()
    give_to_nobody(session_folder / "cache-of-nobody")
    return session_folder / "cache-of-nobody"


@pytest.mark.slow
@pytest.mark.parametrize("layer", LAYERS[:2])
def test_it_works_for_a_user_who_is_not_root(open_folder, installed, cache_of_nobody, layer):
    require(layer)
    assay("new", open_folder / "week", program=installed, status=0)
    secret = open_folder / "week/reference/largest.cpp"
    write(open_folder / "work", {"largest.cpp": f'#include "{secret}"\n'})
    give_to_nobody(open_folder)
    options = {"program": installed, "cache": cache_of_nobody, "cwd": open_folder / "week",
               **as_nobody()}
    assert check("reference", "--sandbox", layer, **options)["score"] == 5
    assert check("../work", "--sandbox", layer, **options)["score"] == 0
    (open_folder / "work/locked").mkdir(0)
    assert "locked cannot be read" in check("../work", **options)["flags"][0]
    (open_folder / "work/locked").rmdir()


@pytest.mark.skipif(not IS_ROOT, reason="the uid layer needs root")
def test_probing_falls_back_to_a_separate_uid():
    result = check("reference", "--only", "choose", preexec_fn=without_namespaces_or_landlock)
    assert (result["score"], result["provenance"]["sandbox"]) == (4, "uid")
    done = assay("check", "reference", "--sandbox", "landlock", status=3,
                 preexec_fn=without_namespaces_or_landlock)
    assert "does not work here" in done.stderr


def test_with_no_protection_grade_refuses_and_check_runs(open_folder, installed, cache_of_nobody):
    write(open_folder, {
        "week/rubric.yaml": "format: 1\nproblems:\n"
                            "- {id: p, files: [p.c], program: true, criteria: [{id: a, points: 1, checks: cases/1}]}\n",
        "week/testcases/p/cases/1.in": "", "week/testcases/p/cases/1.ans": "",
        "week/reference/p.c": "int main(void) { return 0; }\n", "class/one/p.c": ""})
    give_to_nobody(open_folder)
    options = {"program": installed, "cache": cache_of_nobody, "cwd": open_folder / "week",
               "preexec_fn": without_namespaces_or_landlock, **as_nobody()}
    grade = ["grade", "../class", "-o", "../out"]
    assert "--sandbox none" in assay(*grade, status=3, **options).stderr
    assert not (open_folder / "out").exists()
    assay(*grade, "--sandbox", "none", status=0, **options)
    assert check("reference", **options)["provenance"]["sandbox"] == "none"
    assert "Nothing protects your files" in assay("doctor", **options).stdout


@pytest.mark.parametrize("layer", LAYERS)
@pytest.mark.parametrize("kind, name, count", [("blocks", "runner", 2),
                                               ("compiles-for-ever", "cc1plus", 1)])
def test_no_process_outlives_a_killed_assay(tmp_path, assignment, layer, kind, name, count):
    require(layer)
    edit(assignment / "rubric.yaml", "memory_mb: 512", "wait_seconds: 900, compile_seconds: 900")
    options = ["--only", "choose", "--sandbox", layer, "--rubric", assignment]
    check("reference", *options, status=0)
    code = hostile.MISBEHAVIOUR[kind][1].replace("30000", "600000").replace("200000", "250000")
    with subprocess.Popen(command("check", write(tmp_path / "work", {"choose.cpp": code}), *options),
                          cwd=ROOT, stdout=subprocess.PIPE) as grader:
        try:
            wait_until(lambda: [name_if_running(each) for each in descendants(grader.pid)]
                       .count(name) >= count, "the submission to start")
            family = descendants(grader.pid)
        finally:
            grader.send_signal(signal.SIGKILL)
    wait_until(lambda: not any(map(name_if_running, family)), "every process to end")
