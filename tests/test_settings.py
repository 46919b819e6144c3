"""Reading `.mcplint.yaml`."""

import subprocess
import sys

import pytest

from tests.samples import FAULTY, INVALID
from tests.support import GITHUB, PROJECT, SETTINGS, run_with, servers


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("", [INVALID, INVALID, "warning sudo"]),
        ("rules: {invalid-server: off, sudo: error}", ["error sudo"]),
        ("exclude: [.github]", []),
        ("exclude: ['**/mcp.*']", []),
        ("exclude: ['/mcp.json', 'github']", [INVALID, INVALID, "warning sudo"]),
        ("ignore: [{rule: invalid-server}]", ["warning sudo"]),
        ("ignore: [{rule: invalid-server, key: env}, {rule: sudo, path: '*.json'}]", []),
        (
            "ignore: [{rule: invalid-server, path: .github/mcp.json, server: a, key: env.A, reason: old}]",
            [INVALID, "warning sudo"],
        ),
        ("ignore: [{rule: invalid-server, server: b}]", [INVALID, INVALID, "warning sudo", "warning unused-ignore"]),
        ("\ufeffversion: 1\r\nclients:\r\nrules:\r\n  sudo: note # fine\r\n", [INVALID, INVALID]),
    ],
)
def test_settings(repo, text, left):
    assert repo.write({GITHUB: FAULTY, SETTINGS: text}).problems() == left


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("clients: [claude]", ":1:11: `clients[0]` cannot be `claude`"),
        ("\nexlude: []", ":2:1: `exlude` is not a known key. Did you mean `exclude`?"),
        ("rules:\n  sudoo: off", ":2:3: There is no rule `sudoo`. Did you mean `sudo`?"),
        ("rules:\n  sudo: loud", ":2:9: `rules.sudo` cannot be `loud`"),
        ("ignore:\n  - rule: sudo\n    line: 3", ":3:5: `ignore[0].line` is not a known key"),
        ("rules: {}\nrules: {}", ":2:1: `rules` is given twice"),
        ("rules: [", "not valid YAML"),
        ("- a", "must be an object"),
        ("version: 2", "`version` cannot be"),
    ],
)
def test_bad_settings_are_located(repo, text, says):
    result = repo.write({SETTINGS: text}).run()
    assert (result.code, result.out) == (2, "") and says in result.err


def test_settings_load_without_libyaml(repo):
    repo.write({GITHUB: FAULTY, SETTINGS: "rules: {invalid-server: off}\nignore:\n  - rule: sudo\n"})
    script = "import sys; sys.modules['yaml._yaml'] = None; import yaml, mcplint\n"
    script += "print(yaml.__with_libyaml__, mcplint.lint())"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False []\n"


def test_the_first_releases_settings_give_its_verdicts(repo):
    old = {"b": run_with("sudo", "notes-mcp", startupTimeout=5, env={"PORT": 1}), "c": run_with("npx", "notes")}
    new = {"d": {"url": "https://example.org/mcp"}, "e": run_with("npx", "@example/wiki")}
    repo.write({SETTINGS: (PROJECT / "tests/cases/settings-0.1.0.yaml").read_bytes(), "old/.mcp.json": "{"})
    repo.write({"app/.mcp.json": servers(**old), "lab/.mcp.json": servers(a={"url": "http://lab.example.com/mcp"})})
    assert "no problems, 1 note, 4 ignored" in repo.run().out
    assert repo.write({".mcp.json": servers(**new)}).problems() == ["error not-allowed", "warning unpinned"]


def test_a_windows_path_in_double_quotes_means_what_was_typed(repo):
    repo.write({"tests/fixtures/.mcp.json": "{", SETTINGS: r'exclude: ["tests\fixtures"]'})
    assert repo.checked() == []
