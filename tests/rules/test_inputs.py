"""VS Code's prompted inputs."""

import pytest

from tests.support import VS_CODE, run_with

TEAM = {"id": "team", "type": "promptString", "description": "Team"}


def write(repo, declared, argument):
    return repo.write({VS_CODE: {"inputs": [declared], "servers": {"a": run_with("x", argument)}}})


@pytest.mark.parametrize(
    ("declared", "argument", "rules"),
    [
        (TEAM, "--team=${input:team}", []),
        (TEAM, "docs", ["unused-input"]),
        (TEAM, "${input:team}/${input:folder}", ["undeclared-input"]),
        ({**TEAM, "type": "pickString"}, "${input:team}", ["invalid-input"]),
        ({**TEAM, "type": "pickString", "options": ["docs"]}, "${input:team}", []),
    ],
)
def test_an_input_is_declared_whole_and_used(repo, declared, argument, rules):
    assert [each["rule"] for each in write(repo, declared, argument).findings()] == rules


def test_a_misspelt_id_is_fixed_only_on_request(repo):
    write(repo, TEAM, "${input:teams}").run("--fix")
    assert "${input:teams}" in repo.read(VS_CODE)
    repo.run("--fix", "--unsafe-fixes")
    assert "${input:team}" in repo.read(VS_CODE)
