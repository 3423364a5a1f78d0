"""The two examples that run a course's own commands, beside a shell loop that runs the same with no sandbox."""

import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import yaml

from synthetic_class import ROOT
from timing import Bench

ENVIRONMENT = {"PATH": "/usr/local/bin:/usr/bin:/bin", "PYTHONDONTWRITEBYTECODE": "1"}
# The example, the file that students write, and a change that makes it wrong.
EXAMPLES = [("python", "stats.py", "# {}\n", ("middle - 1", "middle")),
            ("shell", "shell.c", "/* {} */\n", (" | O_TRUNC", ""))]


def script_for(example: Path) -> str:
    """Arguments: a student's folder, and an empty one to work in."""
    problem = yaml.safe_load((example / "rubric.yaml").read_text())["problems"][0]
    tests = example / "testcases" / problem["id"]
    lines = ['cd "$2"', 'cp "$1"/* .', problem.get("build", "")]
    for command in problem["commands"].values():
        if isinstance(command, str):
            lines.append(command)
        else:
            lines += [shlex.join(["cp", *(str(tests / name) for name in command["with"]), "."]), command["run"]]
    for listed in sorted((tests / "cases").glob("*.yaml")):
        for case in yaml.safe_load(listed.read_text()):
            lines += [f"printf %s {shlex.quote(text)} > {name}" for name, text in case.get("files", {}).items()]
            lines.append(f'[ "$(printf %s {shlex.quote(case.get("input", ""))} | {problem["program"]["run"]})" = '
                         f'{shlex.quote(case.get("output", "").rstrip())} ]')
    return "\n".join(lines)


def measure_example(bench: Bench, name: str, file: str, comment: str, slip: tuple[str, str]) -> None:
    example = ROOT / "examples" / name
    script, right = script_for(example), (example / "reference" / file).read_text()
    if slip[0] not in right:
        raise RuntimeError(f"{file} has no '{slip[0]}' to change")

    def write_class(folder: Path, size: int) -> list[Path]:
        """Every answer differs, so that none is in the cache, and every third is wrong."""
        students = [folder / f"student-{number}" for number in range(size)]
        for number, student in enumerate(students):
            shutil.copytree(example / "reference", student)
            code = right.replace(*slip) if number % 3 == 2 else right
            (student / file).write_text(code + comment.format(f"{folder.name} {number}"))
        return students

    def run_plainly(student: Path) -> None:
        with tempfile.TemporaryDirectory(dir=bench.work) as folder:
            subprocess.run(["bash", "-c", script, "bash", student, folder], env=ENVIRONMENT, check=False,
                           stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    bench.take_turns(f"examples/{name}: assay grade / a shell loop", example, write_class, run_plainly)


def measure(bench: Bench) -> None:
    for example in EXAMPLES:
        measure_example(bench, *example)
