"""Tab completion, typed into a real bash and compared with what the program accepts."""

import os
import pty
import re
import select
import shlex
import subprocess

import pytest

from support import ROOT, assay, write
from usage import commands, options_of

SOURCE = f"source {shlex.quote(str(ROOT / 'scripts/completion.bash'))}"
COMPLETE, INSERT_ALL, LEFT = "\t", "\x1b*", "\x02"
FILES = {"my work/a.cpp": "", "my roster.csv": "", "week:5/a.cpp": "", "zoë's.zip": ""}


class Shell:
    """An interactive bash on a terminal. Ctrl-T prints the line being edited, and clears it."""

    def __init__(self, folder, setup, **environment):
        self.terminal, side = pty.openpty()
        self.process = subprocess.Popen(
            ["bash", "--norc", "--noprofile", "-i"], stdin=side, stdout=side, stderr=side, cwd=folder,
            start_new_session=True,
            env={"PATH": os.environ["PATH"], "HOME": str(folder), "TERM": "dumb", "LC_ALL": "C.UTF-8",
                 "INPUTRC": "/dev/null", "HISTFILE": "", **environment})
        os.close(side)
        self.send(f"""{setup}; show() {{ printf '<%s>\\n' "line $READLINE_LINE"; READLINE_LINE=; }}; """
                  """bind -x '"\\C-t": show'; PS1=$(printf '<%s>' 'line ready')\n""")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.terminal)

    def send(self, keys, until=rb"<line (ready)>"):
        os.write(self.terminal, keys.encode())
        said = b""
        while not (found := re.search(until, said, re.S)):
            assert select.select([self.terminal], [], [], 60)[0], said
            said += os.read(self.terminal, 4096)
        assert b"bash: " not in said.replace(b"bash: no job control", b"").replace(b"bash: cannot set terminal", b"")
        return found[1].decode()

    def line_after(self, keys):
        return self.send(keys + "\x14", rb"<line (?!ready)([^>]*)>.*<line ready>")

    def offers(self, line):
        """Every completion of the line's last word."""
        words = shlex.split(self.line_after(line + INSERT_ALL))
        return {word.rstrip("/") for word in words[len(line.split(" ")) - 1:]}


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    with Shell(write(tmp_path_factory.mktemp("home"), FILES), f"set -u; {SOURCE}") as started:
        yield started


def test_it_offers_every_command_and_option_and_no_other(shell):
    assert shell.offers("assay ") == set(commands())
    assert shell.offers("assay -") == set(options_of())
    for name in commands():
        assert shell.offers(f"assay {name} -") == set(options_of(name)), name


def test_it_knows_which_options_take_a_value(shell):
    folders = {"my work", "week:5"}
    paths = folders | {"my roster.csv", "zoë's.zip"}
    expected = {"DIR": folders, "FILE": paths, "ZIP": paths}
    for name in commands():
        without = shell.offers(f"assay {name} ")
        for option, value in options_of(name).items():
            offered = shell.offers(f"assay {name} {option} ")
            if not value:
                assert offered == without, (name, option)
            else:
                assert offered == expected[value] if value in expected else not offered & paths, (name, option)
                assert shell.offers(f"assay {name} {option} 1 ") == without, (name, option)


@pytest.mark.parametrize("words, others", [
    ("check --format", []), ("check --for", []), ("doctor --sandbox", ["auto"]), ("new folder --from", []),
    ("handout folder --language", []), ("export -o file", [])])
def test_it_offers_the_values_that_the_program_accepts(shell, starter, words, others):
    refusal = assay(*words.split(), "?" * 20, status=2, cwd=starter).stderr
    accepted = refusal.strip().split("choose from: ")[1].split(", ")
    assert shell.offers(f"assay {words} ") == {*accepted, *others}


@pytest.mark.parametrize("typed, completed", [
    ("assay rev", "assay review "),
    ("./assay rev", "./assay review "),
    ("assay -j 2 --no-shortcuts --rubric my\\ work ver", "assay -j 2 --no-shortcuts --rubric my\\ work verify "),
    ("assay --rubric=week:5 ver", "assay --rubric=week:5 verify "),
    ("assay --rubric check ver", "assay --rubric check verify "),
    ("true && CXX=g++  assay  grade --ros", "true && CXX=g++  assay  grade --roster "),
    ("assay check --format=js", "assay check --format=json "),
    ("assay check --cxx cl", "assay check --cxx clang++ "),
    ("assay check my\\ w", "assay check my\\ work/"),
    ("assay check 'my work/", "assay check 'my work/a.cpp' "),
    ("assay check ~/z", "assay check ~/zoë\\'s.zip "),
    ("assay grade zoë\\'s.zip --roster=my\\ r", "assay grade zoë\\'s.zip --roster=my\\ roster.csv "),
    ("assay grade 'my work' --output=m", "assay grade 'my work' --output=my\\ work/"),
    ("assay review m", "assay review my\\ work/"),
    ("assay review z", "assay review z"),
    ("assay import m", "assay import my\\ work/"),
    ("assay merge one two w", "assay merge one two week\\:5/"),
    ("assay debug z", "assay debug z"),
    ("assay debug largest.random z", "assay debug largest.random zoë\\'s.zip "),
    ("assay verify z", "assay verify z"),
    ("assay check --format js --watch" + LEFT * 8, "assay check --format json --watch"),
    ("assay export  -o a.zip" + LEFT * 9, "assay export gradescope -o a.zip")])
def test_tab_completes_a_line(shell, typed, completed):
    assert shell.line_after(typed + COMPLETE) == completed


def test_bash_finds_the_installed_completion(tmp_path, installed):
    share = installed.parents[1] / "share"
    with Shell(tmp_path, "source /usr/share/bash-completion/bash_completion", XDG_DATA_DIRS=str(share)) as shell:
        assert shell.line_after("assay rev" + COMPLETE) == "assay review "
