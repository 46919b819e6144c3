"""What `--diff` shows of a fix."""

import json
import random
import re

import pytest

from mcplint.engine.presenter.line_matcher import LineMatcher
from tests.support import GITHUB, LOCAL, github_token, run_with, servers


def test_the_preview_writes_nothing_and_masks_secrets(repo):
    token = github_token()
    before = repo.write({GITHUB: servers(a={**LOCAL, "env": {"A": 1, "T": token}})}).read(GITHUB)
    result = repo.run("--diff", "--unsafe-fixes")
    assert (result.code, repo.read(GITHUB)) == (1, before)
    assert '+        "A": "1",' in result.out and token[4:] not in result.out


@pytest.mark.parametrize("indent", [None, 2])
def test_the_preview_shows_no_line_from_outside_the_mcp_part(repo, indent):
    settings = {"before": "marzipan", **servers(a=run_with("x", "${env:A}")), "after": {"b": "lighthouse"}}
    text = json.dumps(settings, indent=indent).replace('"lighthouse"', '"lighthouse",')
    out = repo.write({".gemini/settings.json": text}).run("--diff").out
    assert '"${A}"' in out and "a change outside the MCP part is not shown" in out
    assert not re.search("marzipan|lighthouse|before|after", out)


def test_the_preview_of_a_toml_file_leaves_out_its_other_tables(repo):
    text = 'model = "marzipan"\n[mcp_servers.a]\ncommand = "x"\nargs = [1]\n[other]\nb = "lighthouse"\n'
    assert repo.write({".codex/config.toml": text}).run("--diff").out.splitlines()[2:] == [
        "@@ -2,3 +2,3 @@",
        " [mcp_servers.a]",
        ' command = "x"',
        "-args = [1]",
        '+args = ["1"]',
    ]


def test_the_preview_shows_the_first_line_and_a_change_of_encoding(repo):
    out = repo.write({GITHUB: '{"mcpServers": {"a": {"command": "x", "cwd": 1}}}'}, "utf-16").run("--diff").out
    assert f"{GITHUB}: saved as UTF-8 without a byte order mark" in out
    assert '+{"mcpServers": {"a": {"command": "x", "cwd": "1"}}}' in out


@pytest.mark.parametrize("entry", [run_with("x", 1), {**LOCAL, "type": "STDIO"}])
def test_the_preview_starts_with_the_files_name(repo, entry):
    out = repo.write({GITHUB: servers(a=entry)}).run("--diff").out
    assert out.splitlines()[:2] == [f"--- a/{GITHUB}", f"+++ b/{GITHUB}"]


def test_the_preview_of_a_long_file_shows_only_the_lines_that_change(repo):
    entries = {f"s{number}": {**LOCAL, "env": {"A": number if number % 2 else "b"}} for number in range(200)}
    lines = repo.write({GITHUB: servers(**entries)}).run("--diff").out.splitlines()[2:]
    changed = [line.replace(" ", "") for line in lines if line[0] in "+-"]
    assert changed == [line for number in range(1, 200, 2) for line in (f'-"A":{number}', f'+"A":"{number}"')]


@pytest.mark.parametrize("kinds", [3, 700, 100_000])
def test_the_matched_lines_turn_one_long_text_into_the_other(kinds):
    source = random.Random(kinds)
    old = [str(source.randrange(kinds)) for _ in range(1500)]
    new = [each for line in old for each in source.choices([[line], [], ["x", line]], [20, 1, 1])[0]]
    rebuilt = []
    for kind, old_start, old_end, new_start, new_end in LineMatcher(old, new).get_opcodes():
        rebuilt += old[old_start:old_end] if kind == "equal" else new[new_start:new_end]
    assert rebuilt == new
