"""Commands and arguments that do not reach the server as they were meant."""

import pytest

from tests.entries import docker, local
from tests.support import CURSOR, LOCAL, REMOTE, USER, run_with

FAULTS = {
    "error unusable-command": [
        {"command": command}
        for command in [
            "npx -y notes",
            "node a.js",
            "/usr/bin/python3 a.py",
            "C:\\Program Files\\a.exe --b",
            "",
            "notes ",
            "./run.sh --x",
        ]
    ],
    "warning joined-arguments": [
        local("--port 3000"),
        local("-y", "-p 80"),
        run_with("uv", "run notes"),
        run_with("npx", "-y", "a --port 1"),
    ],
    "warning literal-tilde": [local("~/notes"), local("--dir=~/notes"), docker("-i -v ~/a:/a notes:1")],
    "error literal-tilde": [{"command": "~/bin/notes"}],
    "warning literal-quotes": [local('"a b"'), local("--name='a'"), local(env={"A": "'b'"})],
    "error typographic-dash": [local("\u2013y"), local("\u2014port=1"), local("-\u2013quiet")],
    "warning invisible-character": [
        local("a\u200b"),
        local(env={"A\u00a0": "b"}),
        {**REMOTE, "headers": {"A": "\u202eb"}},
    ],
    "error mangled-windows-path": [
        local("C:\\Work\tools"),
        local("--dir=.\notes"),
        {"command": "scripts\run.cmd"},
        local(cwd="D:\bin"),
    ],
    "warning personal-path": [
        local("/home/pat/notes"),
        local(env={"A": "C:\\Users\\pat\\a"}),
        docker("-i -v /Users/pat/a:/a notes:1"),
    ],
}
SOUND = [
    *map(local, ["a\u2014b", "~5", "👩\u200d💻", "line one\nline two"]),
    *map(local, ["https://example.com/home/pat/", "/home/node/app"]),
    local("--node-options", "--max-old-space-size 100"),
    {"command": "/Applications/My Notes.app/Contents/MacOS/notes"},
    {"command": "${NOTES_HOME:-/opt/my notes}/serve"},
    run_with("npx", "supergateway", "--stdio", "npx -y notes", "--format", "{name}"),
]


@pytest.mark.parametrize(
    ("problem", "entry"), [(problem, entry) for problem, entries in FAULTS.items() for entry in entries], ids=ascii
)
def test_fault(repo, problem, entry):
    assert repo.judge(entry) == [problem]


@pytest.mark.parametrize("entry", SOUND, ids=ascii)
def test_sound(repo, entry):
    assert repo.judge(entry) == []


def test_a_personal_file_may_hold_personal_paths(repo):
    assert repo.write({".gitignore": ".mcp.json"}).judge(local("/home/pat/a"), ".mcp.json") == []
    assert repo.clear().judge(local("/home/pat/a"), USER, "--user") == []


def test_editors_expand_a_leading_tilde_only(repo):
    assert repo.judge_in_vs_code(run_with("~/bin/x", "~", "~/notes")) == []
    assert repo.judge_in_vs_code(run_with("x", "--dir=~/notes")) == ["warning literal-tilde"]
    assert repo.clear().judge(run_with("~/bin/x", "~/notes"), CURSOR) == []
    assert {each["severity"] for each in repo.findings()} == {"note"}


def test_cursor_splits_a_command_that_has_no_arguments(repo):
    assert repo.judge({"command": "npx -y 'pear-mcp@1.2.3'", "args": []}, CURSOR) == []
    assert repo.judge({"command": "docker run pear:1"}, CURSOR) == ["error container-stdio"]
    assert repo.judge(run_with("npx -y", "pear-mcp@1.2.3"), CURSOR) == ["error unusable-command"]


def test_a_mangled_cwd_is_no_error_for_a_client_that_ignores_it(repo):
    repo.write({".mcp.json": {"mcpServers": {"a": {**LOCAL, "cwd": "C:\team"}}}})
    assert repo.problems("--client", "claude-code") == ["warning ignored-key"]
    assert repo.problems("--client", "copilot-cli") == ["error mangled-windows-path"]


@pytest.mark.parametrize("path", ["C:\\Program Files\\nodejs\\npx.cmd", "/opt/My Tools/notes"])
def test_cursor_splits_a_lone_command_inside_its_path_too(repo, path):
    assert repo.judge({"command": path}, CURSOR) == ["error unusable-command"]
    assert repo.judge({"command": f'"{path}"'}, CURSOR) == repo.judge(run_with(path, "a"), CURSOR) == []


@pytest.mark.parametrize("command", ["/usr/bin/Rscript Server/main.R", "C:/Python312/Python Tools/notes.py"])
def test_a_program_before_a_path_is_split_rightly_by_cursor(repo, command):
    assert "error unusable-command" not in repo.judge({"command": command}, CURSOR)
