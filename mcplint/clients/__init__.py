"""One module for each client, describing its paths, syntax, schema, variables and layering."""

from mcplint.clients import (
    claude_code,
    claude_desktop,
    codex,
    copilot_agent,
    copilot_cli,
    cursor,
    gemini_cli,
    opencode,
    unmodelled,
    vscode,
)
from mcplint.clients.description import Client

_MODULES = (copilot_cli, copilot_agent, claude_code, claude_desktop, vscode, cursor, gemini_cli, codex, opencode)

CLIENTS: dict[str, Client] = {module.CLIENT.id: module.CLIENT for module in _MODULES}
"""The clients that can be named."""

ALL_CLIENTS = (*CLIENTS.values(), *unmodelled.CLIENTS)
