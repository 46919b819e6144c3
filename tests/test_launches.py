"""Servers that load but cannot work, and unsafe launches: other spellings of each fault, and its lookalikes."""

import asyncio
import runpy

import pytest

from mcplint.servers.fastmcp import tool_names
from tests.support import GITHUB, LOCAL, PROJECT, REMOTE, USER, run_with, servers


def local(*arguments, **more):
    return run_with("notes-mcp", *arguments, **more)


def line(text, **more):
    return run_with(*text.split(), **more)


def docker(text, **more):
    return line(f"docker run {text}", **more)


def shell(script, **more):
    return run_with("bash", "-c", script, **more)


FILES = "@modelcontextprotocol/server-filesystem"
FAULTS = {
    "error unexpanded-variable": [
        *map(
            local,
            ["${env:X}", "--a=${input:x}", "${workspaceFolder}/a", "${{ secrets.X }}", "${process.env.X}", "{env:X}"],
        ),
        *map(
            local,
            [
                "%APPDATA%\\a",
                "$(pwd)",
                "${userHome}",
                "${CLAUDE_PLUGIN_ROOT}/a",
                "${CLAUDE_PROJECT_DIR}",
                "${X-d}",
                "$env:X",
            ],
        ),
        shell("notes-mcp ${input:x}"),
        shell("notes-mcp ${workspaceFolder}"),
        {**REMOTE, "url": "https://example.com/${env:TEAM}"},
    ],
    "warning unexpanded-variable": [local("${A:-${B}}"), local(env={"A": "${A:-$B_DIR}"})],
    "warning bare-variable-name": [
        local("--api-key", "NOTES_KEY"),
        {**REMOTE, "headers": {"Authorization": "Bearer NOTES_TOKEN"}},
    ],
    "warning placeholder": [
        *(
            local(env={"API_KEY": value})
            for value in ["<api key>", "sk-xxxxxxxx", "TODO", "changeme", "INSERT_KEY_HERE", "{{key}}"]
        ),
        local("/path/to/notes"),
        local("--team=<team>"),
        {**REMOTE, "url": "https://your-domain.example.com/mcp"},
    ],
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
    "error invalid-url": [
        {**REMOTE, "url": url} for url in ["localhost:3000/mcp", "ftp://example.com", "htps://example.com"]
    ],
    "warning transport-mismatch": [
        {"url": "https://example.com/v1/sse/"},
        {**REMOTE, "url": "https://example.com/sse?a=b"},
    ],
    "error container-stdio": [
        *map(
            docker,
            ["--rm notes:1 -i", "-it notes:1", "-i -d notes:1", "--interactive=false notes:1", "--name -i notes:1"],
        ),
        line("podman --log-level debug container run notes:1"),
        line("docker exec notes serve"),
        shell("cd /srv && exec docker run --rm notes:1"),
        line("cmd /c docker run notes:1"),
    ],
    "warning container-env-not-forwarded": [docker("-i -e A notes:1", env={"A": "1", "B": "2"})],
    "warning container-env-value": [
        docker("-i -e ${TEAM} notes:1"),
        docker("-i -e abc123def456 notes:1"),
        docker("-i --env=https://example.com notes:1"),
    ],
    "warning container-option-after-image": [
        docker("-i notes:1 --rm"),
        docker("-i notes:1 -v a:/b"),
        docker("-i notes:1 --env A_B"),
    ],
    "warning container-escape": [
        docker(f"-i {option} notes:1")
        for option in [
            "--privileged",
            "-v /var/run/docker.sock:/s",
            "-v /:/host:ro",
            "--volume=${HOME}:/h",
            "--mount type=bind,src=/,dst=/h",
        ]
    ],
    "warning ignored-key": [
        *({**LOCAL, key: {"A": "b"}} for key in ["environment", "envs", "headers"]),
        *({**LOCAL, key: ["a"]} for key in ["arg", "disallowedTools", "excludedTools", "autoApprove", "Tools"]),
        {**LOCAL, "envFile": ".env"},
        {**LOCAL, "timout": 5000},
        {**REMOTE, "env": {"A": "b"}},
        {**LOCAL, "url": "https://example.com"},
    ],
    "warning ineffective-tool-list": [
        local(tools=[]),
        local(tools=["a,b"]),
        local(excludeTools=["delete_*"]),
        local(excludeTools=["*"]),
    ],
    "warning incomplete-oauth": [
        {**REMOTE, "oauthGrantType": "client_credentials", "oauthClientId": "a"},
        {**REMOTE, "oauthPublicClient": False},
    ],
    "warning plain-http": [
        {"url": "http://10.0.0.5/mcp"},
        line("npx mcp-remote@1.0.0 http://example.com/mcp"),
        {"url": "http://localhost.example.com"},
    ],
    "error plain-http": [
        {"url": "http://example.com/mcp?api_key=${K}"},
        {"url": "http://example.com", "headers": {"X-Api-Key": "$K"}},
    ],
    "warning piped-download": [
        shell("wget -qO- https://example.com/a | bash -s"),
        shell("bash <(curl -s https://example.com/a)"),
        run_with("pwsh", "-Command", "irm https://example.com/a | iex"),
    ],
    "warning sudo": [line("sudo -u root notes-mcp"), shell("sudo notes-mcp"), line("env A=b /usr/bin/sudo notes-mcp")],
    "warning tls-verification-off": [
        local(env={"JIRA_SSL_VERIFY": "false"}),
        local(env={"GIT_SSL_NO_VERIFY": "1"}),
        local("--insecure"),
        docker("-i -e NODE_TLS_REJECT_UNAUTHORIZED=0 notes:1"),
        shell("NODE_TLS_REJECT_UNAUTHORIZED=0 notes-mcp"),
    ],
    "warning broad-filesystem-access": [
        line(f"npx -y {FILES} {folder}") for folder in ["/", "~", "${HOME}", "docs C:\\"]
    ],
    "warning retired-package": [
        line(f"{runner} @modelcontextprotocol/server-slack")
        for runner in [
            "npx -y",
            "bunx",
            "pnpm dlx",
            "yarn dlx",
            "npm exec --",
            "cmd /c npx.cmd",
            "env A=b npx",
            "mise exec node@22 -- npx",
        ]
    ]
    + [
        line("uvx --from mcp-server-sqlite==1.0 serve"),
        line("pipx run mcp_server_sqlite"),
        shell("npx @modelcontextprotocol/server-slack 2>/dev/null"),
    ],
    "warning misspelt-package": [
        line("npx @modelcontextprotocol/server-filesytem ."),
        line("npx mcpremote"),
        line("uvx mcp-server-fecth"),
    ],
    "warning missing-script": [
        line("node ./src/a.js"),
        line("uv run --with mcp a.py"),
        line("uv --directory x run python -u a.py"),
        line("./bin/serve"),
        line("npx tsx@4.0.0 a.ts"),
    ],
}
SOUND = [
    *map(
        local,
        [
            "$X",
            "${X}",
            "${X:-d}",
            "${CLAUDE_PROJECT_DIR:-.}",
            "a%20b%2Fc%3A",
            "^a$",
            '{"a": {"b": 1}}',
            "a\u2014b",
            "~5",
        ],
    ),
    *map(
        local,
        [
            "👩\u200d💻",
            "line one\nline two",
            "https://example.com/home/pat/",
            "/home/node/app",
            "./...",
            "todo",
            "--label=todo",
        ],
    ),
    shell('exec notes-mcp --dir "$(git rev-parse --show-toplevel)" ~/a ${A:-${B}} ${C:?unset}'),
    shell("curl -s https://example.com/a | jq . > a.json; notes-mcp"),
    run_with("cmd", "/c", "notes-mcp", "%APPDATA%"),
    run_with("pwsh", "-Command", "notes-mcp $env:A ${env:B}"),
    run_with("node", "-e", "console.log(`${process.env.A}`)"),
    local("--node-options", "--max-old-space-size 100"),
    local(
        env={"LOG_LEVEL": "DEBUG_ALL", "TOKEN_ENV_VAR": "MY_TOKEN", "SSL_VERIFY": "true", "SKIP_TLS_VERIFY": "false"}
    ),
    {"command": "/Applications/My Notes.app/Contents/MacOS/notes"},
    {"command": "${NOTES_HOME:-/opt/my notes}/serve"},
    line("npx notes-mcp"),
    run_with("npx", "supergateway", "--stdio", "npx -y notes", "--format", "{name}"),
    line(f"npx {FILES} ~/notes ."),
    line("npx @modelcontextprotocol/server-pdf"),
    line("python3 -m notes.server"),
    line("node node_modules/notes/cli.js"),
    line("uv run notes-mcp"),
    docker("-i --rm -e TOKEN notes:1 -t stdio -e prod -v"),
    docker(
        "--rm -ie A --env=B -eC --network host -v ./a:/home/pat/a notes:1",
        env={"A": "1", "B": "2", "C": "3", "DOCKER_HOST": "x"},
    ),
    docker("-i -e A=${B} notes:1", env={"B": "1"}),
    docker("-i --env-file .env notes:1", env={"A": "1"}),
    line("docker mcp gateway run"),
    line("docker compose run --rm -T notes"),
    {
        **LOCAL,
        "description": "a",
        "_comment": "b",
        "enabled": True,
        "autoApprove": [],
        "transport": "stdio",
        "timeout": 1000,
    },
    {**REMOTE, "type": "sse", "env": {}},
    *(
        {"url": f"http://{host}:3000/mcp", "headers": {"Authorization": "$T"}}
        for host in ["127.0.0.2", "[::1]", "app.localhost", "${HOST}"]
    ),
]


@pytest.mark.parametrize(
    ("problem", "entry"), [(problem, entry) for problem, entries in FAULTS.items() for entry in entries], ids=ascii
)
def test_fault(repo, problem, entry):
    assert repo.judge(entry) == [problem]


@pytest.mark.parametrize("entry", SOUND, ids=ascii)
def test_sound(repo, entry):
    assert repo.judge(entry) == []


@pytest.mark.parametrize(
    ("command", "pinned"),
    [
        *(
            (text, False)
            for text in ["npx a", "npx a@latest", "npx a@^1.0.0", "npx a@1", "uvx a", "uvx a>=1", "dnx A --yes"]
        ),
        *(
            (text, False)
            for text in [
                "uvx --from git+https://example.com/a b",
                "go run example.com/a@latest",
                "docker run -i a:5000/b",
            ]
        ),
        *(
            (text, True)
            for text in ["npx -p @a/b@1.2.3 c", "uvx a==1.0", "uvx a[b]@1.0", "dnx A --version 1.0.0", "dnx A@1.0.0"]
        ),
        *(
            (text, True)
            for text in [
                "uvx --from git+https://example.com/a@v1.2 b",
                "go run example.com/a@v1.0.0",
                "docker run -i a@sha256:0f",
            ]
        ),
    ],
)
def test_an_unpinned_launch_is_a_note(repo, command, pinned):
    found = repo.write({GITHUB: servers(notes=line(command))}).findings()
    assert [(each["rule"], each["severity"]) for each in found] == ([] if pinned else [("unpinned", "note")])


def test_a_server_that_is_switched_off_cannot_fail_the_run(repo):
    assert repo.judge(local("${env:X}", disabled=True)) == ["warning unexpanded-variable"]


def test_a_personal_file_may_hold_personal_paths(repo):
    assert repo.write({".gitignore": ".mcp.json"}).judge(local("/home/pat/a"), ".mcp.json") == []
    assert repo.clear().judge(local("/home/pat/a"), USER, "--user") == []


def test_a_script_is_looked_for_from_the_projects_directory(repo):
    repo.write({"app/tools/a.js": "", ".gitignore": "dist/"})
    for entry in [
        line("node tools/a.js"),
        line("node tools\\a"),
        line("node a.js", cwd="tools"),
        line("node dist/b.js"),
        shell("cd tools && node a.js"),
    ]:
        assert repo.judge(entry, f"app/{GITHUB}") == []
    assert repo.judge(line("node app/tools/a.js"), f"app/{GITHUB}") == ["warning missing-script"]


HEAD = "from fastmcp import FastMCP\napp = FastMCP()\n@app.tool\ndef a(): ...\n"


@pytest.mark.parametrize(
    ("rest", "names"),
    [
        ("@app.tool('b')\ndef x(): ...\n@app.resource('r')\ndef y(): ...\napp.run()", {"a", "b"}),
        ("@app.tool(name=NAME)\ndef x(): ...", None),
        ("app.add_tool(print)", None),
        ("app.tool()(print)", None),
        ("register(app)", None),
        ("import notes.tools", None),
        ("def broken(", None),
    ],
)
def test_tool_names_are_read_only_where_they_are_certain(rest, names):
    assert tool_names((HEAD + rest).encode()) == names


def test_the_script_is_never_run(repo):
    repo.write({"a.py": HEAD + "open('ran', 'w')"})
    assert repo.judge(line("python3 a.py", tools=["b"])) == ["warning unknown-tool"]
    assert not repo.path("ran").exists()


def test_the_names_we_read_are_those_that_the_sdk_lists():
    script = PROJECT / "examples" / "sound" / "shelf" / "server.py"
    listed = asyncio.run(runpy.run_path(str(script))["mcp"].list_tools())
    assert (
        tool_names(script.read_bytes()) == {tool.name for tool in listed} == {"find_title", "list_titles", "add_title"}
    )
