"""What `assay review` saves, what it refuses, and how `grade` and `merge` honour its marks."""

import fcntl
import json
import os
import re
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from browser import Review
from course import LATE, STYLE, Course, canvas_export, work, zipped
from support import ROOT, assay, contents, edit, result_of, wait_until, write

ANN, BO, CY = "ashann-101", "birchbo-102", "Cedar-Cy-103"
PAGE = "<script>top.attacked=1</script>"
CLASS = work("ashann_101_901_") | work("birchbo_LATE_102_902_", 2) | {
    "ashann_101_903_page.html": PAGE, "ashann_101_904_more.zip": zipped({"a.svg": PAGE, "b.pdf": b"%PDF-1.4\0"})}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    made = Course(tmp_path_factory.mktemp("course"), STYLE + LATE)
    made.grade(CLASS, roster=canvas_export(["", "", ""], "12.00"))
    return made


@pytest.fixture
def course(tmp_path, graded):
    copy = Course(tmp_path, STYLE + LATE)
    shutil.copytree(graded.folder, tmp_path, dirs_exist_ok=True)
    return copy


def style(review, key, points, **options):
    return review.change(key, "points", criterion="twice.style", points=points, **options)


def regrade(course, files=None, **options):
    return course.grade(files, "--roster", "roster.csv", **options)


def test_decisions_reach_the_import_file_and_outlast_a_regrade(course):
    with Review(course.out) as review:
        style(review, ANN, "1,5")
        review.change(ANN, "comment", problem="twice", file="twice.cpp", line="1", text="“Neat” −\u00a0#1: {a}")
        review.change(ANN, "adjust", points="−1", text="Sent by e-mail.")
        style(review, BO, "2")
        review.change(BO, "override", criterion="largest.empty", points="1", text="Regraded.")
        review.published()
        assert course.canvas() == {"101": "10.5", "103": "0"}
        review.change(BO, "days_late", value="2")
        review.change(CY, "excuse", on="yes")
    assert course.canvas() == {"101": "10.5", "102": "8", "103": "EX"}
    assert "twice.cpp:1: “Neat” −\u00a0#1: {a}" in course.column("message", file="mail-merge.csv")[ANN]
    reviewed = contents(course.out)
    assert "moved" not in regrade(course)
    assert {name for name, text in contents(course.out).items() if reviewed.get(name) != text} <= {"run.json"}


def test_a_doubt_is_accepted_and_a_flag_seen(course):
    with Review(course.out) as review:
        style(review, BO, "2")
        review.published()
        assert "102" not in course.canvas() and 'id="look-count">2<' in (course.out / "index.html").read_text()
        review.accept(BO)
        review.accept(CY)
    assert course.canvas() == {"102": "9", "103": "0"}
    assert 'id="look-count">0<' in (course.out / "index.html").read_text()


def test_the_overrides_file_wins_visibly_and_is_followed(course):
    with Review(course.out) as review:
        style(review, ANN, "2")
        course.decide("101: {manual: {twice.style: 0.5}}  # mine")
        written = (course.out / "overrides.yaml").read_bytes()
        assert "The overrides file gives 0.5, and wins." in review.request(review.link(ANN)).text
        review.published()
        assert course.canvas()["101"] == "10.5" and (course.out / "overrides.yaml").read_bytes() == written
        assert "wins with 0.5 for twice.style, over 2" in course.column("flags")[ANN]
        course.decide("101: {manual: {twice.styl: 1}}")
        style(review, BO, "1")
        wait_until(lambda: "overrides.yaml:3" in json.loads(review.request("status").text)["fault"], "no fault")
        course.decide("")
    assert course.canvas()["101"] == "12" and course.column("twice")[BO] == "6"


def test_a_groups_points_replace_its_members_deductions_and_rows_add_up(course):
    with Review(course.out) as review:
        style(review, ANN, "2")
        review.change(ANN, "define", criterion="twice.style", text="Long function", points="0.5")
        review.published()
        assert course.column("twice")[ANN] == "6.5"
        same_code = re.findall(r'name="group" value="(\w+)"', review.request("groups").text)[-1]
        review.send({}, "group", group=same_code, criterion="twice.style", points="1")
        review.change(BO, "days_late", value="2")
    assert [course.column("twice")[key] for key in (ANN, BO)] == ["6", "6"]
    page = (course.out / "index.html").read_text()
    row = next(row for row in page.split("<tr ") if f"feedback/{BO}.html" in row and "data-terms" in row)
    cells = re.findall(r"<td[^>]*>(?:<b>)?([^<]*)", row)
    assert ">Late<" in page and cells[:4] == ["6", "2", "6", "−2"]


def test_marks_are_for_the_code_that_was_shown(course):
    with Review(course.out) as review:
        shown = review.form(ANN)
        regrade(course, CLASS | work("ashann_101_901_", 5, 2))
        review.send(shown, "points", criterion="twice.style", points="2")
        review.published()
        assert "101" not in course.canvas() and "has changed since it was marked" in course.column("flags")[ANN]
        review.change(ANN, "keep", problem="twice")
    assert course.canvas()["101"] == "9"


def test_marks_are_saved_while_a_regrade_holds_the_folder_and_outlast_a_kill(course):
    with open(course.out / ".lock") as lock, Review(course.out) as review:
        fcntl.flock(lock, fcntl.LOCK_EX)
        form = review.form(ANN)
        with Review(course.out, "Umar") as other, ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda number: (review, other)[number % 2].send(
                form, "adjust", points="-0.25", text=f"Slip {number}."), range(12)))
            other.kill()
        style(review, ANN, "2")
        review.kill()
    assert "101" not in course.canvas()
    with Review(course.out):
        pass
    assert course.canvas()["101"] == "9"


def test_gradebooks_that_a_kill_left_behind_are_written_at_the_next_start(course):
    stale = (course.out / "canvas.csv").read_bytes()
    with Review(course.out) as review:
        style(review, ANN, "2")
    write(course.out, {"canvas.csv": stale})
    with Review(course.out):
        pass
    assert course.canvas()["101"] == "12"


def test_assistants_combine_their_folders(course, tmp_path):
    copy = shutil.copytree(course.out, tmp_path / "umar")
    with Review(course.out) as ours, Review(copy, "Umar") as theirs:
        ours.change(ANN, "define", criterion="twice.style", text="Long", points="0.5")
        theirs.change(ANN, "define", criterion="twice.style", text="Long", points="0.25")
        style(ours, BO, "1")
        style(theirs, BO, "2")
        theirs.change(BO, "days_late", value="0")
    shutil.copytree(copy / "marks", course.out / "marks/umar")
    assert re.search("markers disagree: .*(Tess|Umar) gave 1 for twice.style", regrade(course))
    assert course.canvas() == {"103": "0"} and "both count" in course.column("flags")[ANN]
    with Review(course.out) as review:
        review.accept(ANN)
        style(review, BO, "1.5")
        review.accept(BO)
    assert course.canvas() == {"101": "11.25", "102": "8.5", "103": "0"}


def test_merge_brings_the_shares_marks(course):
    for share in "12":
        assay("grade", "download", "-o", share, "--shard", f"{share}/2", "--rubric", "hw", "--roster", "roster.csv",
              cwd=course.folder, status=0)
    with Review(next(course.folder.glob(f"[12]/graded/{ANN}.json")).parents[1]) as review:
        review.change(ANN, "define", criterion="twice.style", text="Long", points="0.5")
    with Review(course.out) as review:
        review.change(ANN, "adjust", points="-2", text="Copied.")
    for _ in range(2):
        assay("merge", "1", "2", "-o", "out", cwd=course.folder, status=0)
        assert course.canvas()["101"] == "9.5"


def test_an_extension_follows_a_student_who_hands_in_later_and_attempts_are_chosen(tmp_path):
    course = Course(tmp_path, LATE)
    roster = "Name,Username\nAnn Ash,ann\nBo Birch,bo\n"
    first = work("hw_ann_attempt_2026-12-04-10-00-00_", 2) | work("hw_ann_attempt_2026-12-05-10-00-00_", 0)
    course.grade(first, roster=roster)
    with Review(course.out) as review:
        review.change(next(key for key in course.column("total") if "Bo" in key), "extension", value="2026-12-08 12:00")
        review.change("ann", "attempt", value="1")
    assert "attempt 1 has not been graded" in course.column("flags")["ann"]
    course.grade(first | work("hw_bo_attempt_2026-12-08-10-00-00_"), roster=roster)
    assert course.column("total") == {"ann": "7", "bo": "10"}


def test_a_team_is_marked_once(tmp_path):
    course = Course(tmp_path, STYLE)
    write(tmp_path, {"teams.csv": "Name,Username,Group\nAnn Ash,ann,Red\nBo Birch,bo,Red\n"})
    course.grade(work("Red/"), "--groups", "teams.csv")
    first, second = course.column("total")
    with Review(course.out) as review:
        style(review, first, "1")
        review.change(first, "adjust", points="1", text="Did the most.")
    assert course.column("total") == {first: "12", second: "11"}


def test_a_folder_of_the_last_release_opens(tmp_path):
    with zipfile.ZipFile(ROOT / "grader/tests/data/gradebook-1.0.zip") as archive:
        archive.extractall(tmp_path)
    course = Course(tmp_path, STYLE + LATE)
    before = contents(course.out)
    with Review(course.out) as review:
        assert "int twice(int n)" in review.request(review.link(ANN)).text
    assert contents(course.out) == before
    with Review(course.out) as review:
        review.change(BO, "override", criterion="largest.empty", points="1")
        style(review, ANN, "0.5")
        assert "does not hold the late policy" in review.change(BO, "days_late", value="0", status=400)
        review.published()
        assert course.column("total") == {ANN: "10.5", BO: "8", CY: "0", "Dogwood-Di-104": ""}
        edit(course.out / "overrides.yaml", "manual: {twice.style: {points: 1.5, comment: Clear names.}}", "")
    assert course.column("total")[ANN] == "9.5"
    regrade(course)
    assert course.canvas() == {"101": "9.5", "102": "8", "103": "0", "104": "EX"}


def test_bad_input_is_explained_and_costs_nothing(course):
    assert "holds no finished run" in assay("review", course.folder, "--no-browser", status=2).stderr
    with Review(course.out) as review:
        for typed in ("3", "-1", "1,000", "one", "1/9999", "1e3"):
            assert re.search("0 to 2 points|not a number", style(review, ANN, typed, status=400))
        assert "2026-12-05 23:59" in review.change(ANN, "extension", value="Friday", status=400)
        assert "say why" in review.change(ANN, "adjust", points="1", status=400)
        assert review.request("change", "[1]").status == 400 and not (course.out / "marks").exists()
        style(review, ANN, "1")
    edit(course.out / f"marks/{ANN}.yaml", "points: 1", "points: lots")
    before = contents(course.out)
    assert re.search(rf"marks/{ANN}.yaml:\d+:\d+: 'lots' is not a number", regrade(course, status=2))
    assert "'lots'" in assay("review", course.out, "--no-browser", status=2).stderr
    assert contents(course.out) == before


def test_only_its_own_page_is_served_and_only_from_its_folder(course, tmp_path):
    canary = write(tmp_path, {"canary.txt": "canary's text"}) / "canary.txt"
    with Review(course.out) as review:
        port, token = review.address.port, review.address.path
        listeners = [line.split()[1] for table in ("tcp", "tcp6") if os.path.exists(f"/proc/net/{table}")
                     for line in open(f"/proc/net/{table}") if line.split()[3] == "0A"]
        assert [each for each in listeners if each.endswith(f":{port:04X}")] == [f"0100007F:{port:04X}"]
        change = json.dumps({**review.form(ANN), "action": "excuse", "on": "yes"})
        for path, body, headers in (
                ("/", None, {}), ("/review.js", None, {}), ("/" + "0" * 32 + "/change", change, {}),
                (token[:-2] + "/", None, {}), ("", None, {"Host": f"elsewhere.invalid:{port}"}),
                ("change", change, {"Origin": "http://elsewhere.invalid"}), ("change", change, {"Origin": "null"}),
                ("change", change, {"Origin": f"http://127.0.0.1:{port + 1}"})):
            assert review.request(path, body, **headers).status == 403
        assert review.request("change").status == 404 and not (course.out / "marks").exists()

        student = review.link(ANN)
        links = re.findall(r'<a href="(file\?[^"]+)"', review.request(student).text.replace("&amp;", "&"))
        replies = [review.request(link) for link in links]
        assert sorted((each.getheader("Content-Type").split(";")[0], each.text == PAGE) for each in replies) == (
            [("application/octet-stream", False)] * 2 + [("text/plain", True)] * 2)
        assert all("sandbox" in each.getheader("Content-Security-Policy") and
                   each.getheader("X-Content-Type-Options") == "nosniff" for each in replies)
        kept = next(course.out.glob("sources/*/handed-in/*/page.html"))
        kept.unlink()
        kept.symlink_to(canary)
        for path in [student, *links, "../canary.txt", "..%2fcanary.txt", "run.json",
                     links[0].split("&")[0] + "&file=../../../canary.txt"]:
            assert "canary&#39;s" not in (text := review.request(path).text) and "canary's" not in text
    assert result_of(course.out, ANN)["status"] == "graded"
