"""Installation, and the promises that the docs and the layout make."""

import os
import re

import pytest

from browser import Review
from served import Server, fetch, hand_in
from support import BUILD, CACHE, ROOT, assay, contents, grades, read_csv, run, write
from usage import commands, options_of


@pytest.mark.slow
def test_the_authoring_guide_works_with_an_installed_assay(tmp_path, installed):
    guide = (ROOT / "docs/authoring.md").read_text() + (ROOT / "docs/first-check.md").read_text()
    script = "\n".join(re.findall(r"```sh\n(.*?)```", guide, re.S))
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache/assay").symlink_to(CACHE)
    CACHE.mkdir(parents=True, exist_ok=True)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    environment = dict(os.environ, PATH=f"{installed.parent}:{os.environ['PATH']}",
                       XDG_CACHE_HOME=str(tmp_path / "cache"))
    said = run(["sh", "-ec", script], 0, cwd=tmp_path, env=environment).stdout
    assert said.count("The assignment is sound.") == 2
    totals = {key: row["total"] for key, row in grades(tmp_path / "out").items()}
    assert totals == {"sample-one": "9", "sample-two": "8"}
    assert grades(tmp_path / "week6/out")["sample-student"]["total"] == "1"


def test_each_shape_in_the_authoring_guide_starts_from_the_example_that_it_links_to(tmp_path):
    guide = (ROOT / "docs/authoring.md").read_text()
    shapes = dict(re.findall(r"\[`([\w-]+)`\]\(\.\./(examples/\w+)\)", guide))
    assert {ROOT / path for path in shapes.values()} == {path.parent for path in ROOT.glob("examples/*/rubric.yaml")}
    for name, path in shapes.items():
        assay("new", tmp_path / name, "--from", name, status=0)
        assert contents(tmp_path / name / "testcases") == contents(ROOT / path / "testcases")


@pytest.mark.slow
def test_the_deb_package_works_away_from_the_checkout(tmp_path):
    run(["cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path], 0)
    package = next(tmp_path.glob("assay_*.deb"))
    depends = run(["dpkg-deb", "--field", package, "Depends"], 0).stdout
    for name in ("g++", "libgtest-dev", "librapidcheck-dev", "libarchive", "libyaml-cpp", "libmicrohttpd"):
        assert name in depends
    run(["dpkg-deb", "--extract", package, tmp_path / "root"], 0)
    usr = tmp_path / "root/usr"
    checkout = re.compile(rb"(?<![\w./}-])" + re.escape(os.fsencode(ROOT)) + b"/")  # It may be just /assay.
    assert not [path for path in usr.rglob("*") if path.is_file() and checkout.search(path.read_bytes())]
    options = {"program": usr / "bin/assay", "cwd": tmp_path, "status": 0}
    assert re.fullmatch(r"assay \d+\.\d+\.\d+\n", assay("--version", **options).stdout)
    assay("new", "five", "--from", "five-problems", **options)
    assert "7304186529" not in (tmp_path / "five/rubric.yaml").read_text()
    assert contents(tmp_path / "five/testcases") == contents(ROOT / "testcases")
    write(tmp_path / "solution", {"twice.hpp": "int twice(int n);\n",
                                  "twice.cpp": '#include "twice.hpp"\nint twice(int n) { return n % 1000 * 2; }\n'})
    assay("import", "solution", "-o", "hw", **options)
    assert "The assignment is sound." in assay("verify", "--rubric", "hw", **options).stdout
    with Server(tmp_path, roster="Username\none\n", program=options["program"]) as server:
        link = read_csv(server.inbox / "links.csv")[0]["link"]
        assert "You have handed in." in hand_in(link, contents(tmp_path / "solution"))
        assert "Your attempts" in fetch(link, Accept="text/html").text and "hand-in" in fetch(link + "?script").text
    assay("grade", "inbox", "-o", "out", "--rubric", "hw", **options)
    with Review(tmp_path / "out", program=options["program"]) as review:
        assert "Prism" in review.request("review.js").text
        review.change("one", "adjust", points="-0.5", text="Sent by e-mail.")
    row = grades(tmp_path / "out")["one"]
    assert float(row["total"]) == float(row["out_of"]) - 0.5
    assert (usr / "share/bash-completion/completions/assay").is_file()
    manual = run(["man", "--warnings", "-l", usr / "share/man/man1/assay.1"], 0)
    assert "handout" in manual.stdout and manual.stderr == ""


def test_the_launcher_keeps_stdout_for_the_result(tmp_path):
    done = run([ROOT / "assay", "--version"], 0, cwd=tmp_path)
    assert done.stdout == assay("--version").stdout


def test_the_rubric_reference_lists_every_key():
    loaders = "".join(path.read_text() for path in (ROOT / "grader/rubric").glob("load_*.cpp"))
    keys = re.findall(r'"(\w+)"', "".join(re.findall(r"Strings\{(.*?)\}", loaders, re.S)))
    keys += re.findall(r'field\("(\w+)"', (ROOT / "grader/model/limits.hpp").read_text())
    reference = (ROOT / "docs/rubric.md").read_text()
    assert len(keys) > 40 and [key for key in keys if f"`{key}`" not in reference] == []


def test_the_man_page_lists_each_commands_options_and_no_others():
    def described(section):
        return set(re.findall(r"(?<= )--?[a-z][a-z-]*", "\n".join(re.findall(r"^\.TP\n(.*)", section, re.M))))

    page = (ROOT / "docs/assay.1").read_text().replace("\\-", "-")
    parts = dict(re.findall(r"^\.S[HS] (\w+)(.*?)(?=^\.S[HS] |\Z)", page, re.M | re.S))
    assert {name for name in parts if name.islower()} == set(commands())
    shared = set(options_of())
    assert described(parts["OPTIONS"]) == shared
    for name in commands():
        assert described(parts[name]) == set(options_of(name)) - shared, name


def test_links_in_the_docs_lead_somewhere_when_installed_too(installed):
    manual = installed.parent.parent / "share/doc/assay/docs"
    pages = list((ROOT / "docs").glob("*.md"))
    for page in [ROOT / "README.md", *pages, *(manual / page.name for page in pages)]:
        for path, anchor in re.findall(r"\]\(([^)#: ]*)(?:#([\w-]+))?\)", prose_of(page)):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {path}#{anchor}"


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def engine_sources():
    return [path for path in (ROOT / "grader").rglob("*")
            if path.is_file() and "tests" not in path.relative_to(ROOT).parts]


def test_the_engine_knows_no_assignment():
    assert [path for path in engine_sources() if re.search("maze|queens|vankin", path.read_text(), re.I)] == []


def test_dependencies_point_one_way():
    order = re.findall(r"^\| `(\w+)/`", (ROOT / "docs/architecture.md").read_text().split(
        "## The engine")[1], re.M)
    for path in engine_sources():
        own = path.relative_to(ROOT / "grader").parts[0]
        for used in re.findall(r'#include "(\w+)/', path.read_text()):
            assert order.index("sdk" if used == "assay" else used) <= order.index(own), path
