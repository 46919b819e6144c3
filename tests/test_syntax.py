import json

import pytest
import tomli
from hypothesis import given
from hypothesis import strategies as st

from mcplint import syntax
from mcplint.model import Word
from mcplint.syntax.json_scanner import scan
from tests.support import GITHUB, LOCAL, USER, servers

ENTRY = '{"mcpServers": {"a": {"command": %s}}}'
TEXT = st.text(st.characters(exclude_categories=["Cs"]), max_size=8)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**6), 10**6) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
)


@pytest.mark.parametrize(
    ("text", "cause", "marked"),
    [
        (ENTRY % '"x" /* why */', "comment", "/* why */"),
        ("# team\n" + ENTRY % '"x"', "comment", "# team"),
        (ENTRY % '"x",', "trailing comma", ","),
        (ENTRY % '"x" "args": []', "comma is missing", '"'),
        (ENTRY % "'x'", "single quotes", "'x'"),
        (ENTRY % "\u201cx\u201d", "curly quotes", "\u201cx\u201d"),
        (ENTRY % '"x\u201d, "args": []', "curly quotes", "\u201d"),
        (ENTRY % r'"C:\new\Users"', "backslash", "\\U"),
        (ENTRY % r'"x", "cwd": "C:\\dir\"', "backslash", '\\"'),
        (ENTRY % '"x", args: []', "no quotes", "args"),
        (ENTRY % '"x", "disabled": True', "no JSON value", "True"),
        (ENTRY % '\u00a0"x"', "non-breaking", "\u00a0"),
        (ENTRY % '"x,\n"args": []', "never closed", '"'),
        (ENTRY % '"x", "_n": 1e999', "out of range", "1e999"),
        ((ENTRY % '"x"')[:-1], "never closed", "{"),
        (ENTRY % '"x"' + "}", "follows the end", "}"),
        ('{"mcpServers": {\n<<<<<<< HEAD\n=======\n>>>>>>> b\n}}', "merge conflict", "<<<<<<< HEAD"),
        ("```json\n" + ENTRY % '"x"' + "\n```", "code fence", "```"),
        ("\ufeff" + ENTRY % '"x"', "byte order mark", "{"),
    ],
)
def test_a_syntax_fault_names_its_cause_at_its_place(repo, text, cause, marked):
    [finding] = repo.write({GITHUB: text}).findings()
    assert (finding["rule"], finding["severity"], repo.marked(finding)) == ("invalid-syntax", "error", marked)
    assert cause in finding["message"] and "Copilot CLI drops the whole file" in finding["message"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-8-sig"])
def test_the_rest_of_a_file_in_the_wrong_encoding_is_still_checked(repo, encoding):
    repo.write({GITHUB: servers(a={**LOCAL, "args": [1]})}, encoding)
    assert repo.problems() == ["error invalid-server", "error invalid-syntax"]


def test_the_user_file_is_as_lenient_as_its_client(repo):
    repo.write({USER: '\ufeff// mine\n{"mcpServers": {"a": {"command": "x"} "b": {"command": "y",},}}'})
    assert repo.problems("--user") == []


LENIENT = """{"mcpServers": {"a": {"command": "x", "args": ['y', +1]}, "b": {"command": 'x'}, 'c': {"command": "x"}}}"""


def test_the_user_file_loses_only_the_value_that_is_in_single_quotes(repo):
    assert "skips this value" in repo.write({USER: LENIENT}).findings("--user")[0]["message"]
    assert [each["name"] for each in repo.listed("copilot-cli", "--user") if each["status"] == "loaded"] == ["a"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_columns_count_code_points(repo, newline):
    [finding] = repo.write({GITHUB: '{"mcpServers":' + newline + '{"😀é": {"command": "x", "cwd": 12}}}'}).findings()
    assert [finding[key] for key in ("line", "column", "end_line", "end_column")] == [2, 32, 2, 34]


def leaves(value, keys=()):
    yield keys, value
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*keys, key))


@given(VALUES, st.sampled_from([None, 2, "\t"]), st.booleans())
def test_the_scanner_agrees_with_the_standard_parser_and_places_every_value(value, indent, ascii_only):
    text = json.dumps(value, indent=indent, ensure_ascii=ascii_only)
    assert (scan(text).value, scan(text).flaws) == (value, [])
    document = syntax.parse(text.encode(), "json")
    for keys, item in leaves(value):
        node = document.node(keys)
        assert json.loads(text[node.start : node.end]) == item
        if isinstance(item, str) and len(item) > 2:
            start, end = document.word_span(Word(item[1:-1], keys, 1))
            assert json.loads(f'"{text[start:end]}"') == item[1:-1]


@given(st.text("{}[]\",:\\ \n/*'a1-.etu#\u201c<", max_size=25))
def test_the_scanner_finds_a_flaw_exactly_when_the_standard_parser_fails(text):
    try:
        json.loads(text)
    except ValueError:
        assert scan(text).flaws
    else:
        assert not scan(text).flaws


TOML = """\
# [not.a.table]
top = 1979-05-27 07:32:00Z
[mcp_servers."a.b"] # note
command = 'C:\\x'
args = [ "a,]", # why
  '''two
lines''', \"\"\"q\"\"\"\", [1, {x = 2}], ]
env.A = "é😀"
inline = { b = "}",
  c.d = true, }
[[many]]
n = 1
[[many]]
n = 2
[many.sub]
"k\\u0041" = 0x1F
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_every_toml_value_is_placed(newline):
    document = syntax.parse(TOML.replace("\n", newline).encode(), "toml")
    scalars = [(keys, item) for keys, item in leaves(document.value) if not isinstance(item, dict | list)]
    assert len(scalars) == 13
    for keys, item in scalars:
        node = document.node(keys)
        assert tomli.loads(f"v = {document.text[node.start : node.end]}")["v"] == item


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_yaml_is_read_as_version_1_2_with_anchors_and_places(newline):
    text = "---\né😀: &base {a: off, b: '1', c: 2}\nd:\n  <<: *base\n  c: true\n---\nbody: [\n".replace("\n", newline)
    document = syntax.parse(text.encode(), "front-matter")
    assert document.value["d"] == {"a": "off", "b": "1", "c": True}
    assert text[slice(*document.span(("d", "c")))] == "true"
