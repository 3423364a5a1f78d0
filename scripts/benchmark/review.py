"""Times `assay review` on a large class in Chromium, from a key to the painted page."""

import importlib
import os
import shutil
import signal
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from synthetic_class import ROOT, write_class
from timing import Bench, Words, report

STUDENTS = 2000
DISTINCT = 12
MANUAL = ("          - {id: style, points: 0, manual: true, deductions: [{id: long, text: Long function, points: 0}]}\n"
          "\n      - id: kilometer\n")
FLAGS = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
         "--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1400,900")
# A task that is queued from an animation frame runs once that frame has been painted.
PRESS = """const [key, done] = arguments, start = performance.now();
document.addEventListener("idle", () => requestAnimationFrame(() => setTimeout(
    () => done(performance.now() - start))), {once: true});
document.dispatchEvent(new KeyboardEvent("keydown", {key}));"""
IS_BEHIND = 'fetch("status").then((reply) => reply.json()).then((status) => arguments[0](status.behind))'


def grade_large_class(assay: Words, work: Path, size: int) -> Path:
    """The five problems and a manual criterion. Answers repeat, as only the review is timed."""
    assignment = work / "assignment"
    for part in ("reference", "student_template", "testcases"):
        shutil.copytree(ROOT / part, assignment / part)
    (assignment / "rubric.yaml").write_text(
        (ROOT / "rubric.yaml").read_text().replace("\n      - id: kilometer\n", MANUAL))
    answers = write_class(work / "answers", DISTINCT)
    for number in range(size):
        shutil.copytree(answers[number % DISTINCT], work / "class" / f"student-{number:04}")
    subprocess.run([*assay, "grade", work / "class", "-o", work / "out", "--rubric", assignment],
                   check=True, capture_output=True)
    return work / "out"


def open_chromium() -> Any:
    # Debian's Selenium has no type hints.
    webdriver = importlib.import_module("selenium.webdriver")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS.split() + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    return webdriver.Chrome(service=webdriver.chrome.service.Service(shutil.which("chromedriver")), options=options)


def seconds_until_published(browser: Any) -> float:
    start = time.perf_counter()
    while browser.execute_async_script(IS_BEHIND):
        time.sleep(0.1)
    return time.perf_counter() - start


def time_marking(assay: Words, out: Path) -> None:
    browser, start = open_chromium(), time.perf_counter()
    with subprocess.Popen([*assay, "review", out, "--no-browser"], stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, text=True) as review:
        try:
            url = review.stdout.readline().strip() if review.stdout else ""
            report("review: start (s)", time.perf_counter() - start)
            browser.get(url)
            browser.execute_async_script(PRESS, "n")
            # Each student is marked, so the gradebooks are being rewritten all the while.
            times = [[float(browser.execute_async_script(PRESS, key)) for key in "1n"] for _ in range(40)]
            if not browser.execute_script("return document.getElementById('progress').textContent").startswith("40 "):
                raise RuntimeError("the keys did not mark 40 students")
            for measure, each in zip(("apply a deduction", "move to the next student"), zip(*times)):
                report(f"review: {measure} (ms)", statistics.median(each),
                       f"nine in ten under {statistics.quantiles(each, n=10)[-1]:.0f}")
            seconds_until_published(browser)
            browser.execute_async_script(PRESS, "1")
            report("review: from a mark to the gradebooks (s)", seconds_until_published(browser))
        finally:
            browser.quit()
            review.send_signal(signal.SIGINT)


def measure(bench: Bench) -> None:
    time_marking(bench.assay(), grade_large_class(bench.assay(), bench.work / "review", STUDENTS))
