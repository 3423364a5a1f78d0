"""A student's page of `assay serve`, in Chromium."""

from selenium.webdriver.common.keys import Keys

from course import LARGEST, TWICE, make_assignment, work
from served import Server
from support import assay, grades, wait_until, write

DROP = """const transfer = new DataTransfer();
transfer.items.add(new File([arguments[1]], arguments[0]));
document.body.dispatchEvent(new DragEvent("drop", {dataTransfer: transfer, bubbles: true, cancelable: true}));"""


def await_points(browser, points):
    wait_until(lambda: browser.texts("#points") == [points], f"the page never shows {points}")


def choose(browser, selector, path):
    browser.driver.find_element("css selector", selector).send_keys(str(path))


def drop(browser, path):
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.driver.execute_cdp_cmd("Input.dispatchDragEvent", {"type": kind, "x": 50, "y": 50, "data": data})


def test_from_a_link_through_a_wrong_and_a_right_attempt_and_a_restart_to_the_gradebook(browser, tmp_path):
    make_assignment(tmp_path / "hw", "late: {due: 2999-12-05 23:59, time_zone: Europe/Paris, penalty_per_day: 1}\n")
    write(tmp_path, {"largest.cpp": LARGEST[2], **work("week5/"), "week5/.git/large": b"x" * (2 << 20)})
    with Server(tmp_path, "--upload-mb", 1) as server:
        browser.on_phone()
        browser.open(server.links["ann"].rstrip("/"))
        assert browser.texts("#status h2") == ["You have not handed in."]
        assert "Due 2999-12-05 23:59:59" in browser.texts("#deadline")[0] and browser.texts(".handout h1")
        browser.press(Keys.TAB)
        assert browser.ask("return document.activeElement.id") == "files"
        choose(browser, "#files", tmp_path / "largest.cpp")
        await_points(browser, "1 / 9")
        assert "Missing: twice.cpp." in browser.texts("#status p") and "largest({-1})" in browser.texts("#check .call")
        assert browser.ask("return document.documentElement.scrollWidth <= innerWidth")
        browser.on_phone(False)
        browser.ask(DROP, "twice.cpp", "x" * (2 << 20))
        browser.settle()
        assert "NOT handed in" in browser.texts("#refusal")[0]
        server.kill()
        browser.ask(DROP, "twice.cpp", TWICE[5])
        browser.settle()
        assert "may NOT have been handed in" in browser.texts("#refusal")[0]
    with Server(tmp_path, "--upload-mb", 1) as server:
        browser.ask(DROP, "twice.cpp", TWICE[2])
        await_points(browser, "3 / 9")
        choose(browser, "#folder", tmp_path / "week5")
        await_points(browser, "9 / 9")
        assert browser.texts("#status h2") == ["You have handed in."] and browser.texts("#refusal") == [""]
        assert [row.endswith("counts") for row in browser.texts("#attempts .what")] == [True, False, False]
        browser.click("#attempts li:last-child a")
        await_points(browser, "1 / 9")
        browser.open(server.instructor)
        assert browser.texts("#complete") == ["1 of 3"]
        browser.open(server.links["bob"])
        drop(browser, tmp_path / "week5")
        await_points(browser, "9 / 9")
    assay("grade", "inbox", "-o", "out", "--rubric", "hw", cwd=tmp_path, status=0)
    assert sorted(row["total"] for row in grades(tmp_path / "out").values()) == ["0", "10", "10"]
