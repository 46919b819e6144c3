"""The language server."""

from mcplint.lsp.server import serve

__all__ = ["serve"]
