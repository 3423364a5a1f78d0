"""From an LMS download to the gradebook."""

import pytest

from support import (RIGHT, assay, edit, grades, read_csv, result_of, sample, write, write_zip)

LOOP = sample("choose/loop.cpp")
FACTORIALS = sample("choose/int_factorials.cpp")
# Name, number, code, and the day of December 2026 on which it was handed in, at 22:35.
CLASS = [("Ann Ash", 101, RIGHT, 5), ("Zoë de_la Birch", 102, LOOP, 7), ("Ann Ash", 103, FACTORIALS, 5)]
LATE_POLICY = ("late: {due: 2026-12-05 22:30, time_zone: America/Los_Angeles, grace_minutes: 10,\n"
               "       penalty_per_day: 12.5%, cutoff_days: 3}\nsheets:")


def canvas():
    files = {}
    for name, number, code, day in CLASS:
        prefix = "".join(reversed(name.lower().split())) + ("_LATE" if day > 5 else "")
        files[f"{prefix}_{number}_70_choose.cpp"] = "superseded"
        files[f"{prefix}_{number}_90_choose-1.cpp"] = code
    return files


def moodle():
    forms = ["{}_{}_assignsubmission_file/src/choose.cpp", "{}_{}_assignsubmission_file_/choose.cpp",
             "{}_{}_assignsubmission_file_choose.cpp"]
    return {form.format(name, number): code for form, (name, number, code, _) in zip(forms, CLASS)}


def blackboard():
    files = {}
    for name, number, code, day in CLASS:
        for when, content in (("2026-12-01-09-00-00", "superseded"), (f"2026-12-0{day}-22-35-00", code)):
            files[f"Week_12_u_{number}_attempt_{when}_choose.cpp"] = content
            files[f"Week_12_u_{number}_attempt_{when}.txt"] = f"Name: {name} (u_{number})\r\n"
    return files


def brightspace():
    files = {}
    for name, number, code, day in CLASS:
        files[f"{number}-9 - {name} - Dec {day}, 2026 935 PM/choose.cpp"] = "superseded"
        files[f"{number}-9 - {name} - Dec {day}, 2026 1035 PM - choose.cpp"] = code
    return files


def gradescope():
    files = {f"export/submission_{number}/choose.cpp": code for _, number, code, _ in CLASS}
    files["export/submission_metadata.yml"] = "".join(
        f"---\nsubmission_{number}:\n  :submitters:\n  - :name: {name}\n    :sid: '{number}'\n"
        f"    :email: u{number}@example.test\n  :created_at: 2026-12-0{day} 22:35:00.000000000 -08:00\n"
        for name, number, _, day in CLASS)
    return files


def grade(source, out, *arguments, status=0, **options):
    return assay("grade", source, "-o", out, "--only", "choose", *arguments, status=status, **options)


def by_number(out, column):
    return {student[-3:]: row[column] for student, row in grades(out).items()}


@pytest.mark.parametrize("pack", [write_zip, write])
@pytest.mark.parametrize("layout", [canvas, moodle, blackboard, brightspace, gradescope])
def test_every_layout_gives_the_same_marks(tmp_path, layout, pack):
    files = layout()
    files[("export/" if layout is gradescope else "") + "stray.txt"] = ""
    said = grade(pack(tmp_path / "submissions.zip", files), tmp_path / "out").stdout
    assert by_number(tmp_path / "out", "total") == {"101": "4", "102": "3", "103": "1.75"}
    assert f"from {layout.__name__.title()}" in said and "- stray.txt" in said


def test_a_plain_folder_may_hold_folders_archives_and_clones(tmp_path):
    folder = write(tmp_path / "class", {"one/choose.cpp": RIGHT, "two/.git/HEAD": "", "loose.cpp": "",
                                        "two/src/choose.cpp": LOOP, "four/Choose.java":
                                        sample("choose/no_memo.java")})
    write_zip(folder / "three.zip", {"choose.cpp": FACTORIALS})
    (folder / "empty").mkdir()
    assert "- loose.cpp" in grade(folder, folder / "out").stdout
    grade(folder, folder / "out")
    assert {name: row["total"] for name, row in grades(folder / "out").items()} == {
        "empty": "0", "four": "4", "one": "4", "three": "1.75", "two": "3"}
    assert (folder / "out/sources/two/choose.cpp").read_text() == LOOP


@pytest.mark.parametrize("layout, totals, flag", [
    (blackboard, ["4", "1.5", "1.75"], ""), (brightspace, ["4", "1.5", "1.75"], ""),
    (gradescope, ["4", "1.5", "1.75"], ""), (canvas, ["4", "3", "1.75"], "marked late"),
    (moodle, ["4", "3", "1.75"], "gives no time")])
def test_lateness_is_applied_or_flagged_but_never_invented(tmp_path, assignment, layout, totals, flag):
    edit(assignment / "rubric.yaml", "sheets:", LATE_POLICY)
    grade(write_zip(tmp_path / "in.zip", layout()), tmp_path / "out", cwd=assignment)
    assert [total for _, total in sorted(by_number(tmp_path / "out", "total").items())] == totals
    assert flag in by_number(tmp_path / "out", "flags")["102"]


def test_the_cut_off_and_an_unknown_zone(tmp_path, assignment):
    source = write_zip(tmp_path / "in.zip", gradescope())
    edit(assignment / "rubric.yaml", "sheets:", LATE_POLICY.replace("days: 3", "days: 2"))
    grade(source, tmp_path / "out", cwd=assignment)
    assert by_number(tmp_path / "out", "total")["102"] == "0"
    edit(assignment / "rubric.yaml", "Los_Angeles", "Los Angeles")
    said = grade(source, tmp_path / "out", cwd=assignment, status=2).stderr
    assert "rubric.yaml:8:" in said and "did you mean 'America/Los_Angeles'?" in said


def test_overrides_survive_and_show_in_the_report(tmp_path, assignment):
    edit(assignment / "rubric.yaml", "sheets:", LATE_POLICY)
    edit(assignment / "rubric.yaml", "          - {id: table,",
         "          - {id: style, points: 2, manual: true, extra_credit: true}\n          - {id: table,")
    source, out = write_zip(tmp_path / "in.zip", gradescope()), tmp_path / "out"
    assert "waiting to be marked by hand" in grade(source, out, cwd=assignment).stdout
    decisions = ("format: 1\nstudents:\n  u102@example.test: {extension: 2026-12-08 00:00}\n"
                 "  103: {excused: true}\n  Ann-Ash-101:\n    manual: {choose.style: 1.5}\n"
                 "    adjustments: [{points: -0.25, comment: Sent by e-mail}]\n")
    write(out, {"overrides.yaml": decisions})
    said = grade(source, out, cwd=assignment).stdout
    assert "Ann-Ash-101: 4 -> 5.25" in said and "1.5 -> 3" in said
    grade(source, out, cwd=assignment)
    assert by_number(out, "total") == {"101": "5.25", "102": "3", "103": ""}
    assert (out / "overrides.yaml").read_text() == decisions
    assert "Sent by e-mail" in (out / "feedback/Ann-Ash-101.html").read_text()
    assert "Extended to 2026-12-08" in (out / "feedback/Zoë-de_la-Birch-102.html").read_text()
    assert [row[list(row)[-1]] for row in read_csv(out / "canvas.csv")] == ["4", "5.25", "EX"]
    assert by_number(out, "ready") == {"101": "yes", "102": "no", "103": "no"}

    write(out, {"overrides.yaml": "students:\n  Ann Ash: {excused: true}\n  Ann-Ash-11: {}\n"})
    said = grade(source, out, cwd=assignment, status=2).stderr
    assert "overrides.yaml:2:3: 'Ann Ash' could be" in said and "did you mean 'Ann-Ash-101'?" in said


def test_a_canvas_export_is_roster_and_import_file(tmp_path):
    write(tmp_path, {"export.csv": (
        "\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Recursion and dynamic programming (55)\r\n"
        '    Points Possible,,,,,30\r\n"Ash, Ann",101,S1,ann1,A,\r\n"Ash, Ann",103,S3,ann3,B,\r\n'
        '"Cedar, Cy",104,S4,cy,A,\r\n"Student, Test",999,,x,A,\r\n')})
    out = tmp_path / "out"
    said = grade(write_zip(tmp_path / "in.zip", canvas()), out, "--roster", tmp_path / "export.csv",
                 "--scale-part").stdout
    assert "Handed in nothing\n  - Cedar-Cy-104" in said and "102: not on the roster" in said
    assert (out / "canvas.csv").read_text().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Recursion and dynamic programming (55)",
        "Points Possible,,,,,30", '"Ash, Ann",101,S1,ann1,A,30', '"Ash, Ann",103,S3,ann3,B,13.125',
        "birchde_lazoë,102,,,,22.5"]


def test_a_moodle_worksheet_is_filled_in_on_its_own_scale(tmp_path):
    people = [*CLASS, ("Cy Cedar", 104)]
    write(tmp_path, {"sheet.csv": "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Notes\n"
                     + "".join(f"Participant {who[1]},{who[0]},,100.00,-,kept\n" for who in people)})
    grade(write_zip(tmp_path / "in.zip", moodle()), tmp_path / "out", "--roster", tmp_path / "sheet.csv",
          "--scale-part")
    assert [list(row.values()) for row in read_csv(tmp_path / "out/moodle.csv")] == [
        [f"Participant {who[1]}", who[0], mark, "100.00", "-", "kept"]
        for who, mark in zip(people, ["100", "75", "43.75", "0"])]
    assert result_of(tmp_path / "out", "Cy-Cedar-104")["status"] == "missing"
