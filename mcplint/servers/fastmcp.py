"""Reads the tool names of a FastMCP script from its syntax tree. The script is never imported."""

import ast
import warnings
from functools import lru_cache

_SERVER_CLASSES = ("FastMCP", "MCPServer")
# Every other use of the server, such as `add_tool`, `mount` or handing it to a function, may add tools.
_HARMLESS = frozenset(
    {"run", "run_async", "run_stdio_async", "resource", "prompt", "custom_route", "completion", "settings", "name"}
)
_LARGEST_SCRIPT = 1024 * 1024


@lru_cache(maxsize=64)
def tool_names(source: bytes) -> frozenset[str] | None:
    """None where the script is no FastMCP server, or where only running it could tell."""
    if len(source) > _LARGEST_SCRIPT:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    server = _sole_server(nodes)
    if server is None or any(_may_register_by_import(node) for node in nodes):
        return None
    names, explained = set(), set()
    for node in nodes:
        if isinstance(node, ast.Attribute) and node.attr in _HARMLESS:
            explained.add(node.value)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            for decorator in node.decorator_list:
                target = decorator.func if isinstance(decorator, ast.Call) else decorator
                if isinstance(target, ast.Attribute) and target.attr == "tool" and _is_name(target.value, server):
                    if (name := _declared_name(decorator, node.name)) is None:
                        return None
                    names.add(name)
                    explained.add(target.value)
    uses = (node for node in nodes if _is_name(node, server) and isinstance(node.ctx, ast.Load))  # type: ignore[attr-defined]
    return frozenset(names) if names and explained.issuperset(uses) else None


def _sole_server(nodes: list[ast.AST]) -> str | None:
    found = []
    for node in nodes:
        if isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(call := node.value, ast.Call):
            called = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            if called in _SERVER_CLASSES:
                target = node.targets[0] if isinstance(node, ast.Assign) else node.target
                given_tools = any(keyword.arg in (None, "tools", "providers") for keyword in call.keywords)
                found.append(target.id if isinstance(target, ast.Name) and not given_tools else None)
    return found[0] if len(found) == 1 else None


def _may_register_by_import(node: ast.AST) -> bool:
    """A module of tools imports the server in turn, and adds to it as it loads."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        modules = [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]
        return any(
            part in ("*", "tools", "importlib") or part.endswith("_tools")
            for name in modules
            for part in name.split(".")
        )
    return False


def _is_name(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def _declared_name(decorator: ast.expr, function: str) -> str | None:
    if not isinstance(decorator, ast.Call):
        return function
    given = [*decorator.args[:1], *(keyword.value for keyword in decorator.keywords if keyword.arg in ("name", None))]
    if not given:
        return function
    return str(given[0].value or function) if isinstance(given[0], ast.Constant) else None
