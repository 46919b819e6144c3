"""Colour and progress."""

import os
import re
import subprocess
import sys

import pytest

from mcplint.cli import progress
from tests.support import GITHUB, LOCAL, servers


def on_a_terminal(*arguments, columns=200, **env):
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, columns))
    subprocess.run(
        [sys.executable, "-m", "mcplint", *arguments],
        stdout=theirs,
        env=os.environ | {"TERM": "xterm"} | env,
        check=False,
    )
    return os.read(ours, 65536).decode()


def test_a_terminal_gets_colour_unless_told_not_to(repo):
    repo.write({GITHUB: servers(a={**LOCAL, "type": "[red]text[/red]"})})
    coloured, plain = on_a_terminal(), on_a_terminal(NO_COLOR="1")
    assert "\x1b[" in coloured and re.sub(r"\x1b\[[\d;]*m", "", coloured) == plain
    assert "[red]text[/red]" in plain


def test_a_long_run_on_a_terminal_shows_progress(repo, monkeypatch, capsys):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", -1)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress.progress_line() as show:
        show(0, 2000)
    assert "Checking 1 of 2,000 files" in capsys.readouterr().err


def test_the_width_is_the_terminals_own(repo):
    repo.write({GITHUB: servers(a={**LOCAL, "env": {"PORT": 1}})})
    assert max(map(len, on_a_terminal(columns=40, NO_COLOR="1").splitlines())) <= 40
    assert max(map(len, on_a_terminal(columns=200, NO_COLOR="1").splitlines())) > 80
