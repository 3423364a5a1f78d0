"""A running `assay serve`, and what students and the instructor send it."""

import http.client
import re
import signal
import subprocess
from urllib.parse import urlsplit

from support import command, read_csv, wait_until, write

ROSTER = "Name,Email\nAnn Sample,ann@example.invalid\nBob Sample,bob@example.invalid\nCyd Sample,cyd@example.invalid\n"
BOUNDARY = "assay-test-boundary"
FORM = {"Content-Type": f"multipart/form-data; boundary={BOUNDARY}"}


def form_of(files):
    parts = [f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'.encode()
             + (content.encode() if isinstance(content, str) else content) + b"\r\n"
             for name, content in (files.items() if isinstance(files, dict) else files)]
    return b"".join(parts) + f"--{BOUNDARY}--\r\n".encode()


def begin(link, body=None, **headers):
    """The reply, of which only the headers have been read."""
    address = urlsplit(link)
    assert address.hostname == "127.0.0.1"
    connection = http.client.HTTPConnection(address.hostname, address.port, timeout=300)
    connection.request("GET" if body is None else "POST", link.split(address.netloc, 1)[1], body, headers)
    return connection.getresponse()


def fetch(link, body=None, status=200, **headers):
    with begin(link, body, **headers) as reply:
        reply.bytes = reply.read()
    reply.text = reply.bytes.decode(errors="replace")
    assert status in (None, reply.status), reply.text
    return reply


def page(link):
    return fetch(link, Accept="text/html").text


def hand_in(link, files, status=200):
    return fetch(link, form_of(files), status, **FORM).text


class Server:
    """Serves a Course's inbox/. Leaving the block ends it as Ctrl-C does, unless it was killed."""

    def __init__(self, folder, *arguments, roster=ROSTER, **options):
        self.folder, self.inbox, self.log = folder, folder / "inbox", folder / "server.log"
        if not (folder / "roster.csv").exists():
            write(folder, {"roster.csv": roster})
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command("serve", "inbox", "--roster", "roster.csv", "--rubric", "hw", *arguments, **options),
                cwd=folder, stdout=subprocess.PIPE, stderr=log, text=True)
        self.url = self.process.stdout.readline().strip()
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", self.url), self.log.read_text()
        self.port = urlsplit(self.url).port

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGKILL if failure else signal.SIGINT)
            self.process.communicate(timeout=300)
            assert failure or self.process.returncode == 0, self.log.read_text()

    def kill(self):
        self.process.kill()
        self.process.communicate()

    @property
    def links(self):
        """By first name, in lower case."""
        return {row["name"].split()[0].lower(): row["link"] for row in read_csv(self.inbox / "links.csv")}

    @property
    def instructor(self):
        return (self.inbox / "instructor-link.txt").read_text().strip()

    def await_text(self, link, text):
        wait_until(lambda: text in fetch(link, status=None).text, f"{text!r} never shows")
