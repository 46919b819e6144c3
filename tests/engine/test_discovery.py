"""Which files a run checks."""

import io
import shutil
import sys

from tests.support import GITHUB, LOCAL, USER, servers

SOUND = servers(notes=LOCAL)
BROKEN = servers(notes={"args": []})


def test_configs_are_found_at_any_depth_except_where_git_ignores_them(repo):
    found = [".mcp.json", "a/.github/mcp.json", "a/b/mcp-config.json"]
    repo.write(dict.fromkeys([*found, "build/.mcp.json", "build/mcp.json"], SOUND) | {".gitignore": "build/"})
    assert repo.checked() == found
    assert repo.checked("a/b") == ["a/b/mcp-config.json"]
    assert repo.checked("build") == ["build/.mcp.json", "build/mcp.json"]


def test_an_ignored_config_that_the_client_would_read_is_checked(repo, monkeypatch):
    repo.write({".gitignore": ".mcp.json", ".mcp.json": SOUND, "a/.mcp.json": SOUND, "b/.mcp.json": SOUND})
    assert repo.checked() == [".mcp.json"]
    monkeypatch.chdir("a")
    assert repo.checked("..") == [".mcp.json", "a/.mcp.json"]


def test_a_deleted_file_is_not_checked(repo):
    repo.write({".mcp.json": BROKEN}).commit()
    repo.path(".mcp.json").unlink()
    assert repo.run() == (0, "No MCP configs found.\n", "")


def test_the_home_folder_is_read_only_when_asked(repo, monkeypatch):
    repo.write({USER: BROKEN, "~/elsewhere/mcp-config.json": SOUND})
    assert (repo.checked(), repo.checked("--user")) == ([], [USER])
    monkeypatch.setenv("COPILOT_HOME", str(repo.home / "elsewhere"))
    assert repo.checked("--user") == ["~/elsewhere/mcp-config.json"]


def test_a_named_file_is_always_checked(repo):
    repo.write({"odd.txt": BROKEN, ".gitignore": "*.txt", ".mcplint.yaml": "exclude: ['*.txt']"})
    assert repo.problems("odd.txt") == ["error invalid-server"]
    assert repo.checked("--force-exclude", "odd.txt") == []


def test_paths_start_from_the_root_in_data_and_from_here_in_text(repo, monkeypatch):
    repo.write({f"a/{GITHUB}": BROKEN})
    monkeypatch.chdir("a")
    assert repo.findings()[0]["path"] == f"a/{GITHUB}"
    assert f"--> {GITHUB}:3:5" in repo.run().out


def test_outside_a_repository_paths_are_as_given(repo):
    shutil.rmtree(repo.root / ".git")
    repo.write({"a/.mcp.json": BROKEN, "a/node_modules/x/.mcp.json": BROKEN})
    assert repo.checked() == repo.checked("a") == repo.checked("a/.mcp.json") == ["a/.mcp.json"]
    assert repo.checked(str(repo.root / "a")) == [f"{repo.root.as_posix()}/a/.mcp.json"]


def test_a_plain_folder_of_repositories_is_searched_by_each_ones_rules(repo, monkeypatch):
    repo.write({".mcp.json": SOUND, "out/.mcp.json": SOUND, ".gitignore": "out"})
    monkeypatch.chdir(repo.root.parent)
    assert repo.checked() == ["repo/.mcp.json"]
    assert repo.checked("repo") == [".mcp.json"]


def test_standard_input_is_judged_by_the_name_it_is_given(repo, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b'{"mcpServers": {}}')))
    repo.write({GITHUB: SOUND})
    assert repo.problems("-", "--stdin-filename", ".mcp.json") == ["error hidden-file"]


def test_a_commits_files_lead_to_the_configs_that_they_affect(repo):
    repo.write(
        {"shared/servers": SOUND, GITHUB: SOUND, "app/.mcp.json": SOUND, "package.json": "{", "x/mcp.json": SOUND}
    )
    repo.path(".mcp.json").symlink_to("shared/servers")
    repo.path(".cursor").symlink_to("x")
    assert repo.checked("--changed", "package.json", GITHUB) == [GITHUB]
    assert repo.checked("--changed", "shared/servers") == [".mcp.json"]
    assert repo.checked("--changed", "x/mcp.json") == [".cursor/mcp.json"]
    assert ".cursor/mcp.json" in repo.checked("--changed", ".cursor")
    assert repo.run("--changed", "package.json") == (0, "", "")
    repo.write({".mcplint.yaml": "exclude: [app]"})
    assert repo.checked("--changed", "app/.mcp.json") == []
    assert repo.checked("--changed", ".mcplint.yaml") == repo.checked() == [".cursor/mcp.json", GITHUB, ".mcp.json"]


def test_a_link_to_a_folder_and_a_chain_of_links_are_followed(repo):
    repo.write({"c/mcp.json": SOUND, "p/keep": ""})
    repo.path("p/.cursor").symlink_to("../c")
    repo.path("c/middle").symlink_to("mcp.json")
    repo.path(".mcp.json").symlink_to("c/middle")
    repo.git("add", "--all")
    assert repo.checked() == repo.checked("--changed", "c/mcp.json") == [".mcp.json", "p/.cursor/mcp.json"]
    assert ".mcp.json" in repo.checked("--changed", "c/middle")


def test_a_file_in_the_place_of_a_clients_folder_is_no_config(repo):
    assert repo.write({".codex": ""}).run() == (0, "No MCP configs found.\n", "")


def test_the_first_sign_of_a_client_brings_in_the_configs_that_it_decides(repo):
    repo.write({"a/.mcp.json": servers(a={"url": "https://example.com/mcp"}), "CLAUDE.md": ""})
    assert repo.problems("--changed", "CLAUDE.md") == repo.problems() == ["error invalid-server"]
    assert repo.write({".claude/commands/a.md": ""}).run("--changed", "CLAUDE.md") == (0, "", "")


def test_a_changed_file_may_have_been_deleted(repo):
    repo.write({".mcp.json": SOUND})
    assert repo.checked("--changed", ".mcp.json", "gone/a.json", "gone/.mcp.json") == [".mcp.json"]
