"""The language server in headless Neovim, set up as the manual says."""

import json
import os
import re
import subprocess
import sysconfig

import pytest

from tests.support import GITHUB, LOCAL, PROJECT, servers

NEOVIM = os.environ.get("MCPLINT_NEOVIM")
pytestmark = pytest.mark.skipif(not NEOVIM, reason="MCPLINT_NEOVIM is not set: see CONTRIBUTING.md")

DRIVER = """
local answered = false
local show = vim.lsp.handlers["textDocument/publishDiagnostics"]
vim.lsp.handlers["textDocument/publishDiagnostics"] = function(...)
  show(...)
  answered = true
end

local function after(action)
  answered = false
  action()
  assert(vim.wait(30000, function() return answered end), "the server said nothing")
  local found = vim.tbl_map(function(each) return { each.code, each.lnum, each.col } end, vim.diagnostic.get(0))
  io.write(vim.json.encode(found), "\\n")
end

after(function() vim.cmd.edit(arg[1]) end)
for index = 2, #arg do
  after(function() vim.cmd(arg[index]) end)
end
"""


def diagnostics(repo, path, *commands):
    """Each one's rule, line and byte, on opening a file and after each command."""
    manual = (PROJECT / "docs" / "integrations.md").read_text(encoding="utf-8")
    repo.write({"~/init.lua": re.search(r"(?s)```lua\n(.*?)```", manual)[1], "~/driver.lua": DRIVER})
    command = [NEOVIM, "--headless", "-n", "-u", repo.home / "init.lua", "-l", repo.home / "driver.lua", path]
    environment = {"HOME": str(repo.home), "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    result = subprocess.run([*command, *commands], env=environment, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_an_edit_after_a_line_separator_leaves_no_error_behind(repo):
    repo.write({GITHUB: '{"mcpServers": {"a": {"description": "x\u2028y",\n"command": "x",\n"cwd": 1}}}\n'})
    assert diagnostics(repo, GITHUB, '3s/1/"b"/') == [[["invalid-server", 2, 7]], []]


def test_a_byte_order_mark_is_reported_until_the_file_is_saved_without_it(repo):
    repo.write({GITHUB: servers(a=LOCAL)}, "utf-8-sig")
    assert diagnostics(repo, GITHUB, "set nobomb | silent write") == [[["invalid-syntax", 0, 0]], []]


def test_a_harmless_byte_order_mark_moves_no_column(repo):
    text = '{"servers": {"a": {"command": "x", "args": 1}}}'
    repo.write({".vscode/mcp.json": text}, "utf-8-sig")
    assert diagnostics(repo, ".vscode/mcp.json") == [[["invalid-server", 0, text.index("1")]]]


def test_a_workspace_file_is_checked_and_a_quick_fix_applies(repo):
    repo.write({"a.code-workspace": {"settings": {"mcp": {"servers": {"a": {**LOCAL, "args": [1]}}}}}})
    fix = "call search('1') | lua vim.lsp.buf.code_action({ apply = true })"
    [[found], fixed] = diagnostics(repo, "a.code-workspace", fix)
    assert (found[0], fixed) == ("invalid-server", [])


def test_a_file_in_a_legacy_encoding(repo):
    repo.write({GITHUB: '{"mcpServers": {"a": {"command": "caf\xe9"}}}'}, "latin-1")
    [[found], saved_anew] = diagnostics(repo, GITHUB, "set fileencoding=utf-8 | silent write")
    assert (found[0], saved_anew) == ("invalid-syntax", [])


def test_a_stray_carriage_return_moves_neither_a_diagnostic_nor_its_fix(repo):
    repo.write({GITHUB: '{\r\r\n"mcpServers": {\r\r\n"a": {"command": "x", "args": [1]}\r\r\n}}\r\r\n'})
    fix = "call search('1') | lua vim.lsp.buf.code_action({ apply = true })"
    assert diagnostics(repo, GITHUB, fix) == [[["invalid-server", 2, 31]], []]
