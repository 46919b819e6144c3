"""VS Code, Cursor, Claude Desktop, Cline, Roo, Zed and Windsurf."""

import json

import pytest

from tests.support import CURSOR, LOCAL, REMOTE, VS_CODE, run_with, servers

URL = REMOTE["url"]
ROO = ".roo/mcp.json"
ZED = ".zed/settings.json"
CLINE = "cline_mcp_settings.json"
CLINE_CLI = f"~/.cline/data/settings/{CLINE}"
WINDSURF = "~/.codeium/windsurf/mcp_config.json"
MSIX = "~/AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json"
INVALID = ["error invalid-server"]
DOUBTFUL = ["warning invalid-server"]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ({**LOCAL, "type": "sse"}, []),
        ({**LOCAL, "env": {"A": 1, "B": True, "C": None}, "args": None, "cwd": None}, []),
        ({**LOCAL, "type": "http"}, [*INVALID, "warning ignored-key"]),
        (run_with("a", 81), INVALID),
        (run_with("a", "${env:TEAM:-docs}"), ["error unexpanded-variable"]),
        (run_with("a", "${env:TEAM:docs}"), ["error unexpanded-variable"]),
        ({"url": "https://${env:HOST}:${env:PORT}/mcp"}, []),
        ({"url": "${env:ADDRESS}"}, ["error invalid-url"]),
        ({"url": "${env:BASE}/mcp"}, ["error invalid-url"]),
        ({"url": f" {URL}"}, ["error invalid-url"]),
        ({"url": f"{URL} "}, ["warning invalid-url"]),
        ({**LOCAL, "envFile": "${workspaceFolder}/.env"}, []),
        ({**LOCAL, "envFile": "/etc/notes.env"}, []),
        ({**LOCAL, "envFile": "./.env"}, ["error unanchored-env-file"]),
        ({**LOCAL, "envFile": "~/.env"}, ["error unanchored-env-file"]),
    ],
)
def test_vs_code(repo, entry, expected):
    assert repo.judge_in_vs_code(entry) == expected


def test_an_entry_that_is_no_object_loses_vs_codes_whole_file(repo):
    repo.write({VS_CODE: {"servers": {"a": LOCAL, "b": None}}})
    assert [each["status"] for each in repo.listed("vscode")] == ["dropped", "dropped"]


@pytest.mark.parametrize("declared", [{"type": "promptString"}, {"type": "pickString", "options": ["a"]}])
def test_an_input_without_a_description_is_an_error_only_where_it_is_used(repo, declared):
    def judged(argument, **more):
        config = {"servers": {"a": run_with("a", argument)}, "inputs": [{"id": "team", **declared, **more}]}
        return repo.write({VS_CODE: config}).problems()

    assert judged("${input:team}") == ["error invalid-input"]
    assert judged("docs") == ["warning invalid-input"]
    assert judged("${input:team}", description="") == []


@pytest.mark.parametrize(
    ("path", "entry", "expected"),
    [
        (CURSOR, {**REMOTE, "enabledTools": ["a"], "auth": {"CLIENT_ID": "notes"}}, []),
        (CURSOR, {**LOCAL, "envFile": ".env", "startupTimeoutSec": 30}, []),
        (CURSOR, {"type": "streamable-http", "url": URL}, DOUBTFUL),
        (CURSOR, run_with("a", "${env:TEAM:-docs}"), ["error unexpanded-variable"]),
        (CLINE, {"type": "streamableHttp", "url": URL, "autoApprove": [], "timeout": 60, "disabled": False}, []),
        (CLINE, {"transport": {"type": "stdio", **run_with("a", "${env:TEAM}")}}, []),
        (CLINE, {"transport": {"type": "stdio", **run_with("sudo", "a")}}, ["warning sudo"]),
        (CLINE, {"transportType": "http", "url": URL}, []),
        (CLINE, {"url": "https://notes.example.com/sse"}, []),
        (CLINE, {"url": URL}, ["warning transport-mismatch"]),
        (CLINE, {"type": "streamable-http", "url": URL}, INVALID),
        (CLINE, {**LOCAL, "env": {"PORT": 81}}, INVALID),
        (CLINE, run_with("a", "${TEAM}"), ["error unexpanded-variable"]),
        (ROO, {"type": "streamable-http", "url": URL, "timeout": 3600, "alwaysAllow": ["a"]}, []),
        (ROO, run_with("a", "${workspaceFolder}", "${env:TEAM}"), []),
        (ROO, REMOTE, INVALID),
        (ROO, {"type": "streamableHttp", "url": URL}, INVALID),
        (ROO, {**LOCAL, "timeout": 60000}, INVALID),
        (ROO, {**LOCAL, "headers": {}}, INVALID),
        (ROO, {"url": URL}, ["warning transport-mismatch"]),
        (WINDSURF, {"serverUrl": URL, "headers": {"X-Team": "${env:TEAM}"}, "disabledTools": ["a"]}, []),
        (WINDSURF, {"type": "remote", "url": URL}, DOUBTFUL),
        (WINDSURF, {"args": ["a"]}, INVALID),
    ],
)
def test_other_editors(repo, path, entry, expected):
    assert repo.judge(entry, path, "--user") == expected


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        (run_with("a", source="custom", env={}, timeout=30), []),
        ({"url": URL, "enabled": False}, []),
        ({"settings": {"team": "docs"}}, []),
        (LOCAL, DOUBTFUL),
        ({"command": {"path": "a", "args": []}}, INVALID),
        ({"enabled": True}, INVALID),
        (run_with("a", disabled=True), ["warning ignored-key"]),
    ],
)
def test_zed(repo, entry, expected):
    assert repo.write({ZED: {"tab_size": 2, "context_servers": {"a": entry}}}).problems() == expected


@pytest.mark.parametrize(("path", "right"), [(CLINE, "streamableHttp"), (ROO, "streamable-http")])
def test_a_wrong_type_is_fixed_in_the_clients_own_spelling(repo, path, right):
    repo.write({path: servers(a=REMOTE)}).run("--fix")
    assert json.loads(repo.read(path)) == servers(a={"type": right, "url": URL})


def test_one_bad_entry_loses_the_file_for_cline_and_roo(repo):
    repo.write(dict.fromkeys([ROO, CLINE_CLI], servers(a=LOCAL, b=REMOTE)))
    for client in ("roo", "cline"):
        assert [each["status"] for each in repo.listed(client, "--user")] == ["dropped", "dropped"]


def test_a_file_of_windsurfs_name_is_held_to_its_rules_only_if_it_is_named(repo):
    assert repo.judge({"args": ["a"]}, "mcp_config.json") == []
    assert repo.problems("--client", "windsurf") == INVALID


def test_claude_desktop_is_found_in_its_store_package_and_warned_of_a_bom(repo):
    assert repo.write({MSIX: servers(a=LOCAL)}, "utf-8-sig").problems("--user") == ["warning invalid-syntax"]
    repo.run("--fix", "--user")
    assert repo.problems("--user") == [] and len(repo.listed("claude-desktop", "--user")) == 1
