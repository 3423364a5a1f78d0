"""In Chromium: the review loses nothing that a marker typed, and says truly what it did."""

import shutil

import pytest

from browser import ENTER, ESCAPE, TAB, Review
from course import LATE, TWICE, Course, canvas_export, work
from support import read_csv, wait_until

ANN, BO = "ashann-101", "birchbo-102"
STYLE = "      - {id: style, points: 2, manual: true, deductions: [{id: d1, text: Unclear names, points: 0.5}]}\n"
CODE = "// One\n// Two\n" + TWICE[5]
CLASS = (work("ashann_101_901_") | work("birchbo_LATE_102_902_")
         | {"ashann_101_901_twice.cpp": CODE, "ashann_101_903_AnnAsh_notes.txt": "With BoBirch."})
COMMENT = ".card textarea"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    made = Course(tmp_path_factory.mktemp("course"), STYLE + LATE)
    made.grade(CLASS, roster=canvas_export(["", ""], "12.00"))
    return made


@pytest.fixture
def course(tmp_path, graded):
    copy = Course(tmp_path, STYLE + LATE)
    shutil.copytree(graded.folder, tmp_path, dirs_exist_ok=True)
    return copy


@pytest.fixture
def review(course, browser):
    """With Ann's page open."""
    with Review(course.out) as started:
        browser.open(started.url + started.link(ANN))
        yield started


def value(browser, selector):
    return browser.ask("return all(arguments[0])[0].value", selector)


def state(browser):
    return browser.texts("#state")[0], browser.texts("#refusal:not([hidden])")


def saved(review, text, key=ANN):
    return f">{text}</textarea>" in review.request(review.link(key)).text


@pytest.mark.parametrize("is_first", [True, False])
def test_a_conflict_stays_until_it_is_dealt_with(browser, review, is_first):
    """The other tab's comment is met by this one's, or by another change that comes before it."""
    review.change(ANN, "comment", criterion="twice.style", text="From A.")
    browser.press("t", "From B.")
    if not is_first:
        browser.ask("Page.save(all('.deduction form')[0])")
        browser.settle()
    browser.click(".deduction .choice")
    browser.click("h1")
    browser.click("[data-key='0']")
    said, refusals = state(browser)
    assert said == "Not saved" and "From A." in refusals[0]
    assert saved(review, "From A.") and value(browser, COMMENT) == "From B."
    browser.click(COMMENT)
    browser.press(ENTER)
    assert saved(review, "From B.")
    wait_until(lambda: state(browser) == ("All saved", []), "the refusal stays")


def test_an_error_outlasts_the_next_change(browser, review):
    browser.press("m", "lots")
    assert state(browser) == ("Not saved yet", [])
    browser.click(".deduction .choice")
    said, refusals = state(browser)
    assert said == "Not saved" and "not a number" in refusals[0] and browser.texts(".card .score") == ["1.5"]
    browser.click("[data-key=m]")
    browser.press(ESCAPE)
    wait_until(lambda: state(browser) == ("All saved", []), "the refusal stays")


def test_line_comments_follow_a_resubmission(browser, review, course):
    review.change(ANN, "full", criterion="twice.style")
    for line, text in (("2", "Gone."), ("3", "Neat.")):
        review.change(ANN, "comment", problem="twice", file="twice.cpp", line=line, text=text)
    course.grade(CLASS | {"ashann_101_901_twice.cpp": "// New\n// Newer\n" + CODE.replace("Two", "2")},
                 "--roster", "roster.csv")
    browser.driver.refresh()
    assert "the comment on twice.cpp:2 is left out" in browser.texts("#reasons")[0]
    assert "twice.style still needs marking" in browser.texts("#reasons")[0]
    assert "release" not in browser.texts("[data-key=A]")[0]
    browser.click(".outdated button")
    assert browser.texts(".source .remark") == browser.texts("#problem-twice [data-line='5'] + .remark") == ["Neat."]
    browser.click(".source .remark")
    browser.press(" Very.", ENTER)
    assert browser.texts(".source .remark") == ["Neat. Very."] and browser.texts("#reasons") == []
    review.published()
    [message] = [row["message"] for row in read_csv(course.out / "mail-merge.csv") if row["student"] == ANN]
    assert "twice.cpp:5: Neat. Very.\n" in message and "  Gone.\n" in message and message.count("Neat") == 1


def test_accepting_says_whether_it_releases_the_mark(browser, review):
    browser.open(review.url + review.link(BO))
    assert "stays withheld after that, as twice.style still needs marking" in browser.texts("#reasons")[0]
    browser.press("0")
    assert browser.texts("[data-key=A]")[0].startswith("Accept, and release")
    browser.press("A")
    assert browser.texts(".student .pill") == []


def test_a_groups_comment_stands_beside_each_members_own(browser, review, course):
    browser.press("t", "Her own.", ENTER, "g")
    browser.click("#copies article:last-child summary")
    browser.click("#copies article:last-child textarea")
    browser.press("For all.", TAB, "1")
    browser.ask("all('#copies article:last-child select')[0].value = 'twice.style'")
    browser.click("#copies article:last-child button")
    review.published()
    assert "Her own.\nFor all." in (course.out / f"feedback/{ANN}.html").read_text()


def test_back_keeps_what_was_typed(browser, review):
    browser.press("]", "t", "Typed.")
    browser.driver.back()
    wait_until(lambda: browser.texts("h1") == ["Ash, Ann"], "Back goes nowhere")
    assert saved(review, "Typed.", BO)
    browser.press("g", ".", "t", "For the group.")
    browser.driver.back()
    wait_until(lambda: state(browser)[1], "nothing is refused")
    assert value(browser, ".current textarea") == "For the group." and "groups" in browser.driver.current_url


def test_undo_takes_back_one_action_and_says_which(browser, review):
    browser.press("1", "t", "Split it.", ENTER)
    browser.click("[data-fold=history] summary")
    assert browser.texts("#history .what")[1].startswith("the deduction “Unclear names” in twice.style")
    browser.click(".deduction summary")
    browser.press(TAB, "Vague names", TAB, "1", ENTER)
    assert browser.texts(".card .score") == ["1"]
    browser.press(ESCAPE, "u")
    assert "“Vague names” at −1, for everyone" in browser.texts("#done")[0]
    assert browser.texts(".card .score") == ["1.5"] and value(browser, COMMENT) == "Split it."


def test_a_double_click_undoes_one_action(browser, review):
    for text in ("First.", "Second."):
        browser.press("g", ".", "t", text, ENTER)
    box = browser.ask("return all('#actions button')[0].getBoundingClientRect()")
    for count in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            browser.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {
                "type": kind, "x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": count})
        browser.settle()
        box = browser.ask("return all('#actions button')[0].getBoundingClientRect()")
    assert len(browser.texts("#actions li")) == 1


def test_hidden_names_stay_out_of_markers_text_and_in_what_is_saved(browser, review):
    review.change(ANN, "comment", criterion="twice.style", text="Ann, this is like Bo Birch’s.")
    review.change(ANN, "comment", text="See me, Ann.")
    review.change(ANN, "comment", problem="twice", file="twice.cpp", line="1", text="From Birch?")
    review.change(ANN, "adjust", points="-1", text="Shared with Bo.")
    browser.press("h")
    assert [name for name in ("Ann", "Ash", "Bo ", "Bo.", "Birch") if name in browser.driver.page_source] == []
    assert browser.texts("#files a") == ["▒▒▒_notes.txt"]
    browser.press("t", " Why?", ENTER)
    assert saved(review, "Ann, this is like Bo Birch’s. Why?")


def test_the_class_page_keeps_its_search_and_its_width(browser, course):
    course.decide("101: {comment: https://example.test/%s}" % ("a" * 300))
    course.grade(None, "--roster", "roster.csv")
    browser.open(course.out / "index.html")
    assert browser.ask("const [box] = all('.scroll'); return box.scrollWidth - box.clientWidth") == 0
    browser.driver.find_element("id", "search").send_keys("birch")
    browser.click("nav a[href='#students']")
    browser.click("#marks tbody tr:not([hidden]) a")
    browser.driver.back()
    browser.driver.refresh()  # As when the browser has not kept the page alive.
    assert value(browser, "#search") == "birch" and browser.texts("#count") == ["1 of 2"]
