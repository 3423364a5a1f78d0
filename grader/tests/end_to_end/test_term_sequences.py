"""Sequences of runs in which work, its date or a decision on it could be lost. The assignment is a tiny C program."""

import json
import os
import shutil

import pytest

from browser import Review
from course import LATE, Course
from support import assay, edit, run, write, write_zip

PROBLEM = "  - {id: %s, files: [%s.c], program: true, criteria: [{id: v, points: 10, checks: 'cases/*'}]}\n"
CANVAS = "ashann_LATE_101_%d_one.c"


def answer(is_right=True, remark=""):
    return f'#include <stdio.h>\nint main(void) {{ puts("{"yes" if is_right else "no"}"); }} /* {remark} */\n'


class Term(Course):
    def __init__(self, folder, head="title: HW\n" + LATE, problems=("one",)):
        self.folder, self.out, self.rubric = folder, folder / "out", folder / "hw/rubric.yaml"
        write(folder / "hw", {"rubric.yaml": f"format: 1\n{head}problems:\n" + "".join(
            PROBLEM % (name, name) for name in problems)})
        for name in problems:
            write(folder / "hw/testcases" / name, {"cases/a.in": "", "cases/a.ans": "yes\n"})

    def commit(self, path, day, code):
        clone = write(self.folder / path, {"one.c": code})
        environment = dict(os.environ, GIT_COMMITTER_DATE=f"2026-12-{day:02}T10:00:00Z", GIT_CONFIG_GLOBAL="/dev/null")
        for words in (["init", "-q"], ["add", "."],
                      ["-c", "user.name=Ann", "-c", "user.email=a@example.test", "commit", "-m", "x"]):
            run(["git", *words], 0, cwd=clone, env=environment)

    def merge(self, *arguments, status=0, how=()):
        shutil.rmtree(self.folder / "share", ignore_errors=True)
        assay("grade", "download", "-o", "share", "--shard", "1/1", "--rubric", "hw", *arguments, cwd=self.folder,
              status=0)
        return assay("merge", "share", "-o", "out", *how, cwd=self.folder, status=status).stderr

    def marks(self):
        """None for one that is withheld."""
        ready = self.column("ready")
        return {key: total if ready[key] == "yes" else None for key, total in self.column("total").items()}

    def age(self, change):
        manifest = json.loads((self.out / "run.json").read_text())
        change(manifest)
        write(self.out, {"run.json": json.dumps(manifest)})


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path)


@pytest.mark.parametrize("how", [("--at-due-time",), ()])
def test_regrading_clones_neither_drops_nor_dates_work_that_was_added(term, how):
    term.commit("download/ann", 4, answer(False))
    term.grade(None, *how)
    term.grade({"ann/one.c": answer()}, "--add", source="e-mail")
    term.grade(None, *how)
    assert term.marks() == {"ann": None}
    term.decide("ann: {days_late: 1}")
    term.grade(None, *how)
    assert term.marks() == {"ann": "9"}
    if how:
        term.commit("download/ann", 20, answer(False, "long after"))
        term.grade(None, *how)
        assert term.marks() == {"ann": "9"}


def test_a_forgiven_commit_counts_whatever_is_pushed_later(term):
    term.commit("download/ann", 1, answer(False))
    term.commit("download/ann", 6, answer())
    term.grade(None, "--at-due-time")
    term.decide("ann: {days_late: 0}")
    for day in (7, 8):
        term.commit("download/ann", day, answer(False, day))
        term.grade(None, "--at-due-time")
        assert term.marks() == {"ann": "10"}
    assert "which is the later" in term.merge("--at-due-time", status=2)
    term.merge("--at-due-time", how=["--newer"])
    assert term.marks() == {"ann": None}


@pytest.mark.parametrize("regrade", [lambda term: term.grade(None), Term.merge])
def test_decisions_follow_a_student_whose_name_changes(term, regrade):
    term.grade({"ashann_101_901_one.c": answer()})
    write(term.out, {"marks/ashann-101.yaml": "format: 1\nstudent: ashann-101\nchanges:\n  - {change: adjustment, "
                     "item: a, points: -5, text: Copied., by: al, at: '2026-12-08 10:00:00Z', id: b634637a8ac9}\n"})
    term.decide("ashann-101: {adjustments: [{points: 1, comment: Tidy.}]}")
    for name in ("oakann", "oakann", "yewann"):
        next((term.folder / "download").iterdir()).rename(term.folder / f"download/{name}_101_901_one.c")
        regrade(term)
        assert term.marks() == {f"{name}-101": "6"}


def test_a_copy_of_a_late_clone_is_as_late(term):
    term.commit("download/ann", 18, answer())
    term.grade(None)
    term.grade({"ann/one.c": answer()}, "--add", source="e-mail")
    assert term.marks() == {"ann": None}


def test_the_clones_of_team_mates_are_all_dated(term):
    for name in ("ann", "bo"):
        term.commit(f"download/{name}", 18, answer())
    roster = "Username,Group\nann,Red\nbo,Red\n"
    term.grade(None, roster=roster)
    assert term.marks() == {"ann": None, "bo": None}
    term.grade(None, "--at-due-time", roster=roster)
    assert term.column("total") == {"ann": "0", "bo": "0"}


@pytest.mark.parametrize("place", ["subfolder", "class.zip", "own.zip"])
def test_a_history_that_was_not_read_withholds_the_mark(term, place):
    files = {"ann/hw/one.c": answer(), "ann/hw/.git/HEAD": "x", "bo/one.c": answer()}
    if place == "class.zip":
        write_zip(term.folder / place, {"class/" + name: text for name, text in files.items()})
        term.grade(None, source=place)
    elif place == "own.zip":
        write_zip(write(term.folder / "download", {"bo/one.c": files.pop("bo/one.c")}) / "ann.zip", files)
        term.grade(None)
    else:
        term.grade(files)
    assert term.marks() == {"ann": None, "bo": "10"}


@pytest.mark.parametrize("is_old", [False, True])
def test_a_confirmation_covers_no_later_attempt(term, is_old):
    term.grade({CANVAS % 901: answer(False)})
    term.decide("101: {confirmed: true}")
    term.grade(None)
    if is_old:
        term.age(lambda manifest: manifest["history"][0]["doubts_typed"][0].pop("subject"))
        term.grade(None)
    assert term.marks() == {"ashann-101": "0"}
    term.grade({CANVAS % 950: answer()})
    assert term.marks() == {"ashann-101": None}


def test_an_acceptance_that_names_no_work_is_for_the_work_that_was_shown(term):
    term.grade({CANVAS % 901: answer(False)})
    write(term.out, {"marks/ashann-101.yaml": "format: 1\nstudent: ashann-101\nchanges:\n  - {change: seen, "
                     "doubt: {kind: late-by-unknown-time}, by: al, at: '2026-12-08 10:00:00Z', id: b634637a8ac9}\n"})
    term.grade(None)
    assert term.marks() == {"ashann-101": "0"}
    for _ in range(2):
        term.grade({CANVAS % 950: answer()})
        assert term.marks() == {"ashann-101": None}


def test_a_merge_notices_undated_work_that_came_late(term):
    term.grade({"ann/one.c": answer(False), "bo/one.c": answer()})
    write(term.folder, {"download/ann/one.c": answer()})
    for how in (["--newer"], []):
        term.merge(how=how)
        assert term.marks() == {"ann": None, "bo": "10"}


def test_a_migrated_folder_notices_undated_work_that_came_late(term):
    term.grade({"ann/one.c": answer(False), "bo/one.c": answer()})
    term.age(lambda manifest: manifest.update(format=1) or manifest.pop("ran_after_due"))
    term.grade({"ann/one.c": answer(), "bo/one.c": answer()})
    assert term.marks() == {"ann": None, "bo": "10"}


def test_an_override_under_one_member_reaches_the_team(term):
    files = {"HW_ann_attempt_2026-12-03-10-00-00_one.c": answer(),
             "HW_ann_attempt_2026-12-04-10-00-00_one.c": answer(False)}
    roster = "Username,Group\nann,Red\nbo,Red\ncy,Red\n"
    points = "%s: {criteria: {one.v: %d}}"
    for decided, marks in [("ann: {attempt: 1}", ["10"] * 3), (points % ("ann", 5), ["5"] * 3),
                           (points % ("ann", 6) + "\n  " + points % ("Red", 4), ["6", "4", "4"])]:
        shutil.rmtree(term.out, ignore_errors=True)
        term.decide(decided)
        term.grade(files, roster=roster)
        assert list(term.marks().values()) == marks
    term.decide(points % ("ann", 6) + "\n  " + points % ("bo", 4))
    assert "write it under 'Red'" in term.grade(None, roster=roster, status=2)


def test_an_override_stays_with_the_team_when_its_member_leaves(term):
    roster = "Username,Group\nann,%s\nbo,Red\ncy,Blue\n"
    term.decide("ann: {criteria: {one.v: 5}}")
    term.grade({"bo/one.c": answer(False), "cy/one.c": answer()}, roster=roster % "Red")
    for _ in range(2):
        term.grade(None, roster=roster % "Blue")
        assert term.marks() == {"ann": None, "bo": "5", "cy": "10"}


def test_members_whose_partner_leaves_with_the_work_are_withheld(term):
    roster = "Username,Group\nann,%s\nbo,Red\ncy,Blue\n"
    term.decide("Red: {criteria: {one.v: 5}}")
    term.grade({"ann/one.c": answer(), "cy/one.c": answer(remark="cy")}, roster=roster % "Red")
    assert term.marks() == {"ann": "5", "bo": "5", "cy": "10"}
    for _ in range(2):
        term.grade(None, roster=roster % "Green")
        assert term.marks() == {"ann": None, "bo": None, "cy": "10"}


def test_an_older_download_or_shard_undoes_no_later_work(term):
    first = {"HW_ann_attempt_2026-12-03-10-00-00_one.c": answer(False)}
    term.grade(first)
    term.merge()
    term.grade(first | {"HW_ann_attempt_2026-12-04-10-00-00_one.c": answer()})
    for regrade in (lambda: assay("merge", "share", "-o", "out", cwd=term.folder, status=0),
                    lambda: term.grade(first), term.merge):
        regrade()
        assert term.marks() == {"ann": None}
    term.decide("ann: {attempt: 2}")
    term.grade(None)
    assert term.marks() == {"ann": "10"}


@pytest.mark.parametrize("place, how", [("ann/", ()), ("Ann_11_assignsubmission_file/", ("--individual",))])
def test_adding_an_older_undated_download_is_no_return_to_its_work(tmp_path, place, how):
    term = Term(tmp_path, "title: HW\n")
    for is_right, mark in [(False, "0"), (True, "10"), (False, None), (True, "10"), (False, None)]:
        term.grade({place + "one.c": answer(is_right)}, "--add", *how)
        assert list(term.marks().values()) == [mark]
    term.decide(f"{next(iter(term.marks()))}: {{attempt: 1}}")
    term.grade(None, "--add")
    assert list(term.marks().values()) == ["0"]


def test_older_shards_do_not_undo_a_first_run_or_edited_overrides(term):
    write(term.folder, {"download/ann/one.c": answer(False), "mine.yaml": "students: {}\n"})
    term.merge("--overrides", "mine.yaml")
    merge = ("merge", "share", "-o", "out")
    shutil.rmtree(term.folder / "out")
    term.grade({"ann/one.c": answer()}, "--overrides", "mine.yaml")
    assert "which is the later" in assay(*merge, cwd=term.folder, status=2).stderr
    write(term.folder, {"mine.yaml": "students: {ann: {excused: true}}\n"})
    assert "mine.yaml: has been edited" in assay(*merge, cwd=term.folder, status=2).stderr


def test_shards_are_ordered_by_what_they_replaced_and_not_by_a_clock(tmp_path):
    term = Term(tmp_path, "title: HW\n")

    def grade_shard(number, is_right):
        write(term.folder, {"download/ann/one.c": answer(is_right), "download/bo/one.c": answer()})
        assay("grade", "download", "-o", number, "--shard", f"{number}/2", "--rubric", "hw", cwd=term.folder, status=0)

    def merge(status, *how):
        return assay("merge", 1, 2, "-o", "out", *how, cwd=term.folder, status=status).stderr

    for is_right, mark in [(False, "0"), (True, "10")]:
        grade_shard(1, is_right)
        assert not is_right or "differ in their download" in merge(2)
        grade_shard(2, is_right)
        merge(0)
        assert term.marks() == {"ann": mark, "bo": "10"}
    for number in (1, 2):
        grade_shard(number, False)
    assert "which is the later" in merge(2)
    merge(0, "--newer")
    assert term.marks() == {"ann": "0", "bo": "10"}


def test_new_shards_do_not_pass_an_override_to_another_team(term):
    roster = "Username,Group\nann,%s\nbo,%s\n"
    write(term.folder, {"mine.yaml": "students: {Red: {criteria: {one.v: 5}}}\n", "new.csv": roster % ("Blue", "Red")})
    term.grade({"ann/one.c": answer(), "bo/one.c": answer(remark="bo")}, "--overrides", "mine.yaml",
               roster=roster % ("Red", "Blue"))
    assert "for a team with ann" in term.merge("--overrides", "mine.yaml", "--roster", "new.csv", status=2)


def test_a_copied_course_follows_its_own_overrides(term, tmp_path_factory):
    write(term.folder, {"mine.yaml": "students: {}\n"})
    term.grade({"ann/one.c": answer()}, "--overrides", "mine.yaml")
    term.folder = shutil.copytree(term.folder, tmp_path_factory.mktemp("copy") / "course")
    term.out = term.folder / "out"
    write(term.folder, {"mine.yaml": "students: {ann: {criteria: {one.v: 5}}}\n"})
    with Review(term.out) as review:
        review.change("ann", "comment", text="Seen.")
    assert term.marks() == {"ann": "5"}
    term.grade(None)
    assert term.marks() == {"ann": "5"}


def test_named_overrides_do_not_displace_the_folders_own(term):
    write(term.folder, {"download/ann/one.c": answer(), "download/bo/one.c": answer(remark="bo"),
                        "mine.yaml": "students: {ann: {criteria: {one.v: 5}}}\n"})
    term.merge("--overrides", "mine.yaml")
    term.decide("bo: {criteria: {one.v: 7}}")
    edit(term.folder / "mine.yaml", "5", "6")
    assay("merge", "share", "-o", "out", "--overrides", "mine.yaml", cwd=term.folder, status=0)
    assert term.marks() == {"ann": "6", "bo": "7"}
    term.grade(None, "--overrides", "mine.yaml")
    assert term.marks() == {"ann": "6", "bo": "7"}


def test_points_from_an_assistants_copy_are_out_of_the_maximum_that_it_had(term):
    term.grade({"ann/one.c": answer()})
    copy = shutil.copytree(term.out, term.folder / "copy")
    with Review(copy) as review:
        review.change("ann", "points", criterion="one.v", points="4")
    edit(term.rubric, "points: 10", "points: 20")
    term.grade(None)
    shutil.copytree(copy / "marks", term.out / "marks/assistant")
    term.grade(None)
    assert term.marks() == {"ann": None} and "out of 10" in term.column("flags")["ann"]


def test_what_is_deleted_from_the_shards_overrides_is_gone_from_their_merge(term):
    write(term.folder, {"download/ann/one.c": answer(), "mine.yaml": "students: {ann: {criteria: {one.v: 5}}}\n"})
    term.merge("--overrides", "mine.yaml")
    write(term.folder, {"mine.yaml": "students: {}\n"})
    assay("merge", "share", "-o", "out", "--overrides", "mine.yaml", cwd=term.folder, status=0)
    assert term.marks() == {"ann": "10"}


def test_whoever_had_a_teams_extension_is_withheld_on_leaving(term):
    roster = "Username,Group\nann,Red\nbo,Red\ncy,%s\n"
    term.decide("Red: {extension: 2026-12-08 23:59}")
    term.grade({"ann/one.c": answer()}, roster=roster % "Blue")
    term.grade(None, roster=roster % "Red")
    term.decide("Red: {extension: 2026-12-09 23:59}")
    term.grade({"ann/one.c": answer(), "cy/one.c": answer(remark="cy")}, roster=roster % "Blue")
    assert term.marks() == {"ann": "10", "bo": "10", "cy": None}


def test_points_that_are_typed_again_are_out_of_the_new_maximum(term):
    term.decide("ann: {criteria: {one.v: 5}}")
    term.grade({"ann/one.c": answer()})
    edit(term.rubric, "points: 10", "points: 20")
    for points, mark in [(5, None), (9, "9"), (5, "5")]:
        term.decide(f"ann: {{criteria: {{one.v: {points}}}}}")
        term.grade(None)
        assert term.marks() == {"ann": mark}


def test_named_overrides_hold_until_others_are_named(term):
    write(term.folder, {"download/ann/one.c": answer(), "mine.yaml": "students: {ann: {criteria: {one.v: 5}}}\n"})
    term.merge("--overrides", "mine.yaml")
    term.grade(None)
    assert term.marks() == {"ann": "5"}
    assert "mine.yaml, and the shards were not" in term.merge(status=2)
    term.grade(None, "--overrides", "out/overrides.yaml")
    term.merge()
    assert term.marks() == {"ann": "10"}


def test_a_partial_run_loses_no_problem_and_no_student(tmp_path):
    term = Term(tmp_path, "title: HW\n", ("one", "two"))
    term.grade({f"{name}/{problem}.c": answer() for name in ("ann", "bo") for problem in ("one", "two")})
    assert "holds marks for two.v" in term.merge("--only", "one", status=2)
    term.grade({"bo/one.c": answer(False)}, "--only", "one")
    assert term.marks() == {"ann": "20", "bo": "10"}


def test_untitled_assignments_are_told_apart_by_their_contents(tmp_path):
    term = Term(tmp_path, "")
    term.grade({"ann/one.c": answer()})
    term.grade({"ann/one.c": answer(remark="again")})
    write(tmp_path, {"hw/testcases/one/cases/a.ans": "no\n"})
    assert "another assignment" in term.grade({"ann/one.c": answer(False)}, status=2)
