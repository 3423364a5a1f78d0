"""Feedback in the form that each LMS takes in bulk."""

import pytest

from course import LARGEST, STYLE, TITLE, Course, canvas_export, unzipped, work, zipped
from support import check, contents, read_csv, write

HIDDEN = "9,999 zeros"  # The input of the hidden check, which the answer worth 0 fails.
SHOWN = "largest({3, 9, 4})"
BLACKBOARD = f"Username,{TITLE} [Total Pts: 10 Score] |409581,Feedback to Learner\nann,,\n"
WORKSHEET = "Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade),Feedback comments\n"


def test_moodle_gets_a_folder_and_a_comment_for_each_member(course):
    course.grade(work("Red_12_assignsubmission_file/", 0), roster=WORKSHEET +
                 "Participant 11,Zoë de_la Ash,Red,,10,-,Well argued.\nParticipant 12,Bo,Red,,10,-,\n")
    pages = unzipped(course.out / "moodle-feedback.zip")
    assert pages == {f"{name}_assignsubmission_file/feedback.html": (course.out / f"feedback/{key}.html").read_bytes()
                     for name, key in [("Bo_12", "Bo-12"), ("Zoë de la Ash_11", "Zoë-de_la-Ash-11")]}
    comment = read_csv(course.out / "moodle.csv")[0]["Feedback comments"]
    assert comment.startswith("Well argued.<br>") and SHOWN in comment
    # The next worksheet has that comment, of which only our part is replaced.
    course.grade(work("Red_12_assignsubmission_file/"), roster=(course.out / "moodle.csv").read_text())
    comment = read_csv(course.out / "moodle.csv")[0]["Feedback comments"]
    assert comment.startswith("Well argued.<br>") and SHOWN not in comment and "10 / 10" in comment


def test_canvas_gets_the_kind_of_file_that_was_uploaded(course):
    course.decide("103: {confirmed: true}")
    said = course.grade(work("ashann_101_901_", 0, None) | {
        "birchbo_LATE_102_902_hw.zip": zipped(work("")), "cedarcy_103_903_notes.pdf": "PDF"})
    replies = unzipped(course.out / "canvas-feedback.zip")
    assert list(replies) == ["ashann_101_901_largest.cpp", "birchbo_LATE_102_902_hw.zip"]
    assert unzipped(replies["birchbo_LATE_102_902_hw.zip"]) == {
        "feedback.html": (course.out / "feedback/birchbo-102.html").read_bytes()}
    source = replies["ashann_101_901_largest.cpp"].decode()
    assert LARGEST[0] in source and "//     " + SHOWN in source
    assert "cedarcy-103; send theirs from mail-merge.csv" in said


def test_a_students_text_stays_inside_the_comment(course):
    thrower = '#include <stdexcept>\nint twice(int) { throw std::runtime_error("*/ <b> \\\\u000a \\\\"); }\n'
    course.grade({"ashann_101_901_twice.cpp": thrower})
    returned = unzipped(course.out / "canvas-feedback.zip")["ashann_101_901_twice.cpp"].decode()
    assert "*/ <b>" in returned.split(thrower)[1] and "\\u" not in returned.split(thrower)[1]
    again = check(write(course.folder / "again", {"twice.cpp": returned}), "--rubric", course.rubric)
    assert "obstacle" not in again["problems"][1]
    course.grade({"HW_ann_attempt_2026-12-05-12-00-00_twice.cpp": thrower}, roster=BLACKBOARD)
    assert "*/ &lt;b&gt;" in read_csv(course.out / "blackboard.csv")[0]["Feedback to Learner"]


def test_brightspace_gets_the_original_folders(course):
    first, last = "501-9 - Zoë Ash - Dec 4, 2026 310 PM", "501-9 - Zoë Ash - Dec 4, 2026 312 PM"
    files = work(first + "/") | {last + " - notes.pdf": "PDF"}
    assert "for want of an id that Brightspace knows" in course.grade(files)
    assert list(unzipped(course.out / "brightspace-feedback.zip")) == [last + "/feedback.html"]
    course.grade(files, roster="OrgDefinedId,Last Name,First Name,"
                 f"{TITLE} Points Grade <Numeric MaxPoints:25 Weight:5>,End-of-Line Indicator\n#007,Ash,Zoë,,#\n")
    assert (course.out / "brightspace.csv").read_text().splitlines() == [
        f"OrgDefinedId,{TITLE} Points Grade,End-of-Line Indicator", "#007,25,#"]


def test_a_team_never_reads_a_members_own_comment(course):
    write(course.folder, {"teams.csv": "Username,Group\nann,Red\nbo,Red\n"})
    course.grade({"red_101_901_hw.zip": zipped(work(""))}, "--groups", "teams.csv", roster=canvas_export(["", ""]))
    page = unzipped(unzipped(course.out / "canvas-feedback.zip")["red_101_901_hw.zip"])["feedback.html"]
    assert b"<h1>Red</h1>" in page
    course.decide("bo: {comment: Get well soon.}")
    course.grade(None, "--groups", "teams.csv", "--roster", "roster.csv")
    assert not (course.out / "canvas-feedback.zip").exists()
    assert ["Get well" in row["message"] for row in read_csv(course.out / "mail-merge.csv")] == [False, True]


def test_blackboards_comments_are_never_cleared(course):
    export = f"Username,{TITLE} [Total Pts: 10 Score] |409581"
    course.grade(work("HW_ann_attempt_2026-12-05-12-00-00_"), roster=export + "\nann,\n")
    assert list(read_csv(course.out / "blackboard.csv")[0])[2:] == []
    course.grade(None, roster=export + ",Grading Notes\nann,,Seen in person.\n")
    assert course.column("Grading Notes", "Username", "blackboard.csv") == {"ann": "Seen in person."}


def test_a_page_shows_what_explains_the_mark_but_not_the_instructors_flags(course):
    course.decide("101: {adjustments: [{points: 1, comment: Bonus.}]}")
    course.grade(work("ashann_101_901_") | {"ashann_101_902_big.cpp": " " * 2**21})
    flags, page = course.column("flags")["ashann-101"], (course.out / "feedback/ashann-101.html").read_text()
    assert "above the maximum" in flags and "above the maximum" not in page
    assert "larger than the limit" in flags and "larger than the limit" in page


def test_the_mail_merge_has_only_marks_that_are_ready(tmp_path):
    course = Course(tmp_path, STYLE)
    course.decide("ann: {manual: {twice.style: {points: 1, comment: Terse.}}}")
    course.grade(work("ann/") | work("bo/"), roster="Name,Email\nAnn,ann@example.test\nBo,bo@example.test\n")
    [row] = read_csv(course.out / "mail-merge.csv")
    assert (row["email"], row["mark"], "Terse." in row["message"]) == ("ann@example.test", "11", True)
    assert (course.out / row["attachment"]).is_file()


def readable(name, data):
    """A file's text, with that of any zips in it."""
    return b"".join(readable(*each) for each in unzipped(data).items()) if name.endswith(".zip") else data


@pytest.mark.parametrize("files, roster, sent", [
    (work("ashann_101_901_", 0, None), None, "canvas-feedback.zip"),
    ({"ashann_101_901_hw.zip": zipped(work("", 0))}, None, "canvas-feedback.zip"),
    (work("Ann_1_assignsubmission_file/", 0), WORKSHEET + "Participant 1,Ann,,,10,-,\n", "moodle-feedback.zip"),
    (work("Ann_1_assignsubmission_file/", 0), WORKSHEET + "Participant 1,Ann,,,10,-,\n", "moodle.csv"),
    (work("HW_ann_attempt_2026-12-05-12-00-00_", 0), BLACKBOARD, "blackboard.csv"),
    (work("1-9 - Ann - Dec 4, 2026 310 PM/", 0), None, "brightspace-feedback.zip"),
    (work("ann/", 0), None, "mail-merge.csv")])
def test_no_feedback_shows_a_hidden_input(course, files, roster, sent):
    course.grade(files, roster=roster)
    text = readable(sent, (course.out / sent).read_bytes()).decode()
    assert SHOWN in text and HIDDEN not in text and "4815162342" not in text
    assert HIDDEN.encode() in b"".join(contents(course.out / "results").values())
