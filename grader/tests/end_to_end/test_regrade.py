"""Nothing is lost, nothing is stale, and the same submission always gets the same mark."""

import hashlib
import os
import random
import signal
import subprocess
import sys
import time

import pytest

from course import work
from support import (IS_ROOT, RIGHT, ROOT, assay, cache_without_evidence, command, contents, criteria, edit, grades,
                     rest_slow, result_of, run, sample, wait_until, write)


def evidence_in(cache):
    return {path.name for path in cache.glob("v1/store/*")}


@pytest.fixture
def small_class(tmp_path):
    """A test that needs them graded afresh takes a cache of its own."""
    kinds = ["loop.cpp", "no_memo.cpp", "global_memo.cpp", "zero_of_zero.cpp"]
    return write(tmp_path / "class", {f"s{number}/choose.cpp": f"// {number}\n" + sample(
        "choose/" + kinds[number % 4]) for number in range(12)})


def grading(source, out, *arguments):
    return ["grade", source, "-o", out, "--only", "choose", *arguments]


@pytest.fixture(scope="module")
def as_in_the_readme(tmp_path_factory):
    out = tmp_path_factory.mktemp("readme") / "out"
    assay("grade", "examples/class", "-o", out, status=0)
    return out


@pytest.mark.parametrize("graded", rest_slow(["graded_class", "as_in_the_readme"]))
def test_the_sample_class(request, graded):
    rows = grades(request.getfixturevalue(graded))
    assert len(rows) == 12
    assert [rows["sample-birch"][column] for column in (
        "choose", "maze", "nqueens", "mile", "kilometer", "total")] == ["4", "7", "9", "4.5", "4.5", "29"]


@pytest.mark.slow
def test_load_and_jobs_change_nothing(tmp_path, as_in_the_readme):
    cache = cache_without_evidence(tmp_path / "cache")
    spin = "import time\nend = time.time() + 900\nwhile time.time() < end: pass"
    spinners = [subprocess.Popen([sys.executable, "-c", spin]) for _ in os.sched_getaffinity(0)]
    try:
        assay("grade", "examples/class", "-o", tmp_path / "out", "-j", 8, cache=cache, status=0)
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()
    assert contents(tmp_path / "out") == contents(as_in_the_readme)


@pytest.mark.slow
def test_one_job_changes_nothing(tmp_path, small_class):
    assay(*grading(small_class, tmp_path / "many", "-j", 4), status=0)
    assay(*grading(small_class, tmp_path / "one", "-j", 1), cache=cache_without_evidence(tmp_path / "cache"), status=0)
    assert contents(tmp_path / "one") == contents(tmp_path / "many")


def test_new_weights_compile_and_run_nothing(tmp_path, assignment, small_class):
    cache, out = cache_without_evidence(tmp_path / "cache"), tmp_path / "out"
    assay(*grading(small_class, out), cwd=assignment, cache=cache, status=0)
    before = evidence_in(cache)
    edit(assignment / "rubric.yaml", "edges, points: 0.5", "edges, points: 1/3")
    edit(assignment / "rubric.yaml", "table, points: 1,", "table, points: 7/6,")
    said = assay(*grading(small_class, out), cwd=assignment, cache=cache, status=0).stdout
    assert evidence_in(cache) == before
    assert "s3: 2.5 -> 2.6666" in said and "s2:" not in said
    assert grades(out)["s2"]["total"] == "4"


@pytest.mark.parametrize("file, old, new", rest_slow([
    ("rubric.yaml", "seed:", "limits: {memory_mb: 300}\nseed:"),
    ("rubric.yaml", "seed: 4", "seed: 5"),
    ("class/one/largest.cpp", "no values", "none"),
    ("reference/largest.cpp", "values.front()", "values.back()"),
    ("testcases/largest/hidden.cpp", "values.back() = 1", "values.back() = 2"),
    ("student_template/largest.hpp", "#pragma once", "#pragma once\n#define EDITED")], quick=4))
def test_nothing_is_served_stale(tmp_path, starter, file, old, new):
    """The cached evidence is falsified, so only grading again can restore the mark."""
    write(starter, {"class/one/largest.cpp": (starter / "reference/largest.cpp").read_text()})
    cache = cache_without_evidence(tmp_path / "cache")
    assay("grade", "class", "-o", "out", cwd=starter, cache=cache, status=0)
    for note in cache.glob("v1/store/note-*"):
        text = note.read_text().split("\n", 1)[1].replace('"verdict":"passed"', '"verdict":"failed"')
        note.write_text(hashlib.sha256((note.name + text).encode()).hexdigest() + "\n" + text)
    assay("grade", "class", "-o", "out", cwd=starter, cache=cache, status=0)
    assert grades(starter / "out")["one"]["total"] == "0"
    edit(starter / file, old, new)
    assay("grade", "class", "-o", "out", cwd=starter, cache=cache, status=0)
    assert grades(starter / "out")["one"]["total"] == "5"


@pytest.mark.slow
def test_another_compiler_is_not_served_stale(tmp_path):
    write(tmp_path, {"class/one/choose.cpp": "#ifdef __clang__\n#error\n#endif\n" + RIGHT})
    assay(*grading(tmp_path / "class", tmp_path / "out"), status=0)
    said = assay(*grading(tmp_path / "class", tmp_path / "out", "--cxx", "clang++"), status=0).stdout
    assert "one: 4 -> 0" in said


@pytest.mark.slow
def test_a_killed_run_resumes_to_the_same_files(tmp_path, small_class):
    cache, out = cache_without_evidence(tmp_path / "cache"), tmp_path / "out"
    chance = random.Random(5)
    for results, how in [(1, signal.SIGKILL), (4, signal.SIGINT), (7, signal.SIGKILL)]:
        with subprocess.Popen(command(*grading(small_class, out), cache=cache), cwd=ROOT,
                              stdout=subprocess.PIPE, start_new_session=True) as grader:
            wait_until(lambda: len(list(out.glob("graded/*.json"))) >= results, "some results")
            time.sleep(chance.random() / 10)
            os.killpg(grader.pid, how)
    assay(*grading(small_class, out), cache=cache, status=0)
    assay(*grading(small_class, tmp_path / "whole"), status=0)
    assert contents(out) == contents(tmp_path / "whole")


@pytest.mark.skipif(not IS_ROOT or run(["unshare", "-m", "true"]).returncode != 0,
                    reason="needs a private mount")
@pytest.mark.parametrize("full", rest_slow(["out", "cache"]))
def test_a_full_disk_is_no_zero_and_the_run_resumes(tmp_path, small_class, full):
    assay(*grading(small_class, tmp_path / "whole"), status=0)
    cache, out = cache_without_evidence(tmp_path / "cache"), tmp_path / "out"
    small = out if full == "out" else cache / "v1/work"
    small.mkdir(exist_ok=True)
    script = ('small=$1; out=$2; shift 2; mount -t tmpfs -o size=100k tmpfs "$small"; "$@"; '
              'echo "first: $?"; cat "$out/grades.csv"; echo second; '
              'mount -o remount,size=2g "$small"; "$@" && cp -r "$out" "$out-copy"')
    done = run(["unshare", "-m", "sh", "-c", script, "sh", small, out,
                *command(*grading(small_class, out), cache=cache)], 0)
    assert "first: 3" in done.stdout and ",graded," not in done.stdout.split("second")[0]
    assert "No space left" in done.stderr or "disk is full" in done.stderr
    assert contents(tmp_path / "out-copy") == contents(tmp_path / "whole")


def test_a_failed_regrade_keeps_good_results(tmp_path, small_class):
    out = tmp_path / "out"
    assay(*grading(small_class, out), status=0)
    good = contents(out / "results")
    write(small_class, {"new/choose.cpp": RIGHT})
    assay(*grading(small_class, out, "--cxx", "no-such-compiler"), status=3)
    assert contents(out / "results").items() >= good.items()
    assert grades(out)["s0"]["total"] == "3" and "earlier run" in grades(out)["s0"]["flags"]
    assert (grades(out)["new"]["status"], grades(out)["new"]["total"]) == ("error", "")
    assert criteria(result_of(out, "new"))["choose.edges"]["status"] == "error"


def test_a_student_who_leaves_is_set_aside(course):
    course.grade(work("s0/") | work("s1/"))
    assert "- s0" in course.grade(work("s1/"))
    assert (course.out / "removed/results/s0.json").exists()


@pytest.mark.slow
def test_two_runs_on_one_folder(tmp_path, small_class):
    words = command(*grading(small_class, tmp_path / "out"), cache=cache_without_evidence(tmp_path / "cache"))
    runs = [subprocess.Popen(words, cwd=ROOT, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [each.wait() for each in runs] == [0, 0]
    assay(*grading(small_class, tmp_path / "alone"), status=0)
    assert contents(tmp_path / "out") == contents(tmp_path / "alone")


def test_shares_merge_into_the_outputs_of_one_run(tmp_path, small_class):
    words = command(*grading(small_class, tmp_path / "share-{}", "--shard", "{}/3"))
    run(["parallel", "--will-cite", "--quote", *words, ":::", "1", "2", "3"], 0)
    shares = [tmp_path / f"share-{number}" for number in (1, 2, 3)]
    assert sum(len(grades(share)) for share in shares) == 12
    assert "shard 3/3 is missing" in assay("merge", *shares[:2], "-o", tmp_path / "out", status=2).stderr
    assay("merge", *shares, "-o", tmp_path / "out", status=0)
    assay(*grading(small_class, tmp_path / "whole"), status=0)
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")


def test_the_cache_keeps_to_its_limit(tmp_path, starter):
    cache = cache_without_evidence(tmp_path / "cache")
    edit(starter / "rubric.yaml", "seed: 4", "seed: 6")
    assay("check", "reference", "--cache-limit", 20, cwd=starter, cache=cache, status=0)
    assert 0 < sum(path.stat().st_size for path in cache.rglob("*") if path.is_file()) <= 20 << 20
