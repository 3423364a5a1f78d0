"""What a second download, a fresh export or a new override may change in a graded folder, and what not."""

import re

import pytest

from course import TITLE, canvas_export, work
from support import assay, edit, write

ANN, BO = "ashann_101_901_", "birchbo_102_902_"
MOODLE_ANN, MOODLE_BO = "Ann_0_assignsubmission_file/", "Bo_1_assignsubmission_file/"


def worksheet(*days):
    """Ann and Bo handed in on these days of December, or not at all."""
    return "Identifier,Full name,Grade,Maximum grade,Last modified (submission),Last modified (grade)\n" + "".join(
        f"Participant {number},{name},,10.00,{f'{day} Dec 2026 09:00' if day else '-'},-\n"
        for number, (name, day) in enumerate(zip(["Ann", "Bo"], days)))


def moodle(course):
    return course.column("Grade", "Full name", "moodle.csv")


def test_a_second_moodle_download_keeps_the_work_that_was_on_time(strict):
    strict.grade(work(MOODLE_ANN) | work(MOODLE_BO, 2), roster=worksheet(4, 4))
    for _ in range(2):
        strict.grade(work(MOODLE_ANN) | {MOODLE_ANN + "report.pdf": "PDF"} | work(MOODLE_BO), roster=worksheet(7, 14))
        assert moodle(strict) == {"Ann": "10", "Bo": "7"}


def test_a_return_to_earlier_work_in_moodle_counts(strict):
    for day, points, mark in [(1, 5, "10"), (2, 0, "5"), (3, 5, "10")]:
        strict.grade(work(MOODLE_ANN, points), roster=worksheet(day))
        assert moodle(strict) == {"Ann": mark}


def test_a_worksheet_dates_only_the_work_that_came_with_it(strict):
    strict.grade(work(MOODLE_ANN, 2), roster=worksheet(4, None))
    assert "no worksheet dates this work" in strict.grade(work(MOODLE_BO), "--add")
    assert moodle(strict) == {"Ann": "7"}
    for roster in (worksheet(7, 7), None):
        assert "Moodle has a later hand-in of theirs" in strict.grade(None, "--add", roster=roster)
        assert moodle(strict) == {"Bo": "8"}


@pytest.mark.parametrize("rule, decided, mark", [
    ("", "days_late: 1", "9"), ("", "days_late: 5", "7"), ("", "days_late: 2, attempt: 1", "7"),
    ("attempt: best, ", "days_late: 2", "8"), ("attempt: best, ", "days_late: 4", "7")])
def test_days_late_spares_an_attempt_that_was_on_time(strict, rule, decided, mark):
    edit(strict.rubric, "cutoff_days", rule + "cutoff_days")
    strict.grade(work(ANN, 2))
    strict.decide(f"101: {{{decided}}}")
    strict.grade(work("ashann_LATE_101_950_"), "--add")
    assert strict.canvas() == {"101": mark}


@pytest.mark.parametrize("how", [(), ("--add",)])
def test_a_new_hand_in_replaces_work_that_was_e_mailed_before_it(course, how):
    course.grade(work(BO), roster=canvas_export(["", ""]))
    course.grade(work("ann/", 2), "--add", source="e-mail")
    course.grade(work(ANN) | work(BO), "--roster", "roster.csv", *how)
    assert course.canvas() == {"101": "10", "102": "10"}
    course.grade(work("ann/", 0), "--add", source="e-mail")
    course.grade(None, "--roster", "roster.csv", *how)
    assert course.canvas() == {"101": "5", "102": "10"}


def test_a_confirmation_is_for_the_doubts_that_were_shown(course):
    course.grade({ANN + "hw.pdf": "PDF", BO + "hw.pdf": "PDF"}, roster=canvas_export(["", ""]))
    course.decide("101: {confirmed: true}\n  102: {confirmed: true}")
    course.grade(None, "--roster", "roster.csv")
    assert course.canvas() == {"101": "0", "102": "0"}
    said = course.grade(None, roster=canvas_export(["8.50", "EX"]))
    assert course.canvas() == {}
    course.decide("101: {confirmed: true, %s}\n  102: {confirmed: true, excused: false}"
                  % re.search(r"`(for: \w+)`", said)[1])
    course.grade(None, "--roster", "roster.csv")
    assert course.canvas() == {"101": "0", "102": "0"}


def test_a_zero_entered_by_hand_is_not_taken_for_an_old_one_of_ours(course):
    course.grade(work(BO), roster=canvas_export(["", ""]))
    for held, marks in [("0.00", {"101": "10"}), ("10.00", {"101": "10"}), ("0.00", {})]:
        course.grade(work(ANN) | work(BO), roster=canvas_export([held, "10.00"]))
        assert course.canvas() == marks | {"102": "10"}


def test_named_overrides_hold_through_a_late_batch_or_a_partial_regrade(course):
    write(course.folder, {"mine.yaml": "students:\n  101: {adjustments: [{points: 2, comment: Appeal}]}\n"})
    course.grade(work(ANN, 2), "--overrides", "mine.yaml")
    course.grade(None, "--only", "twice")
    course.grade(work(BO), "--add")
    assert course.canvas() == {"101": "9", "102": "10"}
    (course.folder / "mine.yaml").unlink()
    assert "mine.yaml: the earlier run's overrides" in course.grade(None, "--add", status=2)


def test_zeros_wait_until_the_exports_column_is_found(course):
    course.grade(work(ANN), roster=canvas_export(["", "EX", ""]).replace(TITLE, "HW"))
    assert course.canvas() == {"101": "10"}
    for column in (("--column", "HW"), ()):
        course.grade(None, "--roster", "roster.csv", *column)
        assert course.canvas() == {"101": "10", "103": "0"}


@pytest.mark.parametrize("year, marks", [(2999, {}), (2020, {"102": "0"})])
def test_there_is_no_zero_while_an_extension_runs(strict, year, marks):
    strict.decide(f"102: {{extension: {year}-01-15 23:59}}")
    strict.grade(work(ANN), roster=canvas_export(["", ""]))
    assert strict.canvas() == {"101": "10"} | marks


def test_merge_says_that_it_cannot_match_a_hand_in(course):
    write(course.folder, work("in/anne/") | {"roster.csv": canvas_export([""])})
    assay("grade", "in", "-o", "share", "--shard", "1/1", "--rubric", "hw", "--roster", "roster.csv",
          cwd=course.folder, status=0)
    course.decide("101: {handed_in_as: anne}")
    assert "was not applied" in assay("merge", "share", "-o", "out", cwd=course.folder, status=0).stdout
    assert course.canvas() == {}
