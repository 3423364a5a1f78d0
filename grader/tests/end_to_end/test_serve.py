"""`assay serve`, as curl and `assay grade` meet it."""

import json
import re
import resource
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from course import LARGEST, LATE, STYLE, TWICE, make_assignment, unzipped, work, zipped
from served import FORM, ROSTER, Server, begin, fetch, form_of, hand_in, page
from support import ROOT, assay, contents, edit, grades, read_csv, result_of, run, wait_until, write

ANN, BOB, CYD = (f"{name}-Sample-{name.lower()}@example.invalid" for name in ("Ann", "Bob", "Cyd"))
TEAMS = ("Name,Email,Team\nAnn Sample,ann@example.invalid,Red\nBob Sample,bob@example.invalid,Red\n"
         "Cyd Sample,cyd@example.invalid,Blue\n")
FAILS_ONLY_HIDDEN = LARGEST[5].replace("int best", "if (values.size() > 9000) return 424242;\n    int best")


def grade(folder, *arguments, status=0):
    return assay("grade", "inbox", "-o", "out", "--rubric", "hw", *arguments, cwd=folder, status=status)


def totals(folder):
    return {key: row["total"] for key, row in grades(folder / "out").items()}


@pytest.fixture
def folder(tmp_path):
    make_assignment(tmp_path / "hw")
    return tmp_path


def test_attempts_add_up_on_the_page_as_they_do_in_the_gradebook(folder):
    with Server(folder) as server:
        assert list(read_csv(server.inbox / "links.csv")[0]) == ["student", "name", "email", "link"]
        ann = server.links["ann"]
        assert fetch(ann).text == "You have not handed in.\n"
        said = hand_in(ann, {"notes.cpp": "// to do"})
        assert "not handed in an answer" in said and "Missing: largest.cpp; twice.cpp." in said
        assert "Not used: notes.cpp." in said and "/ 9" not in said
        write(folder, {"largest.cpp": LARGEST[2]})
        said = run(["curl", "-sS", "--noproxy", "*", "-F", "file=@largest.cpp", ann.rstrip("/")], 0, cwd=folder).stdout
        assert said.startswith("You have handed in, but not everything.") and "Missing: twice.cpp." in said
        assert "largest({-1})" in said
        said = hand_in(ann, {"week5.zip": zipped(work("week5/", None, 5))})
        assert said.startswith("You have handed in.\n") and re.search(r"Visible points +6 / 9", said)
        assert "Attempt 2 counts for largest." in said and "Attempt 3 counts for twice." in said
        assert "no new one was made" in hand_in(ann, {"week5.zip": (
            next(server.inbox.glob("attempts/*/*/files/week5.zip"))).read_bytes()})
        # Within one second, and back to an answer that was handed in before.
        for twice in (0, 2, 0, 5, 2):
            fetch(server.links["bob"] + "?brief", form_of(work("", 5, twice)), **FORM)
        for _ in range(2):
            assert "from an inbox" in grade(folder).stdout
            assert totals(folder) == {ANN: "7", BOB: "7", CYD: "0"}
            assert result_of(folder / "out", BOB)["problems"][1]["attempt"] == 5
        everyone = page(server.instructor)
        assert '<dd id="complete">2 <small>of 3' in everyone and "largest({-1})" in everyone
    shutil.make_archive(folder / "copy", "zip", folder, "inbox")
    for part in ("copy.zip", "inbox/attempts"):
        assert "holds an inbox" in assay("grade", part, "-o", "other", "--rubric", "hw", cwd=folder, status=2).stderr


def test_no_link_reaches_anothers_work_or_a_hidden_input(folder):
    with Server(folder) as server:
        ann, bob = server.links["ann"], server.links["bob"]
        hand_in(ann, {"largest.cpp": "// only-anns </pre><script>alert(1)</script>\n" + LARGEST[2],
                      "<img src=x>.html": "<script>alert(2)</script>"})
        stored = next(server.inbox.glob("attempts/*/*/files/largest.cpp"))
        thief = (f'#include <fstream>\n#include <stdexcept>\nint twice(int) {{ std::string all;\n'
                 f'for (auto path : {{"{stored}", "{server.inbox}/links.csv", "{folder}/hw/rubric.yaml"}}) {{\n'
                 "std::ifstream in(path); for (std::string line; getline(in, line);) all += line; }\n"
                 'throw std::runtime_error("read:" + all + "."); }')
        seen = hand_in(bob, {"largest.cpp": FAILS_ONLY_HIDDEN, "twice.cpp": thief})
        assert "read:." in seen and re.search(r"largest +4 / 4", seen)
        seen += hand_in(bob, {"twice.cpp": f'#include "{stored}"\n'})
        grade(folder)
        for tail in ("", f"?student={ANN}", f"?student={ANN}&attempt=1", "?attempt=1", "?attempt=-1", "?feedback",
                     "?wait&attempt=9", "links.csv", "../links.csv", f"{stored}", "%2e%2e/practice/rubric.yaml",
                     ".assay/assignment/rubric.yaml", "rubric.yaml", "largest.cpp"):
            seen += "".join(fetch(bob + tail, status=None, Accept=kind).text for kind in ("*/*", "text/html"))
        for name in ("starter.zip", "kit.zip"):
            files = unzipped(fetch(bob + name).bytes)
            assert {"largest.cpp", "HANDOUT.md"} <= set(files)
            seen += b"".join(files.values()).decode("latin-1")
        assert ".devcontainer/devcontainer.json" in files
        tokens = [link.split("/")[-2] for link in (ann, server.instructor)]
        for secret in ("only-anns", "9,999 zeros", "4815162342", *tokens):
            assert secret not in seen
        fetch(bob + f"?replace={ANN}", b"", 403)
        for stranger in (server.url, ann[:-2] + "/", ann[:-1] + "0/", server.url + "links.csv"):
            fetch(stranger, status=404)
            assert "NOT handed in" in hand_in(stranger, work(""), 404)

        own = fetch(ann, Accept="text/html")
        assert "only-anns &lt;/pre&gt;" in own.text and "<script>alert" not in own.text and "<img src=x" not in own.text
        assert own.headers["Referrer-Policy"] == "no-referrer"
        assert "script-src 'self';" in own.headers["Content-Security-Policy"]
        fetch(ann + "%3Cimg%20src=x%3E.html", status=404)

        new = fetch(server.instructor + f"?replace={ANN}", b"").text.strip()
        assert server.links["ann"] == new and "Attempt 1" in fetch(new).text
        fetch(ann, status=404)
    assert not re.search("[0-9a-f]{40}", server.log.read_text())
    assert (folder / "inbox").stat().st_mode & 0o007 == 0


@pytest.mark.slow
def test_an_attempt_that_the_instructor_removes_locks_nobody_out(folder):
    with Server(folder) as server:
        hand_in(server.links["ann"], work("", 2))
        shutil.rmtree(next((folder / "inbox/attempts").glob("*/*")))
        assert "You have handed in." in hand_in(server.links["ann"], work(""))


def test_marks_show_only_once_they_are_published_and_complete(folder):
    edit(folder / "hw/rubric.yaml", "Twice.Negative}\n", "Twice.Negative}\n" + STYLE + LATE.replace("2026", "2001"))
    with Server(folder) as server:
        links = server.links
        assert "past the cut-off" in hand_in(links["ann"], work(""))
        hand_in(links["bob"], work("", 2))
        write(folder, {"out/overrides.yaml": "students:\n  ann@example.invalid:\n    extension: 2999-01-01 12:00\n"
                                             "    criteria: {twice.style: 1}\n"})
        grade(folder)
        server.await_text(links["ann"], "Due 2999-01-01 12:00:59 +00:00 (UTC), with your extension")
        assert "on time" in fetch(links["ann"]).text and "Your mark" not in fetch(links["ann"]).text
        fetch(links["ann"] + "?feedback", status=404)
        assert grades(folder / "out")[BOB]["total"] == "0"

        edit(folder / "hw/rubric.yaml", "seed:", "published: true\nseed:")
        assert "links now show" in grade(folder).stdout
        server.await_text(links["ann"], "shown when your extension has ended")
        edit(folder / "out/overrides.yaml", "extension: 2999-01-01 12:00", "days_late: 0")
        grade(folder)
        trial = assay("grade", "inbox", "-o", "trial", "--rubric", "hw", "--only", "largest", cwd=folder, status=0)
        assert "not by this folder" in trial.stdout
        server.await_text(links["ann"], "Your mark is 11 / 12.")
        assert page(links["ann"] + "?feedback") == (folder / f"out/feedback/{ANN}.html").read_text()
        assert "Your mark is not ready yet." in fetch(links["bob"]).text
        assert "Your mark is 0 / 12." in fetch(links["cyd"]).text
        assert "Your mark is not ready yet." in hand_in(links["cyd"], work(""))


def test_teams_share_attempts_and_a_changed_roster_keeps_links(folder):
    with Server(folder, roster=TEAMS) as server:
        links = server.links
        hand_in(links["ann"], work("", 2, 2))
        assert "Attempt 2 counts for twice" in hand_in(links["bob"], work("", None, 5))
        assert "from Bob Sample" in fetch(links["ann"]).text and "not handed in" in fetch(links["cyd"]).text
        grade(folder, "--roster", "roster.csv")
        assert totals(folder) == {ANN: "7", BOB: "7", CYD: "0"}
        assert not result_of(folder / "out", ANN).get("withheld")

        write(folder, {"roster.csv": "Team;Email;Name\nBlue;dee@example.invalid;Dee Sample\n"
                                     "Blue;BOB@example.invalid;Bob Renamed\nRed;ann@example.invalid;Ann Sample\n"})
        wait_until(lambda: "dee" in server.links, "the roster is not followed")
        assert [server.links[name] for name in ("ann", "bob")] == [links["ann"], links["bob"]]
        fetch(links["cyd"], status=404)
        assert "Attempt 2" in fetch(links["bob"]).text and "not handed in" in fetch(server.links["dee"]).text
        grade(folder)
        assert all("team changed" in result_of(folder / "out", key)["withheld"][0] for key in (ANN, BOB))
        assert result_of(folder / "out", "Dee-Sample-dee@example.invalid")["score"] == 0


def test_teams_may_be_corrected_after_the_server_has_stopped(folder):
    with Server(folder, roster=TEAMS) as server:
        hand_in(server.links["ann"], work(""))
    write(folder, {"roster.csv": TEAMS.replace("Blue", "Red") + "Dee Sample,dee@example.invalid,Red\n"})
    grade(folder, "--roster", "roster.csv")
    assert list(totals(folder).values()) == ["10"] * 4
    assert "has other teams" in grade(folder, status=2).stderr
    write(folder, {"teams.csv": TEAMS.replace("bob@example.invalid,Red", "bob@example.invalid,Blue")})
    grade(folder, "--groups", "teams.csv")
    assert [grades(folder / "out")[key]["ready"] for key in (ANN, BOB)] == ["no", "no"]


def test_the_page_names_the_best_attempt_once_the_mark_is_published(tmp_path):
    make_assignment(tmp_path / "hw", LATE.replace("2026", "2999").replace("}", ", attempt: best}"))
    with Server(tmp_path) as server:
        ann = server.links["ann"]
        hand_in(ann, work(""))
        assert "Your best attempt counts" in hand_in(ann, work("", 5, 2))
        edit(tmp_path / "hw/rubric.yaml", "seed:", "published: true\nseed:")
        grade(tmp_path)
        server.await_text(ann, "Attempt 1 counts.")


@pytest.mark.slow
def test_work_follows_a_team_that_is_formed_and_undone(folder):
    def regroup(server, roster, sign):
        write(folder, {"roster.csv": roster})
        wait_until(lambda: ("with Ann" in page(server.links["bob"])) == sign, "the roster is not followed")
        grade(folder)
        return {key: (row["total"], row["ready"]) for key, row in grades(folder / "out").items()}

    with Server(folder) as server:
        links = server.links
        hand_in(links["ann"], work(""))
        hand_in(links["cyd"], work("", 2, 2))
        assert regroup(server, TEAMS, True)[BOB] == ("10", "yes")
        assert regroup(server, ROSTER, False)[BOB] == ("0", "yes")
        assert {ready for _, ready in regroup(server, TEAMS.replace("Blue", "Red"), True).values()} == {"no"}
        assert "no new one" not in hand_in(links["bob"], work("", 2, 2))
        assert regroup(server, ROSTER, False)[BOB] == ("4", "no")


@pytest.mark.slow
def test_the_page_says_what_became_of_each_upload_and_of_work_that_came_another_way(tmp_path):
    shutil.copytree(ROOT / "examples/project", tmp_path / "hw")
    solution, starter = (contents(tmp_path / "hw" / part) for part in ("reference", "student_template"))
    with Server(tmp_path) as server:
        ann = server.links["ann"]
        assert re.search(r"Deck +6 / 6", hand_in(ann, {**solution, "src/stray.cpp": "int stray;"}))
        card = {name: text + b"// mine\n" for name, text in solution.items() if "card" in name}
        said = hand_in(ann, {**starter, **card})
        assert re.search(r"Deck +6 / 6", said) and "Still used from earlier attempts: src/stray.cpp." in said
        assert "Still used" not in hand_in(ann, {"src/stray.cpp": ""})
        for junk in ("a.zip", "b.zip", "c.zip"):
            assert "not all of your last upload could be used" in hand_in(ann, {junk: junk})
        assert re.search(r"Deck +6 / 6", hand_in(ann, {"src/card.cpp": solution["src/card.cpp"]}))
        grade(tmp_path)
        write(tmp_path / "mail/bob@example.invalid", solution)
        assay("grade", "mail", "--add", "-o", "out", "--rubric", "hw", cwd=tmp_path, status=0)
        assert totals(tmp_path) == {ANN: "9", BOB: "9", CYD: "0"}
        server.await_text(server.links["bob"], "You have handed in, by another way")


@pytest.mark.slow
def test_a_hand_in_costs_no_more_for_all_the_attempts_before_it(folder):
    def bytes_read():
        """By the server's own threads, as the process's count includes its checks."""
        return sum(int(io.read_text().split()[1]) for io in Path(f"/proc/{server.process.pid}/task").glob("*/io"))

    edit(folder / "hw/rubric.yaml", "seed:", "submissions: {per_hour: 1}\nseed:")
    size, costs = 200_000, []
    with Server(folder) as server:
        for number in range(30):
            before = bytes_read()
            answer = f"{LARGEST[5]}// {number}{' ' * size}.\n"
            fetch(server.links["ann"] + "?brief", form_of({"largest.cpp": answer}), **FORM)
            assert f"Attempt {number + 1} was received" in page(server.links["ann"])
            costs.append(bytes_read() - before)
    assert size < min(costs[-5:]) < min(costs[3:8]) + 5 * size


def test_limits_refuse_with_the_reason_and_never_lose_a_hand_in(folder):
    edit(folder / "hw/rubric.yaml", "seed:", "submissions: {per_hour: 1}\nseed:")
    with Server(folder, "--upload-mb", 1, "--storage-mb", 1) as server:
        ann, bob = server.links["ann"], server.links["bob"]
        assert "largest({-1})" in hand_in(ann, work("", 2))
        said = hand_in(ann, work(""))
        assert "Attempt 2 counts for largest" in said and "will be checked at" in said and "Visible" not in said

        assert "limit of 1 MiB" in fetch(bob, b"", 413, **FORM, **{"Content-Length": "999999999999"}).text
        assert "limit of 1 MiB" in fetch(bob, iter([form_of({"a.cpp": "x" * (2 << 20)})]), 413, **FORM).text
        assert "1000 files" in hand_in(bob, {f"{number}.c": "" for number in range(1001)}, 413)
        assert "does not fit" in hand_in(bob, {"a.zip": zipped({f"{n}.cpp": "x" * 900_000 for n in "ab"})}, 413)
        assert "cut short" in fetch(bob, form_of(work(""))[:-30], 400, **FORM).text
        assert "curl -F" in fetch(bob, LARGEST[5], 415).text
        assert "no file" in hand_in(bob, {".DS_Store": "x"}, 400)
        assert "two of its files" in hand_in(bob, [("a.cpp", "1"), ("../a.cpp", "2")], 400)
        # The server's own limit on the size of a file stands in for a full disk.
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (20_000, resource.RLIM_INFINITY))
        assert "NOT handed in: the server could not store it" in hand_in(bob, {"a.cpp": "x" * 30_000}, 507)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert fetch(bob).text == "You have not handed in.\n"
        assert 429 in {fetch(bob, b"", None).status for _ in range(100)}

        limits = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (limits[1], limits[1]))
        slow = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(1200)]
        for connection in slow:
            connection.sendall(b"POST /")
        assert "Attempt 2" in fetch(ann).text and slow[0].recv(1) == b""
        for connection in slow:
            connection.close()
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)

        with begin(server.links["cyd"], form_of(work("")), **FORM) as reply:
            assert reply.readline() == b"You have handed in.\n"
            server.kill()
    with Server(folder) as server:
        assert server.links["ann"] == ann and "will be checked at" in fetch(ann).text
        server.await_text(server.links["cyd"], "9 / 9")
    grade(folder)
    assert totals(folder) == {ANN: "10", BOB: "0", CYD: "10"}


@pytest.mark.slow
def test_a_changed_assignment_is_served_and_a_broken_one_is_not(folder):
    with Server(folder) as server:
        ann = server.links["ann"]
        assert "9 / 9" in hand_in(ann, {**work(""), "largest.cpp": LARGEST[5] + "// padding\n" * 50_000})
        assert next(server.inbox.glob("reports/*")).stat().st_size < 100_000
        edit(folder / "hw/rubric.yaml", "points: 3", "points: three")
        server.await_text(server.instructor, "A change was not taken")
        assert "6 / 9" in hand_in(ann, work("", 5, 2))
        edit(folder / "hw/rubric.yaml", "points: three", "points: 30")
        server.await_text(ann, "6 / 36")
        assert "The assignment has changed since" in fetch(ann + "?attempt=1").text
        assert "was not taken" not in page(server.instructor)

        shutil.rmtree(server.inbox / "reports")
        write(server.inbox, {"reports": "in the way"})
        said = hand_in(ann, work("", 2, 0))
        assert "You have handed in." in said and "not your mark" in said and " / " not in said
        assert "The grader failed" in page(server.instructor)
        (server.inbox / "reports").unlink()
        server.await_text(ann, "1 / 36")


def test_it_refuses_to_start_on_a_guess_or_without_a_sandbox(folder):
    def refusal(*arguments, inbox="inbox", roster=ROSTER):
        write(folder, {"roster.csv": roster})
        return assay("serve", inbox, "--roster", "roster.csv", "--rubric", "hw", *arguments, cwd=folder,
                     status=2).stderr

    assert "needs a sandbox" in refusal("--sandbox", "none")
    assert "--individual" in refusal(roster=TEAMS.replace("Team", "Group"))
    assert "namesake" in refusal(inbox="other", roster="Name\nAnn Twin\nAnn Twin\n")
    assert "add --url" in refusal("--listen", "0.0.0.0:0")
    assert "student_template/" in refusal(inbox="hw/student_template/inbox")


@pytest.mark.slow
def test_an_answer_in_either_language_is_checked(tmp_path):
    shutil.copytree(ROOT, tmp_path / "hw", ignore=lambda at, names: [
        name for name in names
        if at == str(ROOT) and name not in ("rubric.yaml", "reference", "student_template", "testcases")])
    with Server(tmp_path, "--only", "choose") as server:
        for name, file in (("ann", "choose.cpp"), ("bob", "java/Choose.java")):
            said = hand_in(server.links[name], {file: (ROOT / "reference" / file).read_text()})
            assert said.startswith("You have handed in.\n") and re.search(r"(\S+) / \1\n", said) and "✗" not in said
        assert "Choose.java" in unzipped(fetch(server.links["ann"] + "starter-java.zip").bytes)


@pytest.mark.slow
def test_the_guides_nginx_configuration_works_and_logs_no_link(open_folder):
    folder = open_folder
    make_assignment(folder / "hw")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "key", "-out", "pem", "-subj",
         "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"], 0, cwd=folder)
    with Server(folder, "--url", f"https://127.0.0.1:{port}/week5") as server:
        site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/serve.md").read_text(), re.S)[1]
        site = re.sub(r"/etc/ssl/\S+\.(pem|key);", rf"{folder}/\1;", site)
        site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8080", f":{server.port}")
        folders = "".join(f"{kind}_temp_path {folder}/{kind};"
                          for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        write(folder, {"largest.cpp": LARGEST[2], "twice.cpp": TWICE[5], "nginx.conf":
                       f"daemon off; pid {folder}/pid; events {{}} http {{ access_log {folder}/nginx.log; "
                       f"{folders} {site} }}"})
        nginx = subprocess.Popen(["/usr/sbin/nginx", "-c", folder / "nginx.conf", "-e", folder / "nginx.log"])
        try:
            wait_until((folder / "pid").exists, "nginx does not start")
            curl = ["curl", "-sSL", "--noproxy", "*", "--cacert", folder / "pem"]
            link = server.links["ann"]
            said = run([*curl, "-F", "file=@largest.cpp", "-F", "file=@twice.cpp", link], 0, cwd=folder).stdout
            assert said.startswith("You have handed in.") and "largest({-1})" in said
            assert "Your attempts" in run([*curl, "-H", "Accept: text/html", link.rstrip("/")], 0).stdout
            server.kill()
            assert "502" in run([*curl, link], 0).stdout
        finally:
            nginx.terminate()
            nginx.wait()
    assert link.split("/")[-2] not in (folder / "nginx.log").read_text() + server.log.read_text()


def test_on_gradescope_a_hand_in_past_the_limit_is_scored_but_not_shown(folder):
    edit(folder / "hw/rubric.yaml", "seed:", "submissions: {per_hour: 2}\nseed:")
    write(folder, work("work/", 2))

    def results(*earlier):
        previous = [{"submission_time": f"2026-12-05T{time}:00.1-08:00", "autograder_error": failed}
                    for time, failed in earlier]
        write(folder, {"metadata.json": json.dumps({"created_at": "2026-12-05T20:00:00.5-08:00",
                                                    "previous_submissions": previous})})
        return json.loads(assay("check", "work", "--rubric", "hw", "--format", "gradescope", "--metadata",
                                "metadata.json", cwd=folder).stdout)

    shown = results(("18:59", False), ("19:10", True), ("19:30", False), ("20:30", False))
    assert {test["visibility"] for test in shown["tests"]} == {"visible"}
    held = results(("19:30", False), ("19:10", False), ("19:40", False))
    assert held["score"] == shown["score"] == 7 and "2026-12-05 20:10:00 -08:00" in held["output"]
    assert {test["visibility"] for test in held["tests"]} == {"after_published"} and "Fix" not in held["output"]
