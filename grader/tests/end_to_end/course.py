"""What the tests of whole classes share: a quick assignment, answers to it, and its outputs."""

import io
import shutil
import zipfile

from support import ROOT, assay, read_csv, write, write_zip

TITLE = "Week 5"
RUBRIC = f"""format: 1
title: {TITLE}
seed: 4815162342
problems:
  - id: largest
    criteria:
      - {{id: examples, points: 1, checks: Largest.Examples}}
      - {{id: random, points: 2, checks: Largest.Random}}
      - {{id: empty, points: 1, checks: Largest.Empty}}
      - {{id: long, points: 1, checks: Largest.Long, visibility: hidden}}
  - id: twice
    criteria:
      - {{id: positive, points: 2, checks: Twice.Positive}}
      - {{id: negative, points: 3, checks: Twice.Negative}}
"""
STYLE = "      - {id: style, points: 2, manual: true}\n"
LATE = "late: {due: 2026-12-05 23:59, time_zone: UTC, penalty_per_day: 1, cutoff_days: 3}\n"

# Answers, by the points that they earn out of 5.
LARGEST = {5: (ROOT / "examples/starter/reference/largest.cpp").read_text(),
           2: '#include "largest.hpp"\nint largest(const std::vector<int>& values) {\n    int best = 0;\n'
              "    for (int value : values) best = value > best ? value : best;\n    return best;\n}\n",
           0: '#include "largest.hpp"\nint largest(const std::vector<int>& values) { return values.at(0); }\n'}
TWICE = {5: "int twice(int n) { return 2 * n; }\n", 2: "int twice(int n) { return n < 0 ? 0 : 2 * n; }\n",
         0: "int twice(int n) { return n; }\n"}


def make_assignment(folder, more=""):
    """The starter with a second problem, worth 10 in all. `more` goes at the end of its rubric."""
    shutil.copytree(ROOT / "examples/starter", folder)
    return write(folder, {
        "rubric.yaml": RUBRIC + more, "reference/twice.cpp": TWICE[5],
        "student_template/twice.hpp": "#pragma once\nint twice(int n);\n",
        "student_template/twice.cpp": "int twice(int) { return 0; }\n",
        "testcases/twice/binding.hpp":
            '#pragma once\n#include "assay/bind.hpp"\n#include "twice.hpp"\nASSAY_BIND(twice);\n',
        "testcases/twice/checks.cpp":
            '#include "assay/check.hpp"\n#include "binding.hpp"\n'
            "TEST(Twice, Positive) { assay::expectEqual(student::twice(4), 8); }\n"
            "TEST(Twice, Negative) { assay::expectEqual(student::twice(-4), -8); }\n"})


def work(prefix, largest=5, twice=5):
    """Files that earn these points; None leaves one out."""
    return {prefix + name: answers[points] for name, answers, points in (
        ("largest.cpp", LARGEST, largest), ("twice.cpp", TWICE, twice)) if points is not None}


def zipped(files):
    return write_zip(io.BytesIO(), files).getvalue()


def unzipped(source):
    with zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class Course:
    """An instructor's working folder, with the assignment in hw/ and the results in out/."""

    def __init__(self, folder, more=""):
        self.folder, self.out = folder, folder / "out"
        self.rubric = make_assignment(folder / "hw", more) / "rubric.yaml"

    def grade(self, files, *arguments, roster=None, status=0, source="download"):
        """Grades these files as the download; with None, the one that is there."""
        if files is not None:
            shutil.rmtree(self.folder / source, ignore_errors=True)
            write(self.folder / source, files)
        if roster is not None:
            write(self.folder, {"roster.csv": roster})
            arguments += ("--roster", "roster.csv")
        done = assay("grade", source, "-o", "out", "--rubric", "hw", *arguments, cwd=self.folder, status=status)
        return done.stdout + done.stderr

    def decide(self, students, more=""):
        write(self.out, {"overrides.yaml": f"format: 1\n{more}students:\n  {students}\n"})

    def column(self, name, key="student", file="grades.csv"):
        return {row[key]: row[name] for row in read_csv(self.out / file)}

    def canvas(self):
        """The marks to import, by Canvas id."""
        return {row["ID"]: list(row.values())[-1] for row in read_csv(self.out / "canvas.csv")[1:]}


def canvas_export(marks, maximum="10.00"):
    """`marks` gives Ann (101), Bo (102) and so on what they already have."""
    people = ["Ash, Ann", "Birch, Bo", "Cedar, Cy", "Dogwood, Di", "Elm, Ed"]
    return (f"Student,ID,SIS User ID,SIS Login ID,Section,{TITLE} (55),Week 6 (56)\n"
            f'    Points Possible,,,,,"{maximum}",7.00\n' + "".join(
                f'"{name}",{101 + index},S{index},{name.split()[1].lower()},A,"{mark}",1\n'
                for index, (name, mark) in enumerate(zip(people, marks))))
