"""What students get, and the Gradescope autograder."""

import json
import os
import shutil
import subprocess
import zipfile

import pytest
import yaml

import hostile
from restricted import without_namespaces_or_landlock
from support import (IS_ROOT, RIGHT, ROOT, as_nobody, assay, command, contents, edit, give_to_nobody, rest_slow, run,
                     sample, wait_until, write)


@pytest.mark.slow
@pytest.mark.parametrize("language, pattern", [("cpp", "*.cpp"), ("java", "java/*.java")])
def test_a_student_goes_from_nothing_to_all_visible_points(tmp_path, open_folder, language, pattern):
    assay("handout", tmp_path / "made", "--language", language, status=0)
    kit = shutil.move(tmp_path / "made", open_folder / "my homework")
    (kit / ".assay/bin/assay").chmod(0o644)  # As after unzipping.
    (open_folder / "home").mkdir()
    give_to_nobody(open_folder)
    options = {"cwd": kit, "env": {"PATH": "/usr/bin:/bin", "HOME": str(open_folder / "home")},
               **as_nobody()}
    assert " 0 / 26.5\n" in run(["./assay", "check"], 1, **options).stdout
    for solution in (ROOT / "reference").glob(pattern):
        if (kit / solution.name).exists():
            (kit / solution.name).write_text(solution.read_text())
    report = run(["./assay", "check"], 0, **options).stdout
    assert "26.5 / 26.5" in report and "Another 3.5 of the 30 points are hidden" in report

    files = contents(kit)
    assert sum(map(len, files.values())) < 15 << 20
    assert "statically linked" in run(["file", kit / ".assay/bin/assay"]).stdout
    everything = b"".join(content for name, content in files.items() if name.startswith(".assay"))
    for secret in (b"7304186529", b"LargeBoards", b"LetterSize", b"Queens_First", b"expect-score"):
        assert secret not in everything
    for workflow in (".github/workflows/check.yml", ".gitlab-ci.yml"):
        assert "./assay check" in json.dumps(yaml.safe_load(files[workflow]))


def test_a_kit_for_one_problem_builds_its_demo(tmp_path):
    assay("handout", tmp_path / "kit", "--only", "mile", status=0)
    assert not (tmp_path / "kit/choose.cpp").exists()
    write(tmp_path / "kit", {"mile.cpp": sample("mile/rolling_row.cpp") + "int main() { return 0; }\n"})
    run(["sh", "-c", "cmake -B build -G Ninja && cmake --build build"], 0, cwd=tmp_path / "kit")
    assert run(["build/vankin_demo"], 0, cwd=tmp_path / "kit").stdout.endswith("Best Mile: 15\n")


@pytest.mark.slow
def test_the_template_builds_alone_and_its_demos_work(tmp_path):
    folder = shutil.copytree(ROOT / "student_template", tmp_path / "template")
    for name in ("choose", "nqueens", "kilometer"):
        shutil.copy(ROOT / f"reference/{name}.cpp", folder)
    write(folder, {"maze.cpp": sample("maze/helpers_and_shuffling.cpp")})
    run(["sh", "-c", "cmake -B build -G Ninja && cmake --build build"], 0, cwd=folder)

    def demo(*words):
        return run([f"build/{words[0]}", *words[1:]], 0, cwd=folder).stdout

    assert demo("pascal_demo").splitlines()[4] == "1\t4\t6\t4\t1\t"
    assert demo("queens_demo", "4").startswith("+ Q + + \n")
    assert demo("vankin_demo").endswith("Best Mile: 0\nBest Kilometer: 25\n")
    assert "#.#\n#.#\n#.#\n" in demo("maze_demo", "1", "1")
    demo("maze_demo", "380", "285")
    assert "571 x 761" in run(["file", folder / "maze-solution.png"]).stdout


HELPER = "inline int scan(const int* at, const int* end) {\n    return *std::max_element(at, end);\n}\n"


def hide_in_binding(root, definition, values):
    write(root, {"testcases/largest/shared.hpp": f'#pragma once\n#include "largest.hpp"\n{definition}\n'})
    edit(root / "testcases/largest/binding.hpp", "ASSAY_BIND", '#include "shared.hpp"\nASSAY_BIND')
    edit(root / "testcases/largest/hidden.cpp", "values.back() = 1", f"values = {values}")


@pytest.mark.slow
def test_a_kit_has_what_its_bindings_need(tmp_path, starter):
    hide_in_binding(starter, '#include "adapter.inc"', "{student::largestOfTwo(1, 2), 5}")
    write(starter, {"testcases/largest/adapter.inc": "inline int largestOfTwo(int a, int b) {\n"
                    "    return largest({a, b});\n}\nASSAY_BIND(largestOfTwo);\n"})
    shutil.copy(starter / "student_template/largest.hpp", starter / "reference")
    edit(starter / "reference/largest.cpp", '"largest.hpp"', "<largest.hpp>")
    assay("handout", tmp_path / "kit", cwd=starter, status=0)
    shutil.copy(starter / "reference/largest.cpp", tmp_path / "kit")
    assert "4 / 4" in assay("check", program=tmp_path / "kit/assay", cwd=tmp_path / "kit", status=0).stdout


@pytest.mark.parametrize("leak, said", rest_slow([
    (lambda root: shutil.copy(root / "reference/largest.cpp", root / "student_template"),
     "largest.cpp earns points as it stands"),
    (lambda root: shutil.copy(root / "reference/largest.cpp", root / "student_template/notes.txt"),
     "notes.txt holds the code of reference/largest.cpp"),
    (lambda root: shutil.copy(root / "testcases/largest/hidden.cpp", root / "student_template/x.bak"),
     "x.bak holds the code of testcases/largest/hidden.cpp"),
    (lambda root: write(root, {"student_template/HANDOUT.md": "seed 4815162342"}),
     "HANDOUT.md holds the grading seed"),
    (lambda root: edit(root / "rubric.yaml", ", visibility: hidden", ""),
     "a visible check uses the reference"),
    (lambda root: edit(root / "rubric.yaml", "requires: examples", "visibility: hidden"),
     "Largest.Empty in the same file is not"),
    (lambda root: write(root, {"reference/scan.hpp": HELPER, "student_template/scan.hpp": HELPER}),
     "scan.hpp holds the code of reference/scan.hpp"),
    (lambda root: hide_in_binding(root, "inline const std::vector<int> tricky = {-7, -3};", "tricky"),
     "testcases/largest/shared.hpp:3: tricky is for hidden checks only"),
    (lambda root: hide_in_binding(root, "struct Cases { static inline std::vector<int> all = {-7, -3}; };",
                                  "Cases::all"), "shared.hpp:3: Cases is for hidden checks only"),
    (lambda root: hide_in_binding(root, "inline int scenario() { return largest({-7, -3}); }\n"
                                  "ASSAY_BIND(scenario);", "{student::scenario()}"),
     "shared.hpp:3: scenario is for hidden checks only")], quick=8))
def test_handout_refuses_to_leak(tmp_path, starter, leak, said):
    leak(starter)
    assert said in assay("handout", tmp_path / "kit", cwd=starter, status=2).stderr
    assert not (tmp_path / "kit").exists()


@pytest.mark.slow
@pytest.mark.skipif(not IS_ROOT, reason="Gradescope runs as root")
def test_the_gradescope_autograder(tmp_path, open_folder, assignment):
    edit(assignment / "rubric.yaml", "sheets:",
         "late: {due: 2000-01-01 00:00 +00:00, penalty_per_day: 1}\nsheets:")
    assay("export", "gradescope", "-o", tmp_path / "upload.zip", "--minutes", 20, "--memory-mb", 1536, cwd=assignment,
          status=0)
    root = open_folder / "autograder"
    with zipfile.ZipFile(tmp_path / "upload.zip") as upload:
        assert upload.getinfo("run_autograder").external_attr >> 16 & 0o111
        assert all(limit in upload.read("run_autograder") for limit in (b":-1140}", b"--memory-cap 1328"))
        upload.extractall(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    container = {"cwd": root, "preexec_fn": without_namespaces_or_landlock}
    run(["sh", "source/setup.sh"], 0, **container)

    def submit(files, created="2026-12-05T20:00:00.123-08:00", **environment):
        shutil.rmtree(root / "submission", ignore_errors=True)
        (root / "submission").mkdir()
        write(root / "submission", files)
        write(root, {"submission_metadata.json": json.dumps({
            "created_at": created, "users": [{"name": "Synthetic"}],
            "assignment": {"due_date": "2026-12-06T04:30:00.000000+00:00", "late_due_date": None}})})
        run(["sh", "run_autograder"], 0, env=dict(os.environ, **environment), **container)
        results = json.loads((root / "results/results.json").read_text())
        assert results["output_format"] == "text"
        for test in results.get("tests", []):
            assert isinstance(test.get("number", ""), str) and test["status"] in ("passed", "failed")
        return results

    good = {path.name: path.read_text() for path in (ROOT / "reference").glob("*.cpp")}
    results = submit(good)
    assert results["score"] == sum(test["max_score"] for test in results["tests"]) == 30
    assert {test["visibility"] for test in results["tests"]} == {"visible"}
    assert [test["score"] for test in results["tests"] if test["name"] == "Hidden criteria"] == [3.5]
    late = submit(good, created="2026-12-06T21:00:00-08:00")
    assert late["score"] == 28 and "2 days late" in late["output"]
    assert submit({**good, "mile.cpp": sample("mile/best_starts_at_zero.cpp")})["score"] == 29.5
    assert submit({"Choose.java": sample("choose/no_memo.java")})["score"] == 4
    assert submit({})["score"] == 0
    peeks = hostile.escapes([root / "source/grader/assignment/rubric.yaml"], root / "results", 0, 0)
    assert submit({"choose.cpp": peeks["reads"][1]})["score"] == 4
    hanging = {"choose.cpp": hostile.MISBEHAVIOUR["blocks"][1]}
    assert submit({**good, **hanging})["score"] == 26
    hanging["choose.cpp"] += "// not in the cache\n"
    assert "NOT your mark" in submit(hanging, ASSAY_TIME_LIMIT="1")["output"]
    (root / "source/grader/bin/assay").unlink()
    assert "NOT your mark" in submit({"choose.cpp": RIGHT})["output"]


@pytest.mark.slow
def test_an_endless_loop_over_many_cases_leaves_the_other_points(tmp_path):
    """However slow the machine, each problem gets a check, and the 300 that hang do not all run."""
    problem = "{id: %s, files: [%s.c], program: true, criteria: [%s]}"
    each, all_or_nothing = "{id: each, points: 3, checks: 'cases/*', scoring: proportional}", \
        "{id: all, points: 2, checks: 'cases/*'}"
    problems = {"a": each, "b": all_or_nothing, "c": all_or_nothing}
    write(tmp_path, {"rubric.yaml": "format: 1\nlimits: {wait_seconds: 1}\nproblems:\n" + "".join(
        f"- {problem % (name, name, criteria)}\n" for name, criteria in problems.items())})
    for name, count in (("a", 300), ("b", 300), ("c", 1)):
        write(tmp_path / f"testcases/{name}/cases", {f"{n}.{end}": "" for n in range(count) for end in ("in", "ans")})
    loop = "int main(void) { for (volatile int n = 0;; n = 1) {} }\n"
    write(tmp_path / "work", {"a.c": loop, "b.c": loop, "c.c": "int main(void) { return 0; }\n"})
    done = assay("check", "work", "--format", "gradescope", "--time-limit", 3, "--draft", "draft.json", cwd=tmp_path)
    results = json.loads(done.stdout)
    assert [test["score"] for test in results["tests"]] == [0, 0, 2] and "The time ran out" in results["output"]
    assert results["extra_data"]["flags"] == ["a: the time ran out before all was checked, so the mark may be too low"]
    assert all("not checked" not in test["output"] for test in results["tests"])
    assert json.loads((tmp_path / "draft.json").read_text()) == results


def test_a_check_that_outlasts_the_time_loses_no_earlier_pass(tmp_path):
    write(tmp_path, {
        "rubric.yaml": "format: 1\nlimits: {wait_seconds: 600}\nproblems:\n  - {id: a, files: [a.c], program: true, "
                       "criteria: [{id: v, points: 3, checks: 'cases/*', scoring: proportional}]}\n",
        "work/a.c": "#include <stdio.h>\n#include <unistd.h>\n"
                    "int main(void) { if (getchar() == '3') pause(); return 0; }\n"})
    write(tmp_path / "testcases/a/cases", {f"{n}.{end}": text for n in "123" for end, text in (("in", n), ("ans", ""))})
    draft = tmp_path / "draft.json"
    words = command("check", "work", "--format", "gradescope", "--time-limit", 80_000, "--draft", draft)
    with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.DEVNULL) as grader:
        try:
            wait_until(lambda: draft.exists() and json.loads(draft.read_text())["score"] == 2, "passes are lost")
            assert grader.poll() is None and "the time ran out" in draft.read_text()
        finally:
            grader.kill()
