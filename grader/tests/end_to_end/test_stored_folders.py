"""A folder that release 1.1 wrote, with a term's decisions in it, opens whole."""

import json
import shutil
import zipfile

import pytest

from browser import Review
from course import LATE, STYLE, Course, work
from support import ROOT, assay, edit

TO_IMPORT = {"101": "10.5", "102": "9", "103": "EX", "104": "0", "105": "12", "106": "8.5", "107": "6", "108": "7",
             "109": "1"}


@pytest.fixture
def term(tmp_path):
    """out/ has confirmations, overrides, flags marked as seen and two markers' marks. The shares have none."""
    with zipfile.ZipFile(ROOT / "grader/tests/data/gradebook-1.1.zip") as archive:
        archive.extractall(tmp_path)
    shutil.rmtree(tmp_path / "hw")
    course = Course(tmp_path, STYLE + LATE)
    assert course.canvas() == TO_IMPORT
    return course


def needing_a_look(course):
    return (course.out / "index.html").read_text().split('id="look-count">')[1].split("<")[0]


@pytest.mark.parametrize("arguments", [(), ("--only", "largest")])
def test_it_regrades_to_the_same_marks(term, arguments):
    assert "moved" not in term.grade(None, "--roster", "roster.csv", *arguments)
    assert term.canvas() == TO_IMPORT and needing_a_look(term) == "1"
    assert "twice.cpp:1: Name this." in term.column("message", file="mail-merge.csv")["ashann-101"]
    assert not (term.out / "removed").exists()


def test_its_review_goes_on(term):
    with Review(term.out) as review:
        assert "Long function" in review.request(review.link("ashann-101")).text
        review.change("gumgil-107", "points", criterion="twice.style", points="2")
    assert term.canvas() == TO_IMPORT | {"107": "7"} and needing_a_look(term) == "1"


def test_its_shares_merge_under_its_decisions(term):
    assay("merge", "share-1", "share-2", "-o", "out", cwd=term.folder, status=0)
    assert term.canvas() == TO_IMPORT


def test_its_days_late_are_for_the_attempt_that_it_had(term):
    term.grade(work("birchbo_LATE_102_990_", 0, None), "--add", source="late")
    assert "102" not in term.canvas() and "were set for other work" in term.column("flags")["birchbo-102"]


def test_its_points_are_out_of_the_maximum_that_it_had(term):
    edit(term.rubric, "id: style, points: 2", "id: style, points: 20")
    term.grade(None, "--roster", "roster.csv")
    assert "101" not in term.canvas() and "out of 2, but is now worth 20" in term.column("flags")["ashann-101"]


def test_it_is_migrated_once(term):
    with Review(term.out) as review:
        review.change("gumgil-107", "comment", text="Seen.")
    assert json.loads((term.out / "run.json").read_text())["format"] == 2
    assert term.canvas() == TO_IMPORT and needing_a_look(term) == "1"
    record = json.loads((term.out / "graded/gumgil-107.json").read_text())
    assert record["versions"][1]["marks"]["flags_typed"] == [{"kind": "unbuilt"}]
