"""Servers that are a script of the project's own."""

import pytest

from tests.entries import line, shell
from tests.support import GITHUB, run_with

FAULTS = {
    "warning missing-script": [
        line("node ./src/a.js"),
        line("uv run --with mcp a.py"),
        line("uv --directory x run python -u a.py"),
        line("./tools/serve"),
        line("npx tsx@4.0.0 a.ts"),
    ],
}
SOUND = [
    line("python3 -m notes.server"),
    line("node node_modules/notes/cli.js"),
    line("uv run notes-mcp"),
]


@pytest.mark.parametrize(
    ("problem", "entry"), [(problem, entry) for problem, entries in FAULTS.items() for entry in entries], ids=ascii
)
def test_fault(repo, problem, entry):
    assert repo.judge(entry) == [problem]


@pytest.mark.parametrize("entry", SOUND, ids=ascii)
def test_sound(repo, entry):
    assert repo.judge(entry) == []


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


OLD_IMPORT = "from mcp.server.fastmcp import FastMCP\n"


def with_metadata(requirement, script=OLD_IMPORT):
    return {"s.py": f'# /// script\n# dependencies = [\n#   "{requirement}",\n# ]\n# ///\n{script}'}


@pytest.mark.parametrize(
    ("files", "options", "severity"),
    [
        (with_metadata("mcp>=2,<3"), [], "error"),
        (with_metadata("MCP[cli] ~= 2.1", "import mcp.server.fastmcp.prompts"), [], "error"),
        ({"requirements.txt": "httpx\r\nmcp==2.4.1  # ours\r\n"}, [], "error"),
        ({"pyproject.toml": '[project]\ndependencies = ["mcp>=2"]'}, [], "error"),
        ({}, ["--with", "mcp>=2"], "error"),
        (with_metadata("mcp[cli]"), [], "warning"),
        ({"pyproject.toml": '[project]\ndependencies = ["mcp[cli]>=1.2.0"]'}, [], "warning"),
        (with_metadata("mcp>=1.2,<2") | {"requirements.txt": "mcp>=2"}, [], None),
        ({"requirements.txt": "mcp", "uv.lock": '[[package]]\nname = "mcp"\nversion = "1.9.4"\n'}, [], None),
        ({"requirements.txt": "mcp\nfastmcp==2.3.0"}, [], None),
        (with_metadata("mcp>=2", f"try:\n    {OLD_IMPORT}except ImportError:\n    pass\n"), [], None),
        (with_metadata("mcp>=2", "from fastmcp import FastMCP  # not mcp.server.fastmcp"), [], None),
        ({}, [], None),
    ],
)
def test_a_module_that_the_sdk_no_longer_has(repo, files, options, severity):
    found = repo.write({"s.py": OLD_IMPORT} | files).judge(run_with("uv", "run", *options, "s.py"))
    assert found == [f"{severity} removed-module"] * bool(severity)
