"""Judges a test that prints its verdicts, and may exit with 0 whatever they are.

    verdicts.py check FILE COMMAND...     writes report.xml, with a test for each verdict in FILE
    verdicts.py record WORDS COMMAND...   prints such a FILE from a run on the solution

A verdict is a line with one of the test's own WORDS, such as `passed,FAIL`. With `*`, every line is one.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from decimal import Decimal
from itertools import zip_longest
from xml.etree import ElementTree

FAILURE = re.compile(r"(?i)\b(?:fail(?:s|ed|ures?)?|wrong|incorrect|mismatch|not ok|errors?)\b")
SUCCESS = re.compile(r"(?i)\b(?:pass(?:es|ed)?|(?<!not )ok|correct|success(?:ful)?)\b")
COUNT_OF_FAILURES = re.compile(r"(?i)\b(\d+) (?:tests? )?(?:fail|error)|\b(?:failed|failures|errors) *[:=] *(\d+)")
SUMMARY = re.compile(r"(?i)^\W*all\b|\ball (?:\d+ )?(?:tests|checks)\b"
                     r"|\btotal\b(?![ ()]*[:.-]\W*(?:pass|ok|success|correct))"
                     r"|^\W*\d+ *(?:/|of\b|tests\b|passed)|\b\d+ (?:tests|checks)|^\W*\w+\W*$")
COUNTED = re.compile(r"(?i)\d *(?:/|of\b|out of\b) *\d|\d+ (?:\w+ )?passed|\bpassed\W*\d")
PASSED = re.compile(r"(?i)\b(?:pass(?:es|ed)?|ok|success(?:ful)?)\b")
POINTS = re.compile(r"(?i)\b(?:pass(?:ed)?|ok)\b\W+([1-9]\d*(?:\.\d+)?|0\.\d+)(?: ?/ ?\1)? ?(?:points?|pts?)?[])]?$")
TOTAL = re.compile(r"(?i)\b(?:total|score|grade)\b[^\d\n]*(\d+(?:\.\d+)?)")
EARLY_EXIT = re.compile(r"(?m)^.* before the test had finished$")  # from the guards in ending/
COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
TIME = re.compile(r"\d+(?:\.\d+)? ?(?:[mnuµ]?s|sec(?:onds?|s)?)\b")


def run(command: list[str], words: list[str]) -> tuple[int, str]:
    # What was printed before a crash must not be lost in a buffer.
    unbuffered = ["stdbuf", "-oL"] if shutil.which("stdbuf") else []
    # Standard error is kept apart, so that the answer's complaints do not land in the middle of a verdict.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        try:
            status = subprocess.call(unbuffered + command, stdout=output, stderr=None if words == ["*"] else errors,
                                     env={**os.environ, "PYTHONUNBUFFERED": "1"})
        except KeyboardInterrupt:  # The time is up, but the verdicts so far stand.
            status = -signal.SIGINT
        output.seek(0)
        errors.seek(0)
        printed = (output.read() + b"\n" + errors.read()).decode(errors="replace")
    text = COLOUR.sub("", printed).replace(os.getcwd() + "/", "")
    return status, re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", "", text)


def verdicts_in(output: str, words: list[str]) -> list[str]:
    said = re.compile(r"\S" if words == ["*"] else r"\b(?:%s)\b" % "|".join(map(re.escape, words)))
    return [" ".join(TIME.sub("_", line).split()) for line in output.splitlines() if said.search(line)]


def tells_of_failure(line: str) -> bool:
    counts = [int(before or after) for before, after in COUNT_OF_FAILURES.findall(line)]
    return any(counts) if counts else bool(FAILURE.search(line)) and not SUCCESS.search(line)


def only_passes(line: str) -> bool:
    """Whether the rest of the line says nothing of how the test went, though it may show a value."""
    return bool(PASSED.search(line)) and not (FAILURE.search(line) or COUNTED.search(line) or SUMMARY.search(line))


def named_verdicts(words: list[str], lines: list[str]) -> dict[int, str]:
    """A name for each line that is the verdict of one test among several."""
    names = {index: " ".join(re.sub(r"\.{2,}|[^\w.-]", " ", SUCCESS.sub("", line)).split())
             for index, line in enumerate(lines) if SUCCESS.search(line) and not SUMMARY.search(line)}
    return names if len(names) > 1 and words != ["*"] else {}


def points_in(output: str, words: list[str]) -> dict[str, str]:
    """Numbers after the verdicts are points only if they add up to 100, or to a total that is printed."""
    lines = verdicts_in(output, words)
    points = {}
    for index, name in named_verdicts(words, lines).items():
        worth = POINTS.search(lines[index])
        if not worth or name in points:
            return {}
        points[name] = worth[1]
    totals = [total for line in output.splitlines() if SUMMARY.search(line) or not POINTS.search(line)
              for total in TOTAL.findall(line)]
    whole = sum(map(Decimal, points.values()))
    return points if any(Decimal(total) == whole for total in ["100", *totals]) else {}


def record(words: list[str], command: list[str]) -> None:
    status, output = run(command, words)
    lines = verdicts_in(output, words)
    failures = [line for line in lines if words != ["*"] and tells_of_failure(line) and "error" not in line.lower()]
    if status != 0 or failures:
        sys.exit("\n".join(failures) or output or f"it ended with exit status {status}")
    print(json.dumps({"words": words, "lines": lines, "points": points_in(output, words)}, indent=1))


def check(words: list[str], expected: list[str], command: list[str]) -> None:
    status, output = run(command, words)
    extra = verdicts_in(output, words)
    missing = {}
    for index, line in enumerate(expected):
        if line in extra:
            extra.remove(line)
        else:
            missing[index] = line
    # A test that can say FAIL is the judge of its own values. With a verdict for each, the order tells which is which.
    if any(map(FAILURE.search, words)) and len(missing) == len(extra):
        for (index, line), printed in zip(list(missing.items()), list(extra)):
            if only_passes(line) and (only_passes(printed) or PASSED.fullmatch(printed)):
                del missing[index]
                extra.remove(printed)
    suite = ElementTree.Element("testsuite")

    def report(name: str, fault: str) -> None:
        test = ElementTree.SubElement(suite, "testcase", name=name)
        if fault:
            ElementTree.SubElement(test, "failure", message=fault).text = "\n".join(output.splitlines()[:400])

    def instead_of(line: str) -> str:
        nearest = max(extra, key=lambda other: len(os.path.commonprefix([line, other])), default="")
        return f"printed: {nearest}" if nearest else f"did not print: {line}"

    for index, name in named_verdicts(words, expected).items():
        report(name, instead_of(missing[index]) if index in missing else "")
    faults = [instead_of(line) for line in missing.values()]
    faults += [f"printed: {line}" for line in extra if tells_of_failure(line)]
    if words == ["*"]:
        faults = [f"printed {got!r} in place of {line!r}"
                  for got, line in zip_longest(verdicts_in(output, words), expected, fillvalue="") if got != line]
    if status == -signal.SIGINT:
        faults.insert(0, "ran out of time: an endless loop, or a wait that never ends")
    elif status != 0 and (early := EARLY_EXIT.search(output)):
        faults.insert(0, early[0])
    elif status != 0:
        faults.insert(0, f"ended with exit status {status}" if status > 0 else f"was ended by signal {-status}")
    report("whole", faults[0] if faults else "")
    ElementTree.ElementTree(suite).write("report.xml", encoding="utf-8")


if __name__ == "__main__":
    if sys.argv[1] == "record":
        record(sys.argv[2].split(","), sys.argv[3:])
    else:
        with open(sys.argv[2], encoding="utf-8") as file:
            recorded = json.load(file)
        check(recorded["words"], recorded["lines"], sys.argv[3:])
