"""Styled lines: coloured on a terminal, plain in a pipe, and never a command to a terminal or a CI runner."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

from mcplint.patterns import lazy
from mcplint.report.layout import Line, Piece, inert, wrapped

SEVERITY_STYLES = {"error": "bold red", "warning": "bold yellow", "note": "bold cyan"}

_CODE = lazy(r"(`[^`]*`)")
_FEWEST_COLUMNS = 30


def columns(stream: TextIO) -> int | None:
    """None for a file, and for a pipe unless `COLUMNS` is set."""
    if stream not in (sys.stdout, sys.stderr):
        return None
    given = os.environ.get("COLUMNS", "")[:9]
    found = int(given) if given.isdecimal() else 0
    if not found and stream.isatty():
        with suppress(OSError):
            found = os.get_terminal_size(stream.fileno()).columns or _columns_of_the_users_terminal()
    return max(found, _FEWEST_COLUMNS) if found else None


def _columns_of_the_users_terminal() -> int:
    """pre-commit gives a hook a terminal that has no size."""
    with open("/dev/tty", "rb") as terminal:
        return os.get_terminal_size(terminal.fileno()).columns


def with_code(text: str, style: str = "") -> list[Piece]:
    """A sentence, with what it has in backticks set off."""
    parts = _CODE.split(text) if "`" in text else [text]
    code_style = f"{style} cyan".strip()
    pieces = []
    for index, part in enumerate(parts):
        is_code = index % 2 == 1
        if part:
            pieces.append((part, code_style if is_code else style))
    return pieces


def write(lines: Iterable[Line], stream: TextIO) -> None:
    if room := columns(stream):
        lines = (part for line in lines for part in wrapped(line, room))
    if _wants_colour(stream):
        _write_in_colour(lines, stream)
    else:
        stream.writelines(_harmless(_unstyled(line)).rstrip(" ") + "\n" for line in lines)


def _wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return stream.isatty() or bool(os.environ.get("FORCE_COLOR"))


def _write_in_colour(lines: Iterable[Line], stream: TextIO) -> None:
    from rich.console import Console
    from rich.segment import Segment, Segments

    console = Console(file=stream, force_terminal=True, soft_wrap=True)
    styles = {"": console.get_style("none")}
    segments = []
    for line in lines:
        for text, style in _harmless_pieces(line):
            if not text:
                continue
            if style not in styles:
                styles[style] = console.get_style(style)
            segments.append(Segment(text, styles[style]))
        segments.append(Segment.line())
    console.print(Segments(segments), end="")


def _unstyled(line: Line) -> str:
    return "".join([text for text, _ in line])


def _harmless_pieces(line: Line) -> Line:
    """A command can span pieces, so a line that needs escaping is escaped whole, and loses its styles."""
    text = _unstyled(line)
    harmless = _harmless(text)
    if harmless == text:
        return line
    return [(harmless, "")]


def _harmless(line: str) -> str:
    """The runner also obeys `::` at the start of a line, however far it is indented."""
    line = inert(line)
    if line.lstrip().startswith("::"):
        return line.replace("::", "\\::", 1)
    return line
