"""Cursor."""

from mcplint.clients.description import JAVASCRIPT_JSON, Client, Failure, Format, Keys, Source
from mcplint.schemas.servers import ServersSchema
from mcplint.variables import Dialect

_FORMAT = Format(
    ServersSchema("cursor"),
    variables=Dialect(
        frozenset({"env"}),
        frozenset({"userHome", "workspaceFolder", "workspaceFolderBasename", "pathSeparator", "/"}),
        spelling="${env:%s}",
        unconfirmed=frozenset({"bare", "braced", "default"}),
    ),
    tolerates=JAVASCRIPT_JSON,
    unconfirmed=frozenset({"comment", "trailing-comma", "bom", "empty"}),
    bad_entry=lambda _: Failure.START,
    tolerated_fields=frozenset({"type", "env", "headers", "envFile", "auth"}),
)

CLIENT = Client(
    "cursor",
    "Cursor",
    checked_on="docs",
    sources=(Source(".cursor/mcp.json", _FORMAT), Source("~/.cursor/mcp.json", _FORMAT, "user")),
    detects_sse=True,
    keys=Keys(env_file="envFile"),
)
