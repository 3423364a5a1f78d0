"""What the tests of pages share: Chromium, and a running `assay review`."""

import base64
import http.client
import importlib.util
import json
import os
import re
import shutil
import signal
import subprocess
from urllib.parse import urlsplit

import pytest

from support import IS_ROOT, command, run, wait_until

FLAGS = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
         "--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1400,900")
# WebDriver's codes for these keys.
BACKSPACE, TAB, ENTER, SHIFT, ESCAPE = "\ue003", "\ue004", "\ue007", "\ue008", "\ue00c"


def require_browser():
    missing = [name for name in ("chromium", "chromedriver", "pdftotext") if not shutil.which(name)]
    missing += [] if importlib.util.find_spec("selenium") else ["python3-selenium"]
    if missing:
        give_up = pytest.fail if os.environ.get("ASSAY_NEEDS_ALL") else pytest.skip
        give_up("the browser tests need " + ", ".join(missing))


class Browser:
    def __init__(self):
        require_browser()
        from selenium import webdriver
        from selenium.webdriver.chrome.service import Service

        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS.split() + (["--no-sandbox"] if IS_ROOT else []):
            options.add_argument(flag)
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        # A new window may get the focus late, and has no focus events until then.
        self.driver.execute_cdp_cmd("Emulation.setFocusEmulationEnabled", {"enabled": True})

    def open(self, address):
        self.driver.get(address if isinstance(address, str) else address.as_uri())

    def ask(self, script, *arguments):
        return self.driver.execute_script(
            "const all = (selector) => [...document.querySelectorAll(selector)];" + script, *arguments)

    def texts(self, selector):
        """As they are laid out, so that collapsed spaces and lines show."""
        return self.ask("return all(arguments[0]).map((each) => each.innerText.trim())", selector)

    def settle(self):
        wait_until(lambda: not self.ask("return all('[aria-busy]').length"), "the page stays busy")

    def press(self, *keys):
        """All at once, as a quick typist does, with no wait for the page in between."""
        from selenium.webdriver import ActionChains

        actions = ActionChains(self.driver, duration=0)
        actions.send_keys(*keys).perform()
        self.settle()

    def click(self, selector):
        self.ask("all(arguments[0])[0].scrollIntoView({block: 'center'})", selector)
        self.driver.find_element("css selector", selector).click()
        self.settle()

    def on_phone(self, wanted=True):
        metrics = {"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd(f"Emulation.{'set' if wanted else 'clear'}DeviceMetricsOverride",
                                    metrics if wanted else {})

    def printed_pages(self, pdf):
        pdf.write_bytes(base64.b64decode(self.driver.execute_cdp_cmd("Page.printToPDF", {})["data"]))
        return run(["pdftotext", "-layout", pdf, "-"], 0).stdout.split("\f")[:-1]


class Review:
    """`assay review` on a folder. Leaving the block ends it as Ctrl-C does, unless it was killed."""

    def __init__(self, out, marker="Tess", **options):
        self.process = subprocess.Popen(command("review", out, "--no-browser", "--as", marker, **options),
                                        stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().strip()
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\w{32}/", self.url), self.process.communicate()[1]
        self.address = urlsplit(self.url)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGKILL if failure else signal.SIGINT)
            said = self.process.communicate(timeout=300)[1]
            assert failure or self.process.returncode == 0, said

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def request(self, path, body=None, **headers):
        """A path that starts with a slash is sent as it is, without the token."""
        connection = http.client.HTTPConnection(self.address.hostname, self.address.port, timeout=300)
        connection.request("POST" if body else "GET", path if path.startswith("/") else self.address.path + path,
                           body, headers)
        reply = connection.getresponse()
        reply.text = reply.read().decode(errors="replace")
        connection.close()
        return reply

    def link(self, key):
        row = next(row for row in self.request("students").text.split("<tr ")[1:] if f">{key}<" in row)
        return re.search(r'href="(student\?id=\w+)', row)[1]

    def form(self, key):
        """What a page of this student, opened now, sends with every change."""
        context = re.search(r'<div id="context".*?</div>', self.request(self.link(key)).text, re.S)[0]
        return dict(re.findall(r'name="([^"]+)" value="([^"]*)"', context))

    def send(self, form, action, status=200, **fields):
        reply = self.request("change", json.dumps({**form, "action": action, **fields}))
        assert reply.status == status, reply.text
        return json.loads(reply.text).get("error")

    def change(self, key, action, **fields):
        return self.send(self.form(key), action, **fields)

    def accept(self, key):
        """Presses every button under "Needs a look"."""
        for reasons in re.findall(r'name="reasons" value="([\w ]+)"', self.request(self.link(key)).text):
            self.change(key, "seen", reasons=reasons)

    def published(self):
        wait_until(lambda: not json.loads(self.request("status").text)["behind"], "the gradebooks stay behind")
