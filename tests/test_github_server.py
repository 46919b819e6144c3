"""The GitHub MCP Server: each way of writing an option, what goes wrong with it, and the tools that result."""

import subprocess
import sys

import pytest

from tests.support import GITHUB, LOCAL, run_with, servers

IMAGE = "ghcr.io/github/github-mcp-server"
OPEN = "error github-restriction-not-in-force"
FATAL = "error github-cannot-start"
UNKNOWN = "warning github-unknown-name"
MISMATCH = "warning github-tool-mismatch"
IGNORED = "warning github-ignored-setting"


def hosted(path="/", host="api.githubcopilot.com", **headers):
    named = {f"X-MCP-{name.replace('_', '-')}": value for name, value in headers.items()}
    return {"type": "http", "url": f"https://{host}/mcp{path}", "headers": named}


def binary(*arguments, **env):
    return run_with("github-mcp-server", *arguments, env={f"GITHUB_{name}": value for name, value in env.items()})


def stdio(*arguments, **env):
    return binary("stdio", *arguments, **env)


def image(before="", after="", tag="v1.10.1", **env):
    arguments = ["run", "-i", *before.split(), f"{IMAGE}:{tag}", *after.split()]
    return {**binary(**env), "command": "docker", "args": arguments}


def exposed(repo, entry):
    return repo.write({GITHUB: servers(github=entry)}).listed("copilot-cli")[0].get("github")


FAULTS = {
    OPEN: [
        *(hosted(**{name: "true"}) for name in ["Read_Only", "Redonly", "Lockdown_Mode"]),
        hosted(Toolset="repos"),
        hosted(Excluded_Tools="delete_file"),
        *map(hosted, ["/insiders/readonly", "/x/repos/insiders/readonly", "/read-only", "/ReadOnly", "//readonly"]),
        *map(hosted, ["/repos/readonly", "?readonly=true", "/x/repos/issues/readonly", "/readonly/x/repos"]),
        *(
            hosted(Exclude_Tools=name)
            for name in ["run_workflow", "delete_files", "Delete_File", "repos", "delete_*", "update_issue"]
        ),
        hosted(Exclude_Tools="delete_file push_files"),
        {**hosted(), "excludeTools": ["merge-pull-request"]},
        *(stdio(READ_ONLY=value) for value in ["yes", "on", "true "]),
        {**hosted(), "env": {"GITHUB_READ_ONLY": "1"}},
        {**hosted(), "args": ["--read-only"]},
        {**hosted(), "readOnly": True},
        {**stdio(), "headers": {"X-MCP-Readonly": "true"}},
        run_with("npx", "mcp-remote@1.0.0", hosted()["url"], "--header", "X-MCP-Read-Only: true"),
        stdio(READONLY="1"),
        stdio(LOCKDOWN="1"),
        stdio(MCP_READ_ONLY="1"),
        stdio(EXCLUDE_TOOLS='["delete_file"]'),
        stdio("read-only"),
        stdio("--", "--read-only"),
        stdio("--toolsets", "--read-only"),
        stdio("--exclude-tools", "delete_file", "push_files"),
        stdio('--exclude-tools="delete_file,push_files"'),
        image(READ_ONLY="1"),
        image(TOOLSETS="repos"),
        image("-e GITHUB_READONLY=1"),
        image("-e GITHUB_READ_ONLY=1", tag="v0.18.0"),
        image("-e GITHUB_EXCLUDE_TOOLS", tag="0.30", EXCLUDE_TOOLS="delete_file"),
    ],
    FATAL: [
        binary(),
        binary("--read-only"),
        binary("--read-only", "true", "stdio"),
        image(after="--toolsets repos"),
        image(after="./github-mcp-server stdio"),
        image(after="stdio -e GITHUB_READ_ONLY=1"),
        image(after="stdio --exclude-tools delete_file", tag="v0.30.0"),
        *map(
            stdio,
            ["--readonly", "-read-only", "--toolsets repos", "--dynamic-toolsets", "--read-only=yes", "--read-only="],
        ),
        *map(
            stdio,
            [
                "--toolsets",
                '--toolsets=repos"',
                "--tools=get_issue",
                "--tools=get_mee",
                "--tools=get_copilot_space",
                "--port=1",
            ],
        ),
        hosted(Tools="get_pull_request"),
        hosted(Tools="list_issue"),
        stdio(HOST="ghe.example.com"),
        stdio("--gh-host=http://ghe.example.com"),
        stdio(APP_ID="1", PERSONAL_ACCESS_TOKEN="${T}"),
        {**hosted(), "headers": {"Authorization": "token ${T}"}},
    ],
    UNKNOWN: [
        *(hosted(Toolsets=name) for name in ["Repos", "repos issues", "dynamic", "get_me"]),
        *map(hosted, ["/x/repos,issues", "/x/readonly"]),
        hosted(Tools="summon_octocat"),
        hosted(Exclude_Tools="summon_octocat"),
        hosted(Features="issue_granular"),
        stdio("--toolsets=copilot_spaces"),
        stdio("--features=csv_output, file_blame"),
        {**hosted(), "tools": ["get_issue"]},
    ],
    MISMATCH: [
        hosted(Readonly="1", Tools="run_workflow"),
        hosted(Tools="get_me", Exclude_Tools="get_me"),
        hosted(Tools="create_issue"),
        hosted(Exclude_Tools="create_issue"),
        hosted(Features="issues_granular", Exclude_Tools="issue_write"),
        {**hosted("/x/repos"), "tools": ["list_issues"]},
    ],
    IGNORED: [
        hosted("/x/repos", Toolsets="issues"),
        hosted("/readonly", Readonly="false"),
        hosted("/?features=csv_output", Features=""),
        hosted(Readonly="disabled"),
        hosted(Readonly="true", readonly="false"),
        hosted("/readonly", Read_Only="true"),
        hosted(Insider="true"),
        image("--read-only"),
        image("-e GITHUB_READ_ONLY=0", READ_ONLY="1"),
        image("-e GITHUB_TOKEN", TOKEN="${T}"),
        image("-e GITHUB_PERSONAL_ACCESS_TOKEN", TOKEN="${T}"),
        stdio(PAT="${T}"),
        stdio(DYNAMIC_TOOLSETS="1"),
        stdio("--read-only", "false"),
        stdio("--toolsets", "repos", "issues"),
        stdio("--read-only=false", READ_ONLY="1"),
        stdio("--exclude-tools=delete_file", EXCLUDE_TOOLS="push_files"),
        stdio("--brand-new-option"),
    ],
}
OPTIONS = [
    ("Toolsets", "toolsets", "default, actions"),
    ("Tools", "tools", "get_me,list_workflows"),
    ("Exclude_Tools", "exclude-tools", "delete_file,push_files"),
    ("Features", "features", "csv_output,skills"),
    ("Readonly", "read-only", "true"),
    ("Lockdown", "lockdown-mode", "true"),
    ("Insiders", "insiders", "true"),
]
SOUND = [
    *map(
        hosted,
        [
            "",
            "/readonly/",
            "/insiders",
            "/readonly/insiders",
            "/x/all",
            "/x/repos/readonly/insiders",
            "/x/${SET}",
            "/${MODE}",
        ],
    ),
    hosted(Toolsets="${SETS}", Readonly="${RO:-true}", Exclude_Tools="${A:-x,y},delete_file"),
    hosted(Toolsets="governance,copilot_spaces", Tools="web_search,ui_get"),
    hosted(Features="issues_granular", Tools="create_issue"),
    hosted("/readonly", Exclude_Tools="create_issue"),
    binary("--read_only", "stdio"),
    stdio(READ_ONLY="${RO}", MCP_TOOL_GET_ME_DESCRIPTION="Me", HOST="https://ghe.example.com"),
    stdio(PERSONAL_ACCESS_TOKEN="${T}", TOKEN="${T}"),
    stdio("--read-only", READ_ONLY="1"),
    image(),
    image("-e GITHUB_READ_ONLY"),
    image("--env-file .env", READ_ONLY="1"),
    image("--read-only", "stdio --read-only"),
    image("-e GITHUB_READ_ONLY=1", tag="0"),
    image(after="stdio --dynamic-toolsets --tools get_me", tag="v1.0.5"),
    image(after="./github-mcp-server stdio", tag="v0.4.0"),
    run_with("npx", "github-mcp-server@1.0.0", "--readonly"),
    hosted(host="example.com", Read_Only="true"),
]


@pytest.mark.parametrize(
    ("problem", "entry"), [(problem, entry) for problem, entries in FAULTS.items() for entry in entries], ids=ascii
)
def test_fault(repo, problem, entry):
    assert repo.judge(entry) == [problem]


@pytest.mark.parametrize("entry", SOUND, ids=ascii)
def test_sound(repo, entry):
    assert repo.judge(entry) == []


@pytest.mark.parametrize(("header", "flag", "value"), OPTIONS)
def test_every_spelling_of_an_option_is_quiet_and_means_the_same(repo, header, flag, value):
    variable = flag.upper().replace("-", "_")
    results = []
    for entry in (
        hosted(**{header: value}),
        stdio(f"--{flag}={value}"),
        stdio(**{variable: value}),
        image(f"-e GITHUB_{variable}", **{variable: value}),
    ):
        assert repo.judge(entry) == []
        result = exposed(repo, entry)
        results.append(
            (set(result["tools"]) - {"create_pull_request_with_copilot"}, result["read_only"], result["lockdown"])
        )
    default = exposed(repo, stdio())
    assert results.count(results[0]) == 4
    assert results[0] != (set(default["tools"]), False, False) or flag == "features"


@pytest.mark.parametrize(
    "entry",
    [
        hosted(),
        hosted(host="copilot-api.acme.ghe.com"),
        hosted(host="api.individual.githubcopilot.com"),
        run_with("podman", "run", "-i", f"{IMAGE}@sha256:0f"),
        run_with("C:\\bin\\github-mcp-server.exe", "stdio"),
        run_with("go", "run", "./cmd/github-mcp-server/main.go", "stdio"),
        run_with(
            "sh",
            "-c",
            f"GITHUB_PERSONAL_ACCESS_TOKEN=$(gh auth token) docker run -i -e GITHUB_PERSONAL_ACCESS_TOKEN {IMAGE}",
        ),
    ],
    ids=ascii,
)
def test_the_server_is_recognised(repo, entry):
    assert "get_me" in exposed(repo, entry)["tools"]


@pytest.mark.parametrize(
    ("entry", "read_only"),
    [
        *((hosted(Readonly=value), True) for value in ["true", " YES ", "disabled"]),
        *((hosted(Readonly=value), False) for value in ["", "False", "f", "no", "n", "0", "off"]),
        *((stdio(READ_ONLY=value), True) for value in ["1", "t", "T", "true", "True", "TRUE"]),
        *((stdio(READ_ONLY=value), False) for value in ["", "0", "F", "false", "yes", "${X}"]),
        (stdio("--read-only", "false"), True),
        (stdio("--read-only=false", READ_ONLY="1"), False),
        (hosted("/readonly", Readonly="false"), True),
        (hosted("/readonly/x/repos"), True),
        (hosted("/insiders/readonly"), False),
    ],
    ids=ascii,
)
def test_booleans(repo, entry, read_only):
    result = exposed(repo, entry)
    assert (result["read_only"], not result["write_tools"]) == (read_only, read_only)


@pytest.mark.parametrize(
    ("entry", "has", "lacks"),
    [
        (stdio("--tools=get_gist"), "get_gist", "get_me"),
        (stdio("--tools="), "get_me", "get_gist"),
        (stdio(TOOLSETS=""), "get_me", "get_gist"),
        (stdio("--toolsets=", "--tools=get_gist"), "get_gist", "get_me"),
        (stdio("--toolsets=gists", "--toolsets=context"), "get_me", "list_issues"),
        (stdio("--toolsets=gists", TOOLSETS="context"), "get_gist", "get_me"),
        (hosted("/x/gists", Tools="get_me"), "create_gist", "list_issues"),
        (hosted("/x/gists", Toolsets="context"), "get_gist", "get_me"),
        (hosted(Toolsets="all"), "get_copilot_space", "create_issue"),
        (hosted(Tools="run_workflow"), "actions_run_trigger", "run_workflow"),
        (hosted(Features="issues_granular"), "create_issue", "issue_write"),
        (hosted("/insiders"), "issue_dependency_write", "find_duplicate"),
        (hosted("/?features=file_blame"), "get_file_blame", "issue_dependency_read"),
        ({**hosted(), "tools": ["get_me", "list_issues"], "excludeTools": ["list_issues"]}, "get_me", "list_issues"),
    ],
    ids=ascii,
)
def test_effective_tools(repo, entry, has, lacks):
    tools = exposed(repo, entry)["tools"]
    assert has in tools and lacks not in tools


def test_list_says_it_in_a_line(repo):
    out = (
        repo.write({GITHUB: servers(a=stdio(), b=hosted("/x/gists/readonly", Lockdown="true"), c=binary())})
        .run("list")
        .out
    )
    assert "45 tools, 19 write" in out and "read-only, lockdown, 2 tools" in out and "does not start" in out
    assert "scopes can narrow" in out


def test_replacing_the_built_in_is_a_note_only_under_its_name(repo):
    found = repo.write({GITHUB: {"mcpServers": {"github-mcp-server": hosted(), "github": hosted()}}}).findings()
    assert [(each["rule"], each["server"]) for each in found] == [("github-replaces-built-in", "github-mcp-server")]


def test_a_clean_run_loads_neither_the_catalog_nor_a_heavy_library(repo):
    repo.write({".mcp.json": servers(notes=LOCAL)})
    script = "import sys; from mcplint.cli import main; main([]); print(*sys.modules)"
    loaded = set(
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    )
    assert "mcplint.engine" in loaded
    assert not loaded & {
        "mcplint.servers.github.catalog",
        "rich",
        "yaml",
        "tomli",
        "ada_url",
        "pygls",
        "dataclasses",
        "shutil",
    }
