"""The recorded servers, and the dated tables."""

import json
import os
from pathlib import Path

import pytest

from mcplint.servers.recorded import path_of
from tests.entries import docker, image, line, local
from tests.support import GITHUB, run_with, servers


def recorded(package):
    return json.loads(Path(path_of("npm", package)).read_text())


def pinned(package):
    return f"{package}@{recorded(package)['version']}"


FILES = "@modelcontextprotocol/server-filesystem"
PLAYWRIGHT = "@playwright/mcp"
CHROME = "chrome-devtools-mcp"
TOKEN = {"Authorization": "Bearer ${TOKEN}"}
FAULTS = {
    "warning unknown-server-option": [
        line(f"npx {PLAYWRIGHT} --headles"),
        line(f"cmd /c npx -y {PLAYWRIGHT}@0.0.50 --browsre=firefox"),
        line(f"npx {pinned(PLAYWRIGHT)} --turbo"),
        line(f"npx {CHROME}@latest --isolatd"),
        line(f"npx {CHROME} --browserurl http://localhost:9222"),
        line("uvx mcp-server-git --repostory ."),
    ],
    "warning unknown-restriction": [
        line(f"npx {FILES} --read-only docs"),
        line(f"npx {FILES}@2025.8.21 docs --readonly"),
        line("npx @supabase/mcp-server-supabase --readonly"),
        line("uvx mcp-server-git --read-only"),
    ],
    "warning not-on-stdio": [
        line(f"npx {PLAYWRIGHT} --port 8931"),
        line("npx @upstash/context7-mcp --transport=http"),
        line("npx figma-developer-mcp"),
    ],
    "warning unknown-server-tool": [
        line(f"npx {FILES} docs", tools=["read_txt_file"]),
        line(f"npx {pinned(FILES)} docs", tools=["delete_everything"]),
        line("npx tavily-mcp", tools=["tavily-search"]),
        line("uvx mcp-server-git", tools=["commit"]),
    ],
    "warning vulnerable-version": [
        line("npx mcp-remote@0.1.15 https://example.com/mcp"),
        line(f"npx {FILES}@2025.3.28 docs"),
        line(f"npx {FILES}@0.6.2 docs"),
        line("npx postmark-mcp"),
        line("uvx mcp-server-git==2025.7.1"),
    ],
    "warning retired-endpoint": [
        {"type": "http", "url": "https://mcp.atlassian.com/v1/sse/"},
        line("npx mcp-remote https://mcp.linear.app/sse"),
    ],
    "warning misspelt-package": [line("npx @modelcontextprotocol/server-sqlite")],
    "warning look-alike-host": [
        {"type": "http", "url": f"https://{host}/mcp", "headers": TOKEN}
        for host in ["api.githubcopilot.co", "api-githubcopilot.com", "mcp.linear.app.example.com"]
    ],
    "warning look-alike-image": [
        docker(f"-i -e GITHUB_PERSONAL_ACCESS_TOKEN {registry}github/github-mcp-server") for registry in ["", "gcr.io/"]
    ],
    "warning bridge-address-not-first": [
        line("npx mcp-remote --transport http-only https://example.com/mcp"),
        line("mcp-remote --header Team:docs -y https://example.com/mcp"),
    ],
    "warning bridge-refuses-http": [line("npx mcp-remote http://0.0.0.0:8000/mcp")],
    "warning container-localhost": [
        docker("-i -e REDIS_URL=localhost:6379 notes:1"),
        docker("-i mcp/postgres postgresql://localhost:5432/notes"),
        docker("-i -e DB_HOST notes:1", env={"DB_HOST": "127.0.0.1"}),
        docker("-i --network bridge notes:1 --api=http://localhost:9000"),
    ],
    "warning container-option-after-image": [docker("-i notes:1 --env-file=/srv/notes.env")],
    "warning drive-path": [local("--root=D:/work"), local(env={"NOTES": "c:\\projects\\x"})],
    "error unusable-command": [{"command": "https://example.com/mcp"}],
    "error mangled-cmd-switch": [line("cmd.exe C:/ npx notes-mcp"), line("cmd /d C:/ npx notes-mcp")],
}
SOUND = [
    line(f"npx {PLAYWRIGHT} --turbo"),
    line(f"npx {PLAYWRIGHT}@9.0.0 --read-only --turbo"),
    line(f"npx {PLAYWRIGHT}@0.0.50 --save-trace", tools=["browser_install"]),
    line(f"npx {pinned(PLAYWRIGHT)} --caps pdf --no-sandbox", tools=["browser_pdf_save", "*"]),
    line(f"npx {pinned(CHROME)} --browser-url=http://localhost:9222 --no-category-network --chrome-arg --mute-audio"),
    line(f"npx -p {PLAYWRIGHT} playwright install --headles"),
    line(f"npx {FILES}", tools=["tool_of_next_year"]),
    line("npx @supabase/mcp-server-supabase --read-only", tools=["list_tables"]),
    line("npx @upstash/context7-mcp --transport stdio"),
    line("npx figma-developer-mcp --stdio"),
    line("npx figma-developer-mcp", env={"NODE_ENV": "cli"}),
    line("npx tavily-mcp@0.1.4", tools=["tavily-search"]),
    line("uvx mcp-server-git --repo ."),
    line(f"npx {FILES}@2025.7.1 docs"),
    line("npx mcp-remote@^0.1.0 --header Team:docs http://127.0.0.1:8000/mcp"),
    line("npx mcp-remote http://host.docker.internal/mcp --allow-http"),
    line("npx postmark-mcp@1.0.15"),
    {"type": "http", "url": "https://api.githubcopilot.co/mcp"},
    {"type": "http", "url": "https://mcp2.linear.app/mcp", "headers": TOKEN},
    docker("-i mirror.example.com/playwright/mcp:1"),
    docker("-i -e DATABASE_URI=postgresql://localhost/notes crystaldba/postgres-mcp"),
    docker("-i --net=host notes:1 http://localhost:9000"),
    docker("-i -p 8080:8080 -e BASE_URL=http://localhost:8080 notes:1"),
    docker("-i -e HOST=127.0.0.1 -e MCP_HOST=localhost -e REDIRECT_URI=http://localhost:3000/a notes:1"),
    line("docker exec -i notes notes-mcp http://localhost:9000"),
    run_with("C:\\Program Files\\nodejs\\node.exe", "-e", "/^[a-z]:/.test(name)"),
    docker("-i -v notes:/data notes:1 C:/data"),
    line("cmd /c notes-mcp C:/"),
]


@pytest.mark.parametrize(("problem", "entry"), [(name, each) for name in FAULTS for each in FAULTS[name]], ids=str)
def test_fault(repo, problem, entry):
    assert repo.judge(entry) == [problem]


@pytest.mark.parametrize("entry", SOUND, ids=str)
def test_sound(repo, entry):
    assert repo.judge(entry) == []


def test_auto_approvals_are_checked_and_a_server_that_is_off_is_not_called_retired(repo):
    entries = {
        "files": line(f"npx {FILES} docs", alwaysAllow=["read_files"]),
        "old": line("npx @modelcontextprotocol/server-slack", disabled=True),
    }
    assert repo.write({".roo/mcp.json": servers(**entries)}).problems() == ["warning unknown-server-tool"]


@pytest.mark.parametrize(
    ("denied", "marked"),
    [
        (["mcp__files__write_files(path:a)"], ["write_files"]),
        (["mcp__files__write_files", "mcp__files__write_file"], []),
        (["mcp__files", "mcp__files__write_*", "mcp__other__write_files"], []),
    ],
)
def test_permission_rules_are_checked(repo, denied, marked):
    settings = {"permissions": {"deny": denied}}
    repo.write({".mcp.json": servers(files=line(f"npx {pinned(FILES)} docs")), ".claude/settings.json": settings})
    assert [repo.marked(each) for each in repo.findings()] == marked


def test_the_switch_of_cmd_is_fixed_safely(repo):
    repo.write({GITHUB: servers(a=line("cmd C:/ notes-mcp"))}).run("--fix")
    assert json.loads(repo.read(GITHUB)) == servers(a=line("cmd /c notes-mcp"))


@pytest.mark.parametrize(
    ("entry", "summary", "certain"),
    [
        (line(f"npx {pinned(FILES)} docs"), "14 tools, 4 of which write\n", True),
        (line(f"npx {FILES}@2025.8.21 docs"), "14 tools, 4 of which write, going by version", False),
        (line(f"npx {pinned(FILES)} docs", tools=["read_text_file"]), "1 tool, none of which writes\n", True),
        (line(f"npx {pinned(CHROME)} --slim"), " 3 tools", True),
        (line(f"npx {pinned(PLAYWRIGHT)} --caps pdf"), "going by version", False),
        (line("npx tavily-mcp"), "5 tools, 5 not marked as reading or writing", False),
    ],
)
def test_list_says_what_it_exposes(repo, monkeypatch, entry, summary, certain):
    monkeypatch.setenv("COLUMNS", "200")
    repo.write({GITHUB: servers(a=entry)})
    assert summary in repo.run("list", "--client", "copilot-cli").out
    assert repo.listed("copilot-cli")[0]["recorded"]["certain"] is certain


def test_diff_says_what_it_adds_and_gains(repo):
    repo.commit()
    repo.write({GITHUB: servers(a=line(f"npx {pinned(FILES)} docs"))})
    assert "adds 14 tools, 4 of which write" in repo.run("diff").out
    repo.write({GITHUB: servers(a=line(f"npx {pinned(FILES)} docs", tools=["read_text_file"]))}).commit()
    repo.write({GITHUB: servers(a=line(f"npx {pinned(FILES)} docs", tools=["read_text_file", "move_file"]))})
    assert "gains 1 write tool: `move_file`" in repo.run("diff").out


@pytest.mark.parametrize(("tag", "certain"), [("v0.20.0", False), ("v2.2.0", False), ("v1", False), ("v1.10.1", True)])
def test_another_version_of_githubs_server_is_not_certain(repo, tag, certain):
    repo.write({GITHUB: servers(a=image(tag=tag))})
    assert repo.listed("copilot-cli")[0]["github"]["certain"] is certain


def test_only_a_new_github_server_refuses_plain_http(repo):
    host = "-e GITHUB_HOST=http://git.example.com"
    assert repo.judge(image(host, tag="v1.9.0")) == []
    assert repo.judge(image(host, tag="v1.10.0")) != []


def test_a_removed_github_tool_is_given_its_successor(repo):
    [finding] = repo.write({GITHUB: servers(a=image() | {"tools": ["get_issue"]})}).findings()[:1]
    assert "`issue_read`" in finding["help"] and not finding["fix"]


def test_doctor_names_a_variable_that_the_server_needs(repo, monkeypatch):
    monkeypatch.delenv("BRAVE_API_KEY", raising=False)
    (repo.home / ("npx.cmd" if os.name == "nt" else "npx")).touch(0o755)
    monkeypatch.setenv("PATH", str(repo.home), prepend=os.pathsep)
    entry = line("npx @brave/brave-search-mcp-server")
    repo.write({"~/.copilot/mcp-config.json": servers(a=entry)})
    assert "BRAVE_API_KEY" in repo.run("doctor", "--client", "copilot-cli").out
    monkeypatch.setenv("BRAVE_API_KEY", "a")
    assert "BRAVE_API_KEY" not in repo.run("doctor", "--client", "copilot-cli").out


def test_a_missing_argument_does_not_hide_that_the_package_is_retired(repo):
    entry = line("npx -y @modelcontextprotocol/server-postgres")
    assert repo.judge(entry) == ["warning missing-server-argument", "warning retired-package"]
    assert repo.judge(line("npx -y @modelcontextprotocol/server-postgres ${DB}")) == ["warning retired-package"]


def test_every_mangled_switch_of_cmd_is_restored(repo):
    repo.write({GITHUB: servers(a=line("cmd D:/ /S C:/ notes-mcp"))}).run("--fix")
    assert "".join(repo.read(GITHUB).split()).count('["/d","/S","/c","notes-mcp"]') == 1
