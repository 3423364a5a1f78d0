"""Marking the sample class in Chromium, and its pages as instructors and students meet them."""

import json
import re
import shutil

import pytest
import yaml

from browser import BACKSPACE, ENTER, ESCAPE, SHIFT, TAB, Review
from course import STYLE as STYLE_OF_TWICE, Course, work
from support import ROOT, assay, copy_assignment, criteria, grades, read_csv, result_of, write

ATTACK = '<img src=x onerror="top.attacked=1">'
STYLE = {"id": "style", "points": 2, "manual": True, "title": "Clear code", "visibility": "hidden",
         "deductions": [{"id": "names", "text": "Unclear names", "points": -0.25}]}


@pytest.fixture(scope="module")
def sample_class(tmp_path_factory):
    """The sample class, graded with a manual criterion."""
    folder = tmp_path_factory.mktemp("review")
    rubric = yaml.safe_load((copy_assignment(folder / "hw") / "rubric.yaml").read_text())
    sheet = rubric["sheets"][1]
    sheet["problems"][0]["criteria"].append(STYLE)
    for total in (rubric, sheet, sheet["problems"][0]):
        total["points"] += STYLE["points"]
    write(folder, {"hw/rubric.yaml": yaml.safe_dump(rubric)})
    work = shutil.copytree(ROOT / "examples/class", folder / "class")
    write(work, {"sample-alder/notes.txt": "By sample-alder. " + ATTACK})
    assay("grade", work, "-o", folder / "out", "--rubric", folder / "hw", status=0)
    return folder


@pytest.fixture
def out(tmp_path, sample_class):
    return shutil.copytree(sample_class / "out", tmp_path / "out")


def mile(out, student):
    return next(each for each in result_of(out, student)["problems"] if each["id"] == "mile")


def gains(out, sample_class):
    before = grades(sample_class / "out")
    return {key: float(row["total"]) - float(before[key]["total"]) for key, row in grades(out).items()}


def test_the_sample_class_is_marked_by_keyboard_across_a_kill(browser, out, sample_class):
    overrides = (out / "overrides.yaml").read_bytes()
    with Review(out) as review:
        browser.open(review.url)
        assert browser.texts("#progress") == ["0 of 12 marked"]
        browser.press("n", "d", "Long function", TAB, "0.5", ENTER, "1", "t", "Split it up.")
        browser.driver.switch_to.active_element.send_keys(SHIFT, ENTER)
        browser.press("Then name the parts.", ENTER)
        assert browser.texts("h1") + browser.texts(".card .score") == ["sample-alder", "1.25"]
        assert browser.ask("return all('.source .token-keyword').length") > 20
        assert browser.texts("#problem-mile h2 .points") == ["6.25 / 7"]
        browser.press("jjj", "c", "Why? " + ATTACK, ENTER, "n", "2", "n", "0", "n", "m", "1/3", ENTER, "n", "12u")
        assert browser.texts("#progress") == ["5 of 12 marked"]
        review.kill()
    with Review(out, "Umar") as review:
        browser.open(review.url)
        browser.press("n")
        assert browser.texts("h1") == ["sample-fir"]
        browser.press("p")
        assert browser.texts("h1") == ["sample-oak"]
        browser.press("0n" * 6, "0")
        assert browser.texts("#progress") == ["12 of 12 marked"]
        browser.click(".deduction:nth-of-type(2) summary")
        browser.press(TAB, "Too long", TAB, "0.75", ENTER)
        review.published()
        assert list(gains(out, sample_class).values()) == pytest.approx([1, 1.25, 2, 0.3333, 1.75] + [2] * 7)
    assert {row["ready"] for row in grades(out).values()} == {"yes"}
    assert (out / "overrides.yaml").read_bytes() == overrides
    assert "by: Tess" in (out / "marks/sample-alder.yaml").read_text()
    browser.open(out / "feedback/sample-alder.html")
    assert ("marked by the instructor:\nUnclear names (−0.25)\nToo long (−0.75)\nSplit it up.\nThen name the parts."
            in browser.texts("#problem-mile .said"))
    assert browser.texts("#problem-mile [data-line='3'] + .remark") == ["Why? " + ATTACK]
    assert browser.ask("return [top.attacked || 0, all('img').length]") == [0, 0]


def test_a_wrong_value_stops_the_keys_that_follow(browser, out):
    with Review(out) as review:
        browser.open(review.url)
        browser.press("n", "m", "7", ENTER)
        assert "takes 0 to 2 points" in browser.texts("#refusal")[0]
        browser.click("[data-key=n]")
        assert browser.texts("h1") == ["sample-alder"]
        browser.press(ESCAPE, "a", "-1", TAB, "Sent by e-mail")
        browser.click("[data-key=n]")
        assert browser.texts("h1") == ["sample-alder"] and "not saved yet" in browser.texts("#refusal")[0]
        browser.press(ENTER, "n", "e ", "n")
        assert browser.texts("h1") + browser.texts("#progress") == ["sample-cedar", "0 of 11 marked"]
        browser.press("r")
        browser.press("Rows 10", TAB, "1", TAB, "Nearly.", ENTER)
    assert (grades(out)["sample-alder"]["adjustment"], grades(out)["sample-birch"]["status"]) == ("-1", "excused")
    assert criteria(result_of(out, "sample-cedar"))["choose.larger"]["score"] == 1


def test_enter_saves_in_a_window_that_has_lost_the_focus(browser, out):
    with Review(out) as review:
        browser.open(review.url)
        browser.ask("addEventListener('focusout', (event) => event.stopPropagation(), true)")
        browser.press("n", "m", "1.5", ENTER)
    assert criteria(result_of(out, "sample-alder"))["mile.style"]["score"] == 1.5


def test_a_second_tab_cannot_replace_a_comment_unseen(browser, out):
    with Review(out) as review:
        browser.open(review.url + review.link("sample-alder"))
        review.change("sample-alder", "comment", criterion="mile.style", text="From the other tab.")
        browser.press("t", "Mine.", ENTER)
        assert "From the other tab." in browser.texts("#refusal")[0]
        assert browser.ask("return document.activeElement.value") == "Mine."
        browser.press(ENTER, "0")
    assert mile(out, "sample-alder")["criteria"][-1]["message"] == "marked by the instructor: Mine."


def test_a_group_gets_one_change_which_can_be_undone(browser, out, sample_class):
    with Review(out) as review:
        browser.open(review.url)
        browser.press("g", ".")
        assert browser.texts(".current h3") == ["4 students return 0 for vankinsMile({{-1}})"]
        members = browser.texts(".current .who a")
        browser.press("t", "The sheet was unclear.", TAB, "0.25", ENTER)
        review.published()
        assert {key: gain for key, gain in gains(out, sample_class).items() if gain} == dict.fromkeys(members, 0.25)
        assert "The sheet was unclear." in (out / f"feedback/{members[0]}.html").read_text()
        assert browser.texts("#copies h3")[0].endswith("students hand in the same code")
        browser.click("#actions button")
    assert set(gains(out, sample_class).values()) == {0}
    assert "The sheet was unclear." not in (out / f"feedback/{members[0]}.html").read_text()


def test_names_are_hidden_on_request_and_back_works(browser, out):
    with Review(out) as review:
        browser.open(review.url)
        browser.press("/", "alder", ENTER)
        assert browser.texts(".preview") == ["By sample-alder. " + ATTACK]
        browser.press("h")
        assert "alder" not in browser.driver.page_source.lower() + browser.driver.current_url
        for key in "]gLo":
            browser.press(key)
            assert "sample-" not in browser.driver.page_source
        for _ in range(6):
            browser.driver.back()
            browser.settle()
        assert browser.texts("#marks tbody tr:not([hidden]) th") == ["sample-alder"]
        assert browser.ask("return top.attacked || 0") == 0


def test_a_near_miss_is_shown_and_grouped(browser, out):
    for student in ("sample-birch", "sample-cedar"):
        path = out / f"graded/{student}.json"
        record = json.loads(path.read_text())
        marks = next(each for each in record["versions"] if each["problem"] == "mile")["marks"]
        marks["near_miss"] = {"file": "mile.cpp", "line": 4, "edit": "< for <=", "diff": "-a <= b\n+a < b"}
        path.write_text(json.dumps(record))
    with Review(out) as review:
        browser.open(review.url + review.link("sample-birch"))
        assert browser.texts("#problem-mile .diff span") == ["-a <= b", "+a < b"]
        assert browser.texts("#problem-mile mark[data-line='4'] + .fault") == ["one edit from right: < for <="]
        browser.press("0", "g")
        assert "2 students need the same edit" in browser.texts("#mistakes h3")
    assert "2 students need the same edit" in (out / "index.html").read_text()
    browser.open(out / "feedback/sample-birch.html")
    assert browser.texts("#problem-mile .near-miss p")[0].startswith("One edit from right mile.cpp:4")


def test_the_class_page_counts_links_and_remembers(browser, out):
    browser.open(out / "index.html")
    browser.ask("all('details').forEach((each) => each.open = true)")
    missing = {key for key in grades(out) for problem in result_of(out, key)["problems"] for each in problem["criteria"]
               if each["id"] == "choose.recursion" and each["status"] == "failed" and not problem.get("obstacle")}
    cards = browser.ask("return all('#mistakes article').map((card) => [card.querySelector('h3').innerText, "
                        "[...card.querySelectorAll('.who a')].map((link) => link.getAttribute('href'))])")
    assert [f"{len(missing)} students miss “Recurses by Pascal's rule”",
            [f"feedback/{key}.html#problem-choose" for key in sorted(missing)]] in cards
    assert browser.texts("#look-count") == [str(len(browser.texts("#look .who a")))]
    browser.click("#marks thead th:nth-child(2) button")
    browser.driver.find_element("id", "search").send_keys("graded")
    assert browser.texts("#count") == ["0 of 12"]
    browser.driver.find_element("id", "search").send_keys(BACKSPACE * 6, "le-al")
    browser.click("#marks tbody tr:not([hidden]) a")
    assert browser.texts("h1") == ["sample-alder"]
    browser.driver.back()
    browser.driver.refresh()  # As when the browser has not kept the page alive.
    totals = [float(text) for text in browser.ask("return all('#marks tbody b').map((each) => each.textContent)")]
    assert totals == sorted(totals) and browser.texts("#marks tbody tr:not([hidden]) th") == ["sample-alder"]


def test_the_e_mail_and_its_page_open_with_the_same_thing(browser, out):
    with Review(out) as review:
        for key in grades(out):
            review.change(key, "full", criterion="mile.style")
    rows = [row for row in read_csv(out / "mail-merge.csv") if "Fix first" in row["message"]]
    assert len(rows) >= 8
    for row in rows:
        browser.open(out / row["attachment"])
        problem, cost = browser.texts("#first li b")[0], browser.texts("#first li .points")[0].removesuffix(" lost")
        assert re.search(f"Fix first: {re.escape(problem)}, .*, which costs {cost}", row["message"])


def test_twelve_students_print_with_their_marks_on_the_first_sheet(browser, out, tmp_path):
    browser.open(out / "index.html")
    pages = browser.printed_pages(tmp_path / "index.pdf")
    assert all(re.search(rf"{key} +{row['total']} ", pages[0]) for key, row in grades(out).items())
    assert len(pages) <= 4


def test_a_students_page_fits_a_phone(browser, out):
    browser.on_phone()
    drawn = []
    try:
        for key in grades(out):
            browser.open(out / f"feedback/{key}.html")
            first = browser.texts("#first li b")
            assert not first or browser.ask("return all('#first li')[0].getBoundingClientRect().top") < 320
            assert browser.ask("return document.documentElement.scrollWidth") <= 360
            assert browser.texts(".manual .points") == ["– / 2"]
            drawn += browser.ask("return all('.criteria .call').filter((call) => call.textContent.includes('({{'))"
                                 ".map((call) => Boolean(call.parentNode.querySelector('.picture')))")
        assert len(drawn) > 10 and all(drawn)
        with Review(out) as review:
            for page in ("", "groups", "look", review.link("sample-fir")):
                browser.open(review.url + page)
                assert browser.ask("return document.documentElement.scrollWidth") <= 360
    finally:
        browser.on_phone(False)


@pytest.mark.slow
def test_a_large_class_prints_with_headings_and_descriptions(browser, tmp_path, sample_class):
    people = [("Søren Sample", "sorens"), ("Twin Sample", "twin1"), ("Twin Sample", "twin2")]
    people += [(f"Sample {number}", f"login{number}") for number in range(90)]
    write(tmp_path, {"roster.csv": "Name,ID,Username\n" + "".join(
        f"{name},{70000 + number},{login}\n" for number, (name, login) in enumerate(people))})
    stub = (ROOT / "student_template/mile.cpp").read_text()
    code = stub.replace("    return 0;", "    // int unused = 0;\n    return 0;  // the best of no games")
    write(tmp_path / "class", {f"{login}/mile.cpp": code for _, login in people[:3]})
    write(tmp_path / "out", {"overrides.yaml": "students: {sorens: {adjustments: [{points: 1.5, comment: Helped.}]}}"})
    assay("grade", "class", "-o", "out", "--roster", "roster.csv", "--only", "mile", "--rubric", sample_class / "hw",
          cwd=tmp_path, status=0)
    browser.open(tmp_path / "out/index.html")
    assert browser.texts("#part") == ["This report covers only part of the assignment: mile."]
    assert len(set(browser.texts("#mistakes article:first-child .who a"))) == 3
    assert "hidden input" not in browser.texts("#mistakes .tag")[0].lower()
    pages = browser.printed_pages(tmp_path / "index.pdf")
    with_rows = [page for page in pages if " missing" in page]
    assert len(with_rows) > 1 and all("Total" in page and "Status" in page for page in with_rows)
    assert "the best of no games" in "".join(pages)
    assert not [text for text in ("unused", "Describe your", "Your code goes") if text in "".join(pages)]
    for typed in ("soren", "SØREN", "70000", "sorens", "sample, søren"):
        browser.driver.find_element("id", "search").send_keys(BACKSPACE * 20, typed)
        assert browser.texts("#marks tbody tr:not([hidden]) td") == ["1.5", "0", "+1.5", "graded, withheld", "Helped."]
    browser.click("#marks tbody tr:not([hidden]) a")
    assert "This covers only part of the assignment (mile)." in browser.texts("main > .notes li")


@pytest.mark.slow
def test_a_teams_marks_stay_with_it_when_the_teams_are_renumbered(browser, tmp_path):
    course = Course(tmp_path, STYLE_OF_TWICE)
    roster = "Username,Team\nann,{0}\nbo,{0}\ncy,{1}\ndi,{1}\n"
    course.grade(work("ann/") | work("cy/", 2), roster=roster.format("T1", "T2"))
    with Review(course.out) as review:
        browser.open(review.url + review.link("ann"))
        browser.press("m", "1", ENTER)
        review.published()
    before = course.column("total")
    course.grade(None, roster=roster.format("T2", "T1"))
    assert course.column("ready") == {"ann": "yes", "bo": "yes", "cy": "no", "di": "no"}
    assert course.column("total") == before
    with Review(course.out) as review:
        browser.open(review.url + review.link("bo"))
        assert browser.texts(".card .score") == ["1"]
        browser.open(review.url + review.link("di"))
        browser.press("0")
        review.published()
    assert course.column("total") == {"ann": "11", "bo": "11", "cy": "9", "di": "9"}
