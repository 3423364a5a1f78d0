import shutil
import tempfile
from pathlib import Path

import pytest

from browser import Browser
from course import LATE, Course
from support import BUILD, CACHE, ROOT, assay, copy_assignment, run


def pytest_configure(config):
    """Every test must really grade, so all that is kept between runs is what is found by its compile command."""
    config.addinivalue_line("markers", "slow: left out of a plain scripts/test")
    # The slow tests go on from where the others ended.
    if hasattr(config, "workerinput") or config.option.markexpr == "slow":
        return
    for entry in CACHE.glob("v1/store/*"):
        if entry.name.startswith(("object-", "header-", "inputs-")):
            continue
        if entry.is_dir():
            shutil.rmtree(entry)
        else:
            entry.unlink()


def make_open_folder():
    folder = Path(tempfile.mkdtemp(prefix="assay-test-"))
    folder.chmod(0o755)
    yield folder
    shutil.rmtree(folder)


# Unlike tmp_path, these can be entered by other users, so only the sandbox keeps them out.
open_folder = pytest.fixture(make_open_folder, name="open_folder")
session_folder = pytest.fixture(make_open_folder, name="session_folder", scope="session")


@pytest.fixture
def assignment(tmp_path):
    """A copy of the five problems that a test may change."""
    return copy_assignment(tmp_path / "assignment")


@pytest.fixture
def starter(tmp_path):
    return shutil.copytree(ROOT / "examples/starter", tmp_path / "starter")


@pytest.fixture(scope="session")
def installed(session_folder):
    run(["cmake", "--install", BUILD, "--prefix", session_folder / "prefix"], 0)
    return session_folder / "prefix/bin/assay"


@pytest.fixture(scope="session")
def graded_class(session_folder):
    """The sample class, with no search for near misses."""
    assay("grade", "examples/class", "-o", session_folder / "class", "--rubric", copy_assignment(session_folder / "hw"),
          status=0)
    return session_folder / "class"


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


@pytest.fixture
def strict(tmp_path):
    return Course(tmp_path, LATE)


@pytest.fixture(scope="module")
def browser():
    opened = Browser()
    yield opened
    opened.driver.quit()
