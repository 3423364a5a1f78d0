"""Teams, scales, attempts, batches and overrides: what reaches the import files, and what does not."""

import json
import os
import re
import shutil
import zipfile

import pytest

from course import LARGEST, LATE, STYLE, TITLE, TWICE, Course, canvas_export, work, zipped
from support import ROOT, assay, check, contents, edit, give_to_nobody, read_csv, result_of, run, write, write_zip

ANN, BO = "ashann_101_901_", "birchbo_102_902_"
WORKSHEET = ("Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission),Last modified (grade),"
             "Feedback comments\n")


def blackboard(day, login="ann", time="12-00-00"):
    return f"HW_{login}_attempt_2026-12-{day:02}-{time}_"


def test_marks_are_scaled_in_the_exports_own_format(course):
    said = course.grade(work(ANN, 5, 2), roster=canvas_export(["", ""], "12,50"))
    assert "Canvas has this assignment out of 12.5, so marks out of 10 were scaled" in said
    assert course.canvas() == {"101": "8,75", "102": "0"}
    course.grade(None, "--column", "week 6", "--replace-marks", "--roster", "roster.csv")
    assert read_csv(course.out / "canvas.csv")[1]["Week 6 (56)"] == "4.9"
    assert "did you mean 'Week 6'?" in course.grade(None, "--column", "Weak 6", "--roster", "roster.csv", status=2)


def test_a_refusal_writes_nothing(course):
    assert "roster.csv: 'Week 5 (55)' is out of 'lots'" in course.grade(
        work(ANN), roster=canvas_export([""], "lots"), status=2)
    assert not course.out.exists()


def test_above_the_maximum_only_moodle_is_capped(course):
    course.decide("101: {adjustments: [{points: 2, comment: Bonus}]}")
    assert "above the maximum of 10" in course.grade(work(ANN), roster=canvas_export([""], "100"))
    assert course.canvas() == {"101": "120"}
    shutil.rmtree(course.out / "graded")
    said = course.grade(work("Ann_101_assignsubmission_file/"), roster=WORKSHEET + "Participant 101,Ann,,,100.00,-,-,")
    assert "so it gets the maximum" in said and read_csv(course.out / "moodle.csv")[0]["Grade"] == "100"


def test_marks_that_a_person_entered_are_left_alone(course):
    files = work(ANN) | work(BO) | work("cedarcy_103_903_")
    said = course.grade(files, roster=canvas_export(["", "6.50", "EX", "3", "0"]))
    assert course.canvas() == {"101": "10", "105": "0"} and "already has the mark 6.50" in said
    assert course.column("status")["cedarcy-103"] == "excused"
    # Ann's 10 is ours, so a regrade may replace it; Ed's 0 has been changed by hand since.
    course.grade(files | work(ANN, 2), roster=canvas_export(["10.00", "6.50", "EX", "3", "4"]))
    assert course.canvas() == {"101": "7"}
    course.grade(None, "--roster", "roster.csv", "--replace-marks")
    assert course.canvas() == {"101": "7", "102": "10"}
    course.decide("105: {confirmed: true}")
    course.grade(None, "--roster", "roster.csv")
    assert course.canvas() == {"101": "7", "105": "0"}


def test_a_hand_in_that_only_the_lms_knows_is_no_zero(course):
    said = course.grade(work(blackboard(1)), roster=f"Username,{TITLE} [Total Pts: 10 Score] |7\n"
                        "ann,Needs Grading\nbo,Needs Grading\ncy,\n")
    assert (course.out / "blackboard.csv").read_text().startswith(f'"Username","{TITLE} [Total Pts: 10 Score] |7"')
    assert [list(row.values())[:2] for row in read_csv(course.out / "blackboard.csv")] == [["ann", "10"], ["cy", "0"]]
    assert "bo: Blackboard has a hand-in of theirs that is not in the download" in said


def test_work_that_belongs_to_nobody_holds_back_the_zeros(course):
    files = work(ANN) | {"twice.cpp": TWICE[5], "index.html": ""}
    course.grade(files, roster=canvas_export(["", ""]))
    assert course.canvas() == {"101": "10"}
    course.decide("", "ignore: [twice.cpp]\n")
    course.grade(None, "--roster", "roster.csv")
    assert course.canvas() == {"101": "10", "102": "0"}


def test_the_instructor_says_whose_a_hand_in_is(course):
    course.grade(work("anne/", 2), roster=canvas_export(["", ""]))
    assert course.canvas() == {}
    course.decide("101: {handed_in_as: anne}")
    course.grade(None, "--roster", "roster.csv")
    assert course.canvas() == {"101": "7", "102": "0"}


def test_a_team_shares_its_mark_and_its_overrides(tmp_path):
    course = Course(tmp_path, STYLE)
    write(tmp_path, {"teams.csv": "Student,Team\nann,Red\nS1,Red\n\"Cedar, Cy\",Blue\n"})
    course.decide("Red: {manual: {twice.style: 2}}\n  bo: {adjustments: [{points: -1, comment: Absent}]}")
    said = course.grade(work("red_101_901_"), "--groups", "teams.csv", roster=canvas_export([""] * 4, "12"))
    assert course.canvas() == {"101": "12", "102": "11", "103": "0", "104": "0"}
    assert "grade each student individually" in said
    write(tmp_path, {"teams.csv": "Student,Team\nanne,Red\n"})
    assert "teams.csv: anne is not on the roster" in course.grade(
        None, "--groups", "teams.csv", "--roster", "roster.csv", status=2)


def test_team_mates_with_different_work_wait_for_a_choice(course):
    write(course.folder, {"teams.csv": "Username,Group\nann,Red\nbo,Red\ncy,Red\n"})
    course.grade(work("ann/", 2) | work("bo/"), "--groups", "teams.csv")
    assert set(course.column("ready").values()) == {"no"}
    course.decide("Red: {attempt: 1}")
    course.grade(None, "--groups", "teams.csv")
    assert set(course.column("ready").values()) == {"yes"} and set(course.column("total").values()) == {"7"}


def test_a_team_mates_report_is_no_rival(course):
    said = course.grade(work("ann/") | {"bo/report.pdf": "PDF"}, roster="Username,Group\nann,Red\nbo,Red\n")
    assert course.column("ready") == {"ann": "yes", "bo": "yes"} and "were taken for teams" in said


def test_a_canvas_team_waits_while_a_member_has_another_mark(course):
    write(course.folder, {"teams.csv": "Username,Group\nann,Red\nbo,Red\n"})
    course.grade(work("red_101_901_"), "--groups", "teams.csv", roster=canvas_export(["", "7"]))
    assert course.canvas() == {}
    course.decide("101: {confirmed: true}")
    course.grade(None, "--add")
    assert course.canvas() == {"101": "10"}


def test_tutorial_groups_are_not_teams(course):
    course.grade(work("ann/", 2) | work("bo/"), roster="Username,Group\nann,Monday\nbo,Monday\ncy,Monday\n")
    assert course.column("total") == {"ann": "7", "bo": "10", "cy": ""}


def test_a_moodle_team_without_the_worksheet_is_not_exported(course):
    course.grade(work("Team Red_12_assignsubmission_file/") | work("Owls_13_assignsubmission_file/"))
    assert course.column("Grade", "Identifier", "moodle.csv") == {}


PANDAS = work("Red Pandas_12_assignsubmission_file/", 2) | work("Ann Ash_13_assignsubmission_file/")


@pytest.mark.parametrize("roster", [
    None, "Name\nAnn Ash\nRed Pandas\n", "Name,Group\nAnn Ash,Ann Ash\nBo Birch,Ann Ash\nCy Cedar,Red Pandas\n"])
def test_moodle_numbers_that_could_be_teams_are_not_exported(course, roster):
    said = course.grade(PANDAS, roster=roster)
    assert read_csv(course.out / "moodle.csv") == [] and not (course.out / "moodle-feedback.zip").exists()
    assert "or add --individual" in said and "out/moodle.csv" not in said
    assert {"7", "10"} <= set(course.column("total").values())


def test_the_instructor_vouches_for_moodles_numbers(course):
    def exported():
        assert (course.out / "moodle-feedback.zip").exists()
        return course.column("Grade", "Identifier", "moodle.csv")

    course.grade(PANDAS, "--individual")
    assert exported() == {"Participant 12": "7", "Participant 13": "10"}
    course.grade(work("Bo_14_assignsubmission_file/"), "--add", source="late")
    assert exported() == {"Participant 12": "7", "Participant 13": "10", "Participant 14": "10"}


@pytest.mark.parametrize("headings, word, yes, no", [
    ("Identifier,Full name,Grade,Maximum grade,Grade can be changed", "Participant ", "Yes", "No"),
    ("ID,Vollständiger Name,Bewertung,Bestwertung,Bewertung kann geändert werden", "Teilnehmer/in", "Ja", "Nein")])
def test_a_locked_moodle_grade_is_flagged(course, headings, word, yes, no):
    course.grade(work("Ann_1_assignsubmission_file/") | work("Bo_2_assignsubmission_file/"),
                 roster=f"{headings}\n{word}1,Ann,,10.00,{yes}\n{word}2,Bo,,10.00,{no}\n")
    assert {key: "locked" in flags for key, flags in course.column("flags").items()} == {"Ann-1": False, "Bo-2": True}


def test_brightspaces_own_index_is_nobodys_hand_in(course):
    said = course.grade(work("1-9 - Ann Ash - Dec 4, 2026 310 PM/") | {"index.html": "<table></table>"},
                        roster="Name,Username\nAnn Ash,ann\nBo Birch,bo\n")
    assert "belong to nobody" not in said
    assert course.column(f"{TITLE} Points Grade", "Username", "brightspace.csv") == {"#ann": "10", "#bo": "0"}


def test_a_part_is_not_scaled_up_to_the_whole_unless_asked(course):
    said = course.grade(work(ANN, 5, 0), "--only", "largest", roster=canvas_export(["", ""], "100"))
    assert course.canvas() == {} and "add --scale-part" in said and "were scaled" not in said
    assert course.column("total") == {"ashann-101": "5", "Birch-Bo-102": "0"}
    course.grade(None, "--only", "largest", "--scale-part")
    assert course.canvas() == {"101": "100", "102": "0"}
    course.grade(None, "--only", "twice")
    assert course.canvas() == {"101": "50", "102": "0"}


def test_text_that_cannot_be_decoded_is_explained_and_never_a_zero(course):
    course.grade(work(ANN) | {ANN + "twice.cpp": TWICE[5].encode("utf-16-le")})
    assert course.canvas() == {} and "UTF-16 with no byte order mark" in course.column("flags")["ashann-101"]
    assert "no byte order mark" in course.grade(work(ANN), roster="Name\nAnn Ash\n".encode("utf-16-le"), status=2)
    mixed = "Name\nZoë\n".encode() + "Søren\n".encode("cp1252")
    assert "roster.csv was read as Windows-1252" in course.grade(None, roster=mixed)


def test_a_later_pdf_or_one_file_fix_costs_nothing(strict):
    strict.grade({blackboard(1) + "hw.zip": zipped(work("src/", 5, 0)), blackboard(7) + "notes.pdf": "PDF"}
                 | work(blackboard(5, time="23-59-59"), None, 5) | work(blackboard(8), 5, None))
    result = result_of(strict.out, "ann")
    assert (result["score"], [problem["attempt"] for problem in result["problems"]]) == (10, [1, 2])
    assert result["not_graded"] == ["hw.zip/src/twice.cpp (attempt 1)", "notes.pdf (attempt 3)"]
    assert [path.read_text() for path in strict.out.glob("sources/ann/handed-in/attempt-3-*/notes.pdf")] == ["PDF"]
    assert (strict.out / "sources/ann/twice.cpp").read_text() == TWICE[5]


def test_which_attempt_counts(strict):
    said = strict.grade(work(blackboard(5), 5, 2) | work(blackboard(7), 2, 5) | work(blackboard(12)))
    assert strict.column("total") == {"ann": "5"}
    assert "attempt 1 was on time" in said and "came after the cut-off" in said
    edit(strict.rubric, "cutoff_days", "attempt: best, cutoff_days")
    for decided, total in [("{}", "7"), ("{attempt: 2}", "5"), ("{extension: 2026-12-12 12:00}", "10")]:
        strict.decide("ann: " + decided)
        strict.grade(None)
        assert strict.column("total") == {"ann": total}
    strict.decide("ann: {attempt: 4}")
    assert "overrides.yaml:3:18: ann made 3 attempts" in strict.grade(None, status=2)


@pytest.mark.parametrize("due, score", [("23:59", 10), ("23:59:00", 9)])
def test_a_due_time_without_seconds_includes_its_minute(tmp_path, due, score):
    course = Course(tmp_path, LATE.replace("23:59", due))
    course.grade(work(blackboard(5, time="23-59-30")))
    write(tmp_path, work("one/") | {"metadata.json": json.dumps({
        "created_at": "2026-12-05T23:59:30Z", "assignment": {"due_date": "2026-12-05T23:59:00.000000Z"}})})
    on_gradescope = check("one", "--rubric", "hw", "--metadata", "metadata.json", cwd=tmp_path)
    assert (result_of(course.out, "ann")["score"], on_gradescope["score"]) == (score, score)


def test_moodles_times_come_from_its_worksheet(strict):
    rows = [("Ann", "Submitted", "Saturday, 5 December 2026, 11:59 PM"),
            ("Bo", "Submitted", "Monday, 7 December 2026, 9:00 AM"), ("Cy", "Submitted", "07/12/2026 09:00"),
            ("Di", "Submitted - Extension granted until: Monday, 7 December 2026, 9:00 AM", "7 Dec 2026 09:00"),
            ("Ed", "Submitted", "7 Dec 2026 09:00")]
    files = {}
    for number, (name, _, _) in enumerate(rows[:4]):
        files |= work(f"{name}_{number}_assignsubmission_file/")
    strict.grade(files, roster=WORKSHEET + "".join(
        f'Participant {number},{name},"{status}",,10.00,"{time}",-,\n'
        for number, (name, status, time) in enumerate(rows)))
    assert strict.column("Grade", "Full name", "moodle.csv") == {"Ann": "10", "Bo": "8", "Di": "10"}


def test_unknown_lateness_and_unreadable_work_are_withheld(strict):
    strict.grade(work("ashann_LATE_101_901_") | {BO + "hw.zip": "damaged", "cedarcy_103_903_main.cpp": TWICE[5]})
    assert strict.canvas() == {}
    strict.decide("101: {days_late: 1}\n  102: {confirmed: true}\n  103: {submission: resent/twice.cpp}")
    write(strict.folder, work("resent/"))
    strict.grade(None)
    assert strict.canvas() == {"101": "9", "102": "0", "103": "5"}


def test_a_clone_is_graded_at_its_last_commit_before_the_deadline(strict):
    clone = strict.folder / "download/hw-ann"
    run(["git", "init", "-q", clone], 0)
    for day, twice in [(1, 0), (5, 2), (6, 5)]:
        write(clone, work("", 5, twice))
        environment = dict(os.environ, GIT_COMMITTER_DATE=f"2026-12-0{day}T23:59:30Z", GIT_CONFIG_GLOBAL="/dev/null")
        for words in (["add", "."], ["-c", "user.name=Ann", "-c", "user.email=a@example.test", "commit", "-m", "x"]):
            run(["git", *words], 0, cwd=clone, env=environment)
    touch = f"touch {strict.folder}/ran"
    write(clone / ".git", {"config": f'[core]\nfsmonitor = {touch}\n[filter "x"]\nsmudge = {touch}\n',
                           "info/attributes": "* filter=x\n", "hooks/post-checkout": f"#!/bin/sh\n{touch}\n"})
    (clone / ".git/hooks/post-checkout").chmod(0o755)
    give_to_nobody(clone)
    before = contents(clone)
    assert "--at-due-time takes the last commit" in strict.grade(None)
    assert (strict.column("total"), strict.column("ready")) == ({"hw-ann": "10"}, {"hw-ann": "no"})
    assert "the student's word" in strict.grade(None, "--at-due-time")
    assert strict.column("total") == {"hw-ann": "7"}
    strict.grade(None, "--only", "twice")
    assert strict.column("total") == {"hw-ann": "7"}
    strict.decide("hw-ann: {attempt: 2}")
    strict.grade(None, "--at-due-time")
    assert strict.column("total") == {"hw-ann": "9"}
    assert contents(clone) == before and not (strict.folder / "ran").exists()


def test_a_late_batch_is_added_and_stays(course):
    course.grade(work(ANN, 5, 0), roster=canvas_export(["", "", ""], "20"))
    course.decide("Birch-Bo-102: {comment: Was ill.}")
    said = course.grade(work(BO, 2) | work("ashann_101_950_", None, 5), "--add", source="late")
    assert "birchbo-102: 0 -> 7" in said and "removed" not in said
    course.grade(work("cy/", 0), "--add", source="e-mail")
    for source in ("late", "e-mail"):
        shutil.rmtree(course.folder / source)
    course.grade(None, "--roster", "roster.csv")
    assert course.canvas() == {"101": "20", "102": "14", "103": "10"}
    assert "Was ill." in (course.out / "feedback/birchbo-102.html").read_text()


def test_a_partial_download_zeroes_nobody(course):
    course.grade(work(ANN) | work(BO, 5, 0), roster=canvas_export(["", ""]))
    said = course.grade(work("birchbo_102_950_", None, 5), "--roster", "roster.csv")
    assert course.canvas() == {"101": "10", "102": "10"} and "ashann-101: not in this download" in said


@pytest.mark.parametrize("stray", [work("anne/", 2), work("", 2)])
def test_work_that_matched_nobody_outlasts_a_partial_download(course, stray):
    course.grade(stray | work("cy/", 0), roster=canvas_export(["", "", ""]))
    for _ in range(2):
        course.grade(work("bo/"), "--roster", "roster.csv")
        assert course.canvas() == {"102": "10", "103": "5"}


def test_a_partial_download_keeps_both_halves_of_a_students_work(course):
    course.grade(work(ANN, 5, 0), roster=canvas_export(["", ""]))
    course.grade(work("ann/", None, 5), "--add")
    course.grade(work(BO, 0), "--roster", "roster.csv")
    assert course.canvas() == {"101": "10", "102": "5"}


def test_a_namesake_in_a_later_download_takes_nobodys_place(course):
    course.grade(work("1-9 - Ann Ash - Dec 4, 2026 310 PM/"), roster="Name,Username\nAnn Ash,ann\n")
    course.grade(work("2-9 - Ann Ash - Dec 5, 2026 310 PM/", 0), "--roster", "roster.csv")
    assert course.column(f"{TITLE} Points Grade", "Username", "brightspace.csv") == {"#ann": "10"}


def test_a_renamed_folder_does_not_leave_its_mark_behind(course):
    course.grade(work("bo/") | work("cy/", 0), roster=canvas_export(["", "", ""]))
    course.grade(work("ann/") | work("cy/", 0), "--roster", "roster.csv")
    assert course.canvas() == {"101": "10", "103": "5"}
    (course.out / "graded/bo.json").unlink()
    course.grade(None, "--roster", "roster.csv")
    assert course.canvas() == {"101": "10", "102": "0", "103": "5"}


def test_adding_to_the_wrong_folder_gives_no_zeros(course):
    course.grade(work(BO), "--add", roster=canvas_export(["", ""]))
    assert course.canvas() == {"102": "10"}


def test_only_limits_what_is_run_and_not_what_is_scored(tmp_path):
    course = Course(tmp_path, STYLE)
    course.decide("101: {manual: {twice.style: 1}}")
    assert "only part of the assignment" in course.grade(work(ANN), "--only", "largest")
    course.grade(work(ANN, 2), roster=canvas_export(["", ""], "12"))
    edit(course.rubric, "negative, points: 3", "negative, points: 1")
    edit(course.rubric, "empty, points: 1", "empty, points: 3")
    # The download has just the part that is regraded.
    course.grade(work(ANN, 5, None) | work(BO, 5, 2), "--only", "largest.examples")
    assert course.column("total") == {"ashann-101": "11", "birchbo-102": "9"} and course.canvas() == {"101": "11"}
    assert (course.out / "sources/ashann-101/twice.cpp").read_text() == TWICE[5]
    edit(course.folder / "hw/testcases/twice/checks.cpp", "twice(4), 8", "twice(5), 10")
    assert "the marks for twice are not by its current checks" in course.grade(None, "--only", "largest")
    assert course.canvas() == {}
    course.grade(work(ANN) | work(BO, 5, 2), "--only", "twice")
    assert course.canvas() == {"101": "11"}


def test_only_keeps_the_other_marks_without_a_cache(course):
    course.grade(work(ANN))
    record = course.out / "graded/ashann-101.json"
    edit(record, '"id":"twice.negative","title":"negative"', '"id":"twice.negative","title":"Kept"')
    course.grade(None, "--only", "largest")
    assert "Kept" in record.read_text()


def test_undated_work_that_comes_after_the_due_time_waits(tmp_path):
    course = Course(tmp_path, LATE.replace("2026", "2020"))
    course.grade(work("ann/") | work("bo/", 2))
    course.grade(work("anne/") | work("bo/"))
    course.grade(work("cy/"), "--add", source="e-mail")
    assert course.column("ready") == {"anne": "yes", "bo": "no", "cy": "no"}
    course.decide("bo: {days_late: 0}\n  cy: {days_late: 2}")
    course.grade(None)
    assert course.column("total") == {"anne": "10", "bo": "10", "cy": "8"}
    assert set(course.column("ready").values()) == {"yes"}


def test_an_added_attempt_never_overwrites_the_files_of_a_stored_one(course):
    swapped = {"largest.cpp": TWICE[5], "twice.cpp": LARGEST[5]}
    course.grade(work(blackboard(4)))
    course.grade({blackboard(3) + name: text for name, text in swapped.items()}, "--add")
    course.grade(work(blackboard(4, "bo")), "--add")
    assert course.column("total") == {"ann": "10", "bo": "10"}


def test_another_assignment_is_refused(course):
    course.grade(work(ANN))
    before = contents(course.out)
    shutil.rmtree(course.folder / "hw")
    write(course.folder / "hw", {
        "rubric.yaml": "format: 1\ntitle: Week 6\nproblems: [{id: p, criteria: [{id: a, points: 1, manual: true}]}]"})
    assert "holds the marks of another assignment, 'Week 5'" in course.grade(None, status=2)
    assert contents(course.out) == before


def test_an_output_never_destroys_a_file(course):
    write(course.out, {"grades.csv": "Name\nAnn\n"})
    assert "out/grades.csv: Assay writes its own" in course.grade(work("ann/"), "--roster", "out/grades.csv", status=2)
    assert "moved to removed/grades.csv" in course.grade(work("ann/") | {"ann/notes.pdf": "PDF"})
    edit(course.out / "canvas.csv", ",10\n", ",9\n")
    assert "moved to removed/canvas.csv" in course.grade(work("ann/"))
    assert sorted(path.name for path in (course.out / "removed").rglob("*.*")) == [
        "canvas.csv", "grades.csv", "notes.pdf"]


def test_files_are_kept_whatever_an_archive_calls_them(course):
    names = ["a", "a/b", "x" * 300 + ".pdf", "largest.hpp"]
    write_zip(course.folder / "in.zip", work("ann/") | work("bo/") | {f"ann/{name}": name for name in names})
    course.grade(None, source="in.zip")
    assert set(contents(course.out / "sources/ann/handed-in").values()) >= {name.encode() for name in names}
    assert sorted(result_of(course.out, "ann")["not_graded"]) == sorted(names)


def test_the_instructors_points_are_for_the_answer_that_they_saw(tmp_path):
    course = Course(tmp_path, STYLE)
    course.grade(work(ANN, 0))
    assert course.canvas() == {}
    course.decide("101: {manual: {twice.style: 2}, criteria: {largest.long: {points: 0.5, comment: Close.}}}")
    course.grade(None)
    assert course.canvas() == {"101": "7.5"}
    assert "marked by the instructor: Close." in (course.out / "feedback/ashann-101.html").read_text()
    for _ in range(2):
        said = course.grade(work(ANN, 0) | {ANN + "twice.cpp": "garbage"})
        assert course.canvas() == {} and course.column("total") == {"ashann-101": "0.5"}
    course.decide("101: {manual: {twice.style: {points: 2, %s}}}" % re.search(r"`(for: \w+)`", said)[1])
    course.grade(None)
    assert course.canvas() == {"101": "2"}
    course.decide("101: {manual: {largest.long: 1}, criteria: {twice.positive: 3}, submission: nowhere}")
    said = course.grade(None, status=2)
    assert all(part in said for part in ("put it under 'criteria'", "worth 2 at most", "there is no nowhere"))


def test_a_corrected_file_replaces_only_itself(strict):
    write(strict.out, {"resent/ann/largest.cpp": LARGEST[5]})
    strict.decide("ann: {submission: resent/ann/}")
    strict.grade(work(blackboard(6), 0, 5))
    assert strict.column("total") == {"ann": "9"}
    strict.decide("ann: {}")
    strict.grade(None)
    assert strict.column("total") == {"ann": "4"}


def test_merge_adds_its_overrides_to_those_of_the_shares(tmp_path):
    course = Course(tmp_path, STYLE + LATE)
    write(tmp_path, {"shares.yaml": "students:\n  ann: {manual: {twice.style: 2}}\n  bo: {manual: {twice.style: 1}}\n"})
    write(tmp_path / "in", work(blackboard(7)) | work(blackboard(1, "bo"), 0) | work(blackboard(2, "bo")))
    for share in (1, 2):
        assay("grade", "in", "-o", share, "--shard", f"{share}/2", "--rubric", "hw", "--overrides", "shares.yaml",
              cwd=tmp_path, status=0)
    course.decide("ann: {extension: 2026-12-06 23:59}\n  bo: {attempt: 1}")
    shutil.rmtree(tmp_path / "hw")
    said = assay("merge", 1, 2, "-o", "out", cwd=tmp_path, status=0).stdout
    assert [list(row.values())[:2] for row in read_csv(course.out / "blackboard.csv")] == [["ann", "11"]]
    assert "attempt 1 has not been graded" in said


def test_merge_never_drops_an_added_batch(course):
    write(course.folder / "in", work("ann/"))
    assay("grade", "in", "-o", "share", "--shard", "1/1", "--rubric", "hw", cwd=course.folder, status=0)
    course.grade(work("bo/"), "--add")
    assert "came with --add" in assay("merge", "share", "-o", "out", cwd=course.folder, status=2).stderr


@pytest.fixture
def old(tmp_path):
    """What release 1.0 wrote for the class in download/: out/, and the same as two shares."""
    with zipfile.ZipFile(ROOT / "grader/tests/data/gradebook-1.0.zip") as archive:
        archive.extractall(tmp_path)
    return Course(tmp_path, STYLE + LATE)


OLD_TOTALS = {"ashann-101": "10.5", "birchbo-102": "7", "Cedar-Cy-103": "0", "Dogwood-Di-104": ""}


@pytest.mark.parametrize("arguments", [(), ("--only", "largest")])
def test_an_old_folder_regrades_to_the_same_marks(old, arguments):
    assert old.column("total") == OLD_TOTALS
    said = old.grade(None, "--roster", "roster.csv", *arguments)
    assert old.column("total") == OLD_TOTALS and "moved" not in said
    assert old.canvas() == {"101": "10.5", "102": "7", "103": "0", "104": "EX"}
    assert not (old.out / "removed").exists()


def test_an_old_folders_zeros_wait_for_an_export(old):
    assert "may be excused or marked in Canvas" in old.grade(None, "--only", "largest")
    assert old.canvas() == {"101": "10.5", "102": "7", "104": "EX"}


def test_an_old_folder_takes_a_late_batch(old):
    old.grade(work("cedarcy_103_903_", 5, None) | work("birchbo_102_950_", None, 2), "--add")
    assert old.canvas() == {"101": "10.5", "103": "5", "104": "EX"}
    assert "answer has changed" in old.column("flags")["birchbo-102"]


def test_old_shares_merge(old):
    shutil.rmtree(old.out)
    assay("merge", "share-1", "share-2", "-o", "out", cwd=old.folder, status=0)
    assert old.column("total") == OLD_TOTALS
    shutil.copy(old.folder / "overrides.yaml", old.out)
    assay("merge", "share-1", "share-2", "-o", "out", cwd=old.folder, status=0)
    assert old.column("total") == OLD_TOTALS
