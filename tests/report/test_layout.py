"""Output at the widths that terminals have."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcplint.report.layout import cropped, width
from tests.support import CURSOR, GITHUB, LOCAL, VS_CODE, run_with, servers

LONG = run_with("notes-mcp", *["--folder", "日本語のノート"] * 3, "${env:TEAM}", *["--verbose"] * 9, env={"PORT": 1})
FILES = {
    ".mcp.json": servers(notes=LONG),
    GITHUB: servers(wiki=LOCAL),
    CURSOR: servers(notes=LOCAL),
    VS_CODE: {"servers": {"notes": LOCAL}},
}
COMMANDS = ["--notes", "list", "list --client copilot-cli", "doctor", "explain", "--help", "migrate --help", "--fix"]


@pytest.mark.parametrize("columns", [50, 80, 200])
@pytest.mark.parametrize("command", COMMANDS)
def test_every_line_fits_and_no_word_is_broken(repo, monkeypatch, command, columns):
    whole = repo.write(FILES).run(*command.split()).out
    monkeypatch.setenv("COLUMNS", str(columns))
    fitted = repo.write(FILES).run(*command.split()).out
    assert max(map(width, fitted.splitlines())) <= columns
    prose = [line for line in fitted.splitlines() if " |" not in line]
    assert {word for line in prose for word in line.split()} - {"in", "and"} <= set(whole.split())


@pytest.mark.parametrize("columns", [50, 80, 200])
def test_the_carets_stay_under_what_they_mark(repo, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    out = repo.write({GITHUB: str(servers(notes=LONG)).replace("'", '"')}).run("--select", "unexpanded-variable").out
    excerpt, carets = re.search(r"(?m)^(1 \| .*)\n(  \| +\^+)$", out).groups()
    assert width(excerpt[: excerpt.index("${env:TEAM}")]) == carets.index("^")
    assert carets.count("^") == len("${env:TEAM}") and width(excerpt) <= columns


def test_a_file_and_a_diff_are_never_wrapped(repo, monkeypatch):
    repo.write({GITHUB: str(servers(notes=LONG)).replace("'", '"')})
    text, diff = repo.run().out, repo.run("--diff").out
    monkeypatch.setenv("COLUMNS", "50")
    repo.run("--output", "report.txt")
    assert (repo.read("report.txt").splitlines(), repo.run("--diff").out) == (text.splitlines(), diff)


def test_a_break_does_not_start_a_workflow_command(repo, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    out = repo.write({GITHUB: servers(**{"a ::error::b" * 6: {}})}).run().out
    assert "error::b" in out and not re.search(r"(?m)^\s*::", out)


PARTS = st.text("a 日", max_size=90)


@given(PARTS, PARTS, PARTS, st.integers(20, 90))
def test_a_cropped_line_fits_and_keeps_the_start_of_its_mark(before, marked, after, room):
    parts = cropped(before, marked, after, room)
    assert width("".join(parts)) <= room and parts[1][:5] == marked[:5]
