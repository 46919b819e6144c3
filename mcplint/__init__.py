"""Says what each MCP client will really load, start and expose, and keeps credentials out of git."""

import os
from collections.abc import Iterable

from mcplint.model import Finding, Location, McplintError, Severity

__version__ = "0.1.0"
__all__ = ["Finding", "Location", "McplintError", "Severity", "__version__", "lint"]


def lint(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] = (),
    *,
    clients: Iterable[str] = (),
    user: bool = False,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    config: str | os.PathLike[str] | None = None,
) -> list[Finding]:
    """Lint files and folders, the working directory by default. Gives the findings of `--format json`, notes included.

    Raises McplintError for a missing path, an unknown client or rule, or bad settings.
    """
    from mcplint.engine import check
    from mcplint.settings import Options

    def many(values: Iterable[str]) -> tuple[str, ...]:
        return (values,) if isinstance(values, str) else tuple(values)

    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    options = Options(
        clients=many(clients),
        user=user,
        select=frozenset(many(select)),
        ignore=frozenset(many(ignore)),
        config=None if config is None else os.fspath(config),
    )
    return check([os.fspath(path) for path in given], options).findings
