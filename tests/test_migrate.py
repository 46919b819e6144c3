import json

import pytest

from tests.support import GITHUB, LOCAL, REMOTE, github_token, run_with, servers

SOURCE = ".vscode/mcp.json"
INPUTS = [
    {"id": "api-token", "type": "promptString", "password": True},
    {"id": "path", "type": "promptString", "default": "docs"},
]
TYPICAL = {
    "inputs": INPUTS,
    "servers": {
        "notes": run_with(
            "notes-mcp", "${workspaceFolder}/a", "${userHome}${/}b", "${input:path}", 8080,
            env={"PORT": 81, "TEAM": "${env:TEAM}", "GONE": None}, cwd="${workspaceFolder}", envFile=".env",
        ),
        "wiki": {"url": REMOTE["url"], "headers": {"Authorization": "Bearer ${input:api-token}"}},
        "other": {"url": "${input:path}"},
    },
}  # fmt: skip


def test_variables_and_values_are_translated(repo):
    source = repo.write({SOURCE: "// ours\n" + json.dumps(TYPICAL)}).read(SOURCE)
    result = repo.run("migrate")
    assert json.loads(repo.read(".mcp.json")) == servers(
        notes=run_with(
            "notes-mcp",
            "./a",
            "${HOME}/b",
            "${MCP_PATH:-docs}",
            "8080",
            type="stdio",
            env={"PORT": "81", "TEAM": "${TEAM}"},
        ),
        wiki={**REMOTE, "headers": {"Authorization": "Bearer ${API_TOKEN}"}},
    )
    assert repo.read(".mcp.json") == json.dumps(json.loads(repo.read(".mcp.json")), indent=2) + "\n"
    assert all(
        part in result.out
        for part in ("API_TOKEN", "TEAM", "`envFile` has no equivalent", "`GONE`", "`other` was left out")
    )
    assert repo.read(SOURCE) == source
    assert repo.problems(".mcp.json", "--client", "copilot-cli,claude-code,vscode") == []


def test_an_address_in_a_variable_is_kept_where_the_client_in_use_takes_it(repo):
    repo.write({SOURCE: TYPICAL, "CLAUDE.md": ""}).run("migrate")
    assert "other" in json.loads(repo.read(".mcp.json"))["mcpServers"]


def test_a_literal_credential_is_never_copied(repo):
    tokens = [github_token() for _ in range(4)]
    entries = {
        "a": {**LOCAL, "env": {"GH_TOKEN": tokens[0]}},
        "b": run_with("x", f"--key={tokens[1]}", "${input:t}", env={"GH_TOKEN": tokens[2]}),
    }
    repo.write({SOURCE: {"servers": entries, "inputs": [{"id": "t", "type": "promptString", "default": tokens[3]}]}})
    out = repo.run("migrate", "--diff").out + repo.run("migrate").out
    assert not any(token[4:] in out + repo.read(".mcp.json") for token in tokens)
    assert all(name in out and f"${{{name}}}" in repo.read(".mcp.json") for name in ("GH_TOKEN", "GH_TOKEN_2", "B_KEY"))


@pytest.mark.parametrize(
    "existing",
    ['{\r\n\t"mcpServers": {\r\n\t\t"notes": {"command": "mine"}\r\n\t}\r\n}', '{"notes": {"command": "mine"}}'],
)
@pytest.mark.parametrize("path", [".mcp.json", GITHUB])
def test_an_existing_file_is_added_to_and_never_hidden(repo, path, existing):
    result = repo.write({SOURCE: TYPICAL, path: existing}).run("migrate")
    assert '"notes": {"command": "mine"},' in repo.read(path) and "`notes` is already there" in result.out
    assert "\n" not in repo.read(path).replace("\r\n", "")
    assert [(each["name"], each["path"]) for each in repo.listed("copilot-cli")] == [("notes", path), ("wiki", path)]


def test_the_preview_writes_nothing(repo):
    assert '+    "wiki": {' in repo.write({SOURCE: TYPICAL}).run("migrate", "--diff").out
    assert not repo.path(".mcp.json").exists()


@pytest.mark.parametrize("files", [{}, {SOURCE: "{"}, {SOURCE: TYPICAL, ".mcp.json": '{"servers": {}}'}])
def test_it_refuses_what_it_cannot_read(repo, files):
    assert repo.write(files).run("migrate").code == 2
