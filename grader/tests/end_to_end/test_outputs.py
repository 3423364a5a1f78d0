"""Pages in a real browser, CI formats, and students' text staying text in all of them."""

import html
import json
import os
import re
import shutil
from xml.etree import ElementTree

import pytest

from support import (HEAD, IS_ROOT, RIGHT, assay, edit, read_csv, run, sample, write, write_zip)

ATTACK = '<script>top.attacked=1</script><img src=x onerror="top.attacked=1">'
NOISY = (HEAD + "#include <cstdio>\n#include <stdexcept>\n// " + ATTACK + "\n"
         "long long choose(int, int) {\n"
         f'    const char* text = R"(]]>{ATTACK}\n::error::x ##[error]y 100%\n)" "\\x1b[2J\\xff\\x01";\n'
         "    std::puts(text);\n    throw std::runtime_error(text);\n}\n")
LEAKY = "#include <cstdio>\n" + sample("mile/rolling_row.cpp").replace(
    "    long long answer", '    if (n > 200 && board[0][0] < -99) { std::printf("LEAK%d", n); return 0; }'
    "\n    long long answer")


def in_browser(page, script, width=1200):
    """Loads the page from disk in a frame, and returns what the script makes of its `page`."""
    harness = page.with_name("harness.html")
    harness.write_text(f"""<meta charset=utf-8><pre id=out></pre><script>function look(frame) {{
        const page = frame.contentDocument, all = (selector) => [...page.querySelectorAll(selector)];
        out.textContent = JSON.stringify((() => {{ {script} }})()); }}</script>
        <iframe style="width:{width}px;border:0" src="{html.escape(page.as_uri())}" onload="look(this)">
        </iframe>""")
    flags = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
             "--disable-component-update --disable-sync --allow-file-access-from-files --dump-dom")
    dump = run([shutil.which("chromium"), *flags.split(), *(["--no-sandbox"] if IS_ROOT else []),
                f"--user-data-dir={page.parent / 'profile'}", harness.as_uri()], 0).stdout
    return json.loads(html.unescape(re.search(r'<pre id="out">(.*?)</pre>', dump, re.S)[1]))


@pytest.fixture
def pages(tmp_path, graded_class):
    return shutil.copytree(graded_class, tmp_path / "out")


def test_the_index_sorts_searches_and_groups_mistakes(pages):
    seen = in_browser(pages / "index.html", """
        const shown = (column) => all("#marks tbody tr:not([hidden])").map(
            (row) => row.cells[column].textContent);
        const total = all("#marks thead button")[1];
        total.focus();
        const focused = page.activeElement === total;
        total.click();
        total.click();
        const totals = shown(1).map(Number);
        page.getElementById("search").value = "BIRCH";
        page.getElementById("search").dispatchEvent(new Event("input"));
        return {totals, focused, found: shown(0), mistake: all("#mistakes h3")[0].textContent,
                bars: all(".histogram b").reduce((sum, bar) => sum + Number(bar.textContent), 0),
                rates: all(".rates tr").length, fetched: all("[src], link").length};""")
    assert seen == {"totals": sorted(seen["totals"], reverse=True), "focused": True,
                    "found": ["sample-birch"], "bars": 12, "rates": 33, "fetched": 0,
                    "mistake": "4 students return 0 for vankinsMile({{-1}})"}


@pytest.mark.parametrize("page", ["index.html", "feedback/sample-fir.html"])
def test_pages_fit_a_phone(pages, page):
    assert in_browser(pages / page, "return page.documentElement.scrollWidth", width=360) <= 360


def test_feedback_has_pictures_plots_and_the_failing_line(pages):
    seen = in_browser(pages / "feedback/sample-juniper.html", """
        return {plots: all(".plot polyline").length, pictures: all(".picture").length > 0,
                marked: all("mark").map((line) => line.textContent.trim()),
                links: all("a.place").every((link) => page.getElementById(
                    decodeURIComponent(link.hash.slice(1))))};""")
    assert (seen["plots"], seen["pictures"], seen["links"]) == (4, True, True)
    assert "if (memo[n][k] != 0) return memo[n][k];" in seen["marked"]


def test_names_and_output_stay_text(tmp_path):
    names = ["=cmd|' -c'!A0", "+1,\"two\"", "-2+3", "@SUM(A1)", '<img src=x onerror="top.attacked=1">']
    source = write_zip(tmp_path / "in.zip", {
        f"{name}_{number}_assignsubmission_file/=1+<b>/choose.cpp": NOISY
        for number, name in enumerate(names)})
    out = tmp_path / "out"
    assay("grade", source, "-o", out, "--only", "choose", "--individual", status=0)
    for table in ("grades.csv", "canvas.csv", "moodle.csv", "mail-merge.csv"):
        cells = [cell for row in read_csv(out / table) for cell in row.values()]
        assert not [cell for cell in cells if re.match(r"[-=+@].", cell)]
        assert {cell.removeprefix("'") for cell in cells} >= set(names)
    probe = 'return [top.attacked || 0, all("img").length, page.body.textContent.includes("<script>top")]'
    for page in (out / "index.html", next((out / "feedback").glob("*.html"))):
        assert in_browser(page, probe) == [0, 0, True]


def test_github_gets_annotations_a_summary_and_no_commands_from_students(tmp_path):
    work = write(tmp_path / "a,b", {"choose.cpp": NOISY})
    environment = dict(os.environ, GITHUB_STEP_SUMMARY=str(tmp_path / "summary.md"))
    log = assay("check", work, "--only", "choose", "--format", "github", env=environment, status=1).stdout
    commands = [line for line in log.splitlines() if line.strip().startswith("::")]
    assert [line.split()[0] for line in commands] == ["::error", "::notice"], "one cause is one annotation"
    assert re.match(r"::error file=\S*/a%2Cb/choose.cpp,line=10,title=Recursive choose%3A .*::"
                    r"choose\(0, 0\)%0A", commands[0])
    assert "##[" not in log and "\x1b" not in log
    summary = (tmp_path / "summary.md").read_text()
    assert "0 / 4" in summary and "<script>" not in summary and "\n\n" not in summary


def test_junit_is_well_formed_whatever_was_printed(tmp_path):
    write(tmp_path, {"choose.cpp": NOISY})
    report = ElementTree.fromstring(assay("check", tmp_path, "--only", "choose", "--format", "junit").stdout)
    cases = list(report.iter("testcase"))
    assert len({case.get("name") for case in cases}) == int(report[0].get("tests")) == 6
    assert {"classname", "name", "file", "time"} <= cases[0].attrib.keys()
    failures = list(report.iter("failure"))
    assert len(failures) == int(report[0].get("failures")) == 3
    assert ATTACK in failures[0].get("message") and "choose(0, 0)" in failures[0].text


@pytest.mark.parametrize("bar, status", [("3", 0), ("3.01", 1), ("75%", 0), ("76%", 1), ("x", 2)])
def test_min_score_sets_the_bar(tmp_path, bar, status):
    write(tmp_path, {"choose.cpp": sample("choose/loop.cpp")})
    assay("check", tmp_path, "--only", "choose", "--min-score", bar, status=status)


def test_hidden_inputs_stay_hidden_until_the_rubric_allows(tmp_path, assignment):
    work = write(tmp_path / "class/one", {"mile.cpp": LEAKY, "choose.cpp": RIGHT})

    def shown(*arguments):
        return assay("check", work, "--only", "mile", *arguments, cwd=assignment, status=1).stdout

    def feedback():
        assay("grade", work.parent, "-o", tmp_path / "out", "--only", "mile", cwd=assignment, status=0)
        return (tmp_path / "out/feedback/one.html").read_text()

    assert "LEAK2" in shown()
    for text in (shown("--format", "github"), shown("--format", "junit"), feedback(),
                 shown("--format", "json", "--for", "student")):
        assert not re.search(r"LEAK2|vankinsMile\(\{|7304186529", text)
    edit(assignment / "rubric.yaml", 'visibility: hidden, hint: "n reaches',
         'visibility: after_published, hint: "n reaches')
    assert "LEAK2" not in feedback()
    edit(assignment / "rubric.yaml", "seed:", "published: true\nseed:")
    assert "LEAK2" in feedback()
