"""What the end-to-end tests share: running the real program, and making its inputs."""

import csv
import json
import os
import re
import shutil
import subprocess
import time
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("ASSAY_BUILD", ROOT / "build"))
PROGRAM = BUILD / "bin/assay"
CACHE = Path(os.environ.get("ASSAY_DEV_CACHE", BUILD / "cache")).resolve() / "tests"
NOBODY = 65534
IS_ROOT = os.geteuid() == 0

JAVA_FILES = {"choose": "Choose", "maze": "Maze", "nqueens": "NQueensPuzzle",
              "mile": "VankinsMile", "kilometer": "VankinsKilometer"}
RIGHT = (ROOT / "reference/choose.cpp").read_text()
HEAD = '#include "choose.hpp"\n'
IDENTITY = ("int f(int n);\n", "int f(int n) { return n; }\n")
LEAK_CHECK = "RC_GTEST_PROP(P, One, ()) { student::f(*rc::gen::inRange(0, 50)); expectNoLeak(); }"
PASCAL = "return k == 0 || k == n ? 1 : choose(n - 1, k - 1) + choose(n - 1, k);"


def rest_slow(values, quick=1):
    """The parameters of a matrix, of which a plain `scripts/test` runs the first few."""
    rows = [value if isinstance(value, tuple) else (value,) for value in values]
    return [pytest.param(*row, marks=[pytest.mark.slow] if at >= quick else []) for at, row in enumerate(rows)]


def command(*arguments, program=PROGRAM, cache=CACHE):
    return [str(word) for word in (program, "--cache-dir", cache, *arguments)]


def run(words, status=None, cwd=ROOT, **options):
    done = subprocess.run([str(word) for word in words], cwd=cwd, capture_output=True, text=True,
                          stdin=subprocess.DEVNULL, timeout=1800, **options)
    if status is not None:
        assert done.returncode == status, done.stdout[-4000:] + done.stderr[-4000:]
    return done


def assay(*arguments, status=None, program=PROGRAM, cache=CACHE, **options):
    return run(command(*arguments, program=program, cache=cache), status, **options)


def check(*arguments, **options):
    done = assay("check", "--format", "json", *arguments, **options)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def criteria(result):
    return {each["id"]: each for problem in result["problems"] for each in problem["criteria"]}


def write(folder, files):
    for name, content in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(folder)


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def sample(name):
    """A sample submission's code, by a name such as mile/rolling_row.cpp."""
    problem, file = name.split("/")
    text = (ROOT / "testcases" / problem / "samples" / file).read_text()
    return re.sub(r"\A(//.*\n)+\n", "", text)


def handed_in_as(sample_path):
    """The name under which a student would hand in this sample of the five problems."""
    problem = sample_path.parts[-3]
    return (JAVA_FILES[problem] if sample_path.suffix == ".java" else problem) + sample_path.suffix


def cache_without_evidence(folder):
    """A private cache that has the shared one's built files."""
    assay("check", "reference", status=0)
    store = folder / "v1/store"
    store.mkdir(parents=True)
    for entry in (CACHE / "v1/store").iterdir():
        if entry.is_dir():
            shutil.copytree(entry, store / entry.name, copy_function=link_or_copy)
        elif entry.name.startswith("inputs-"):
            shutil.copy(entry, store)
    return folder


def link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


def small_assignment(folder, declarations, reference, checks, **more):
    """One problem, p, with a point for each check in the suite P. Every function named f... is bound."""
    names = re.findall(r"(?:TEST|PROP)\(P, (\w+)", checks)
    bound = dict.fromkeys(re.findall(r"\b(f\w*)\(", declarations))
    return write(folder, {
        "rubric.yaml": "format: 1\nproblems:\n- id: p\n  criteria:\n" + "".join(
            f"  - {{id: {name}, points: 1, checks: P.{name}}}\n" for name in names),
        "student_template/p.hpp": "#pragma once\n" + declarations,
        "student_template/p.cpp": "",
        "reference/p.cpp": '#include "p.hpp"\n' + reference,
        "testcases/p/binding.hpp": '#pragma once\n#include "assay/bind.hpp"\n#include "p.hpp"\n' + "".join(
            f"ASSAY_BIND({name});\n" for name in bound),
        "testcases/p/checks.cpp": '#include "assay/check.hpp"\n#include "binding.hpp"\n'
                                  "using namespace assay;\n" + checks,
        **more})


def check_answer(assignment, code, *arguments, **options):
    """The criteria of a `small_assignment`, by their own ids."""
    work = write(assignment / "work", {"p.cpp": '#include "p.hpp"\n' + code})
    return own_criteria(check(work, *arguments, cwd=assignment, **options))


def own_criteria(result):
    return {name.split(".")[1]: each for name, each in criteria(result).items()}


def grade_all(assignment, students, *arguments):
    """Grades a table of answers as one class, beside the assignment. Gives each one's criteria, by their own ids."""
    folder, out = assignment.parent / "class", assignment.parent / "out"
    for name, files in students.items():
        write(folder / name, files)
    assay("grade", folder, "-o", out, "--rubric", assignment, *arguments, status=0)
    return {name: own_criteria(result_of(out, name)) for name in students}


def descendants(root):
    parents = {}
    for entry in Path("/proc").glob("[0-9]*/stat"):
        try:
            parents[int(entry.parent.name)] = int(entry.read_text().rsplit(") ", 1)[1].split()[1])
        except (OSError, IndexError):
            continue
    found = [root]
    for process in found:
        found.extend(child for child, parent in parents.items() if parent == process)
    return found[1:]


def name_if_running(process):
    try:
        name, rest = Path(f"/proc/{process}/stat").read_text().split("(", 1)[1].rsplit(") ", 1)
    except (OSError, IndexError):
        return None
    return None if rest.startswith("Z") else name


def java_choose(body, members=""):
    return f"public class Choose {{\n{members}\npublic static long choose(int n, int k) {{\n{body}\n}}}}\n"


def copy_assignment(folder):
    for part in ("reference", "student_template", "testcases"):
        shutil.copytree(ROOT / part, folder / part)
    shutil.copy(ROOT / "rubric.yaml", folder)
    edit(folder / "rubric.yaml", "near_miss: 60%\n", "")  # A fault that a test plants is often one edit from right.
    return folder


def read_csv(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def grades(out):
    return {row["student"]: row for row in read_csv(out / "grades.csv")}


def result_of(out, student):
    return json.loads((out / "results" / f"{student}.json").read_text())


def flag_kinds(out, student):
    return [flag["kind"] for problem in result_of(out, student)["problems"] for flag in problem.get("flags_typed", [])]


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


def as_nobody():
    """Options for `run` that drop root, if we have it."""
    return {"user": NOBODY, "group": NOBODY, "extra_groups": []} if IS_ROOT else {}


def give_to_nobody(folder):
    for path in [folder, *folder.rglob("*")] if IS_ROOT else []:
        os.lchown(path, NOBODY, NOBODY)


def wait_until(condition, what):
    """The deadline only keeps a broken test from hanging."""
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline, what
        time.sleep(0.02)
