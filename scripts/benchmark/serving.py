"""Times `assay serve`: a class that hands in at once, and one student on an idle server."""

import csv
import http.client
import itertools
import json
import signal
import statistics
import subprocess
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from synthetic_class import ROOT
from timing import Bench, report, run, seconds

STUDENTS = 300
RUSH_SECONDS = 120
STARTER = ROOT / "examples/starter"
ANSWERS = [STARTER / "reference/largest.cpp", *sorted(STARTER.glob("testcases/largest/samples/*.cpp"))]
NUMBERS = itertools.count()


def new_answer() -> str:
    """A right one or a wrong one, which no cache has seen."""
    number = next(NUMBERS)
    return f"{ANSWERS[number % len(ANSWERS)].read_text()}int unique{number}() {{ return {number}; }}\n"


def ask(link: str, answer: str | None = None, accept: str = "*/*") -> str:
    headers, body = {"Accept": accept}, None
    if answer is not None:
        headers["Content-Type"] = "multipart/form-data; boundary=part"
        body = ('--part\r\nContent-Disposition: form-data; name="file"; filename="largest.cpp"\r\n\r\n'
                f"{answer}\r\n--part--\r\n")
    address = urlsplit(link)
    connection = http.client.HTTPConnection(address.netloc, timeout=900)
    connection.request("POST" if body else "GET", f"{address.path}?{address.query}", body, headers)
    with connection.getresponse() as reply:
        text = reply.read().decode()
    connection.close()
    if reply.status != 200:
        raise RuntimeError(text)
    return text


@contextmanager
def serving(bench: Bench, size: int) -> Iterator[tuple[Path, list[str], int]]:
    """The inbox, the students' links and the server's process."""
    folder = bench.new_folder()
    (folder / "roster.csv").write_text("Name,Email\n" + "".join(
        f"Sample {number},{number}@example.invalid\n" for number in range(size)))
    with subprocess.Popen([*bench.assay(STARTER), "serve", folder / "inbox", "--roster", folder / "roster.csv"],
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            if not (server.stdout and server.stdout.readline()):
                raise RuntimeError("the server did not start")
            with (folder / "inbox/links.csv").open() as links:
                yield folder / "inbox", [row["link"] for row in csv.DictReader(links)], server.pid
        finally:
            server.send_signal(signal.SIGINT)


def time_one_student(bench: Bench) -> None:
    work = bench.new_folder()

    def check_each_kind() -> None:
        for _ in ANSWERS:
            (work / "largest.cpp").write_text(new_answer())
            run([*bench.assay(STARTER), "check", work])

    with serving(bench, 30) as (_, links, _):
        # As many at a time as there are kinds of answer, so that both get the same kinds.
        turns = [(seconds(lambda: [ask(link, new_answer()) for _ in ANSWERS]) / len(ANSWERS),
                  seconds(check_each_kind) / len(ANSWERS)) for link in links[:10]][3:]
    ours, theirs = (statistics.median(each) for each in zip(*turns))
    report("serve: from upload to report / assay check", ours / theirs, f"{ours:.2f} s / {theirs:.2f} s")


def megabytes(process: int, field: str) -> float:
    status = dict(line.split(":", 1) for line in Path(f"/proc/{process}/status").read_text().splitlines())
    return int(status[field].split()[0]) / 1024


def await_report(link: str) -> None:
    while True:
        asked = time.perf_counter()
        state = json.loads(ask(link + "?wait&attempt=1"))
        if not state["pending"]:
            return
        time.sleep(max(0.0, asked + state["interval"] - time.perf_counter()))


def time_rush(bench: Bench, size: int) -> None:
    """Students arrive evenly, and each does as their browser would. Another reads pages all the while."""
    with serving(bench, size) as (inbox, links, server):
        start, pages, own = time.perf_counter(), [], []
        ended = threading.Event()

        def open_page(link: str) -> None:
            pages.append(seconds(lambda: ask(link, accept="text/html")))

        def student(number: int) -> float:
            time.sleep(max(0.0, start + RUSH_SECONDS * number / STUDENTS - time.perf_counter()))
            open_page(links[number])
            arrived = time.perf_counter()
            ask(links[number] + "?brief", new_answer())
            open_page(links[number])
            await_report(links[number])
            open_page(links[number])
            return time.perf_counter() - arrived

        def watch() -> None:
            for link in itertools.cycle(links):
                open_page(link)
                own.append(megabytes(server, "RssAnon"))
                if ended.wait(0.1):
                    return

        with ThreadPoolExecutor(STUDENTS + 1) as pool:
            watcher = pool.submit(watch)
            try:
                waits = list(pool.map(student, range(size)))
            finally:
                ended.set()
            watcher.result()
        elapsed = time.perf_counter() - start
        resident = megabytes(server, "VmHWM")
        checked = sum("Visible points" in ask(link) for link in links)
        everyone = seconds(lambda: ask((inbox / "instructor-link.txt").read_text().strip(), accept="text/html"))
        with_everyone = megabytes(server, "VmHWM")
    kept = len(list(inbox.glob("attempts/*/*/files/largest.cpp")))
    report(f"serve: {size} students, until the last report (s)", elapsed,
           f"{kept} kept, {checked} checked; the longest wait {max(waits):.1f} s")
    report("  a page, at the 95th percentile (ms)", 1000 * statistics.quantiles(pages, n=20)[-1],
           f"of {len(pages)}")
    report("  the server's peak memory (MB)", resident,
           f"meanwhile, its own data took {statistics.median(own):.1f} at the median and at most {max(own):.1f}")
    report("  then the instructor's page (ms)", 1000 * everyone, f"peak memory with it: {with_everyone:.1f} MB")


def measure(bench: Bench) -> None:
    time_one_student(bench)
    time_rush(bench, STUDENTS)
    if not bench.quick:
        time_rush(bench, 10 * STUDENTS)
