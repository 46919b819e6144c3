"""Styled lines: coloured on a terminal, plain in a pipe, and never a command to a terminal or a CI runner."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from mcplint.phrases import printable

Piece = tuple[str, str]
"""Text and its style, in rich's terms."""

Line = Sequence[Piece]

SEVERITY_STYLES = {"error": "bold red", "warning": "bold yellow", "note": "bold cyan"}


def inert(text: str) -> str:
    """GitHub's runner obeys `##[` anywhere in a line."""
    return printable(text).replace("##[", "##\\[")


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def with_code(text: str, style: str = "") -> list[Piece]:
    """A sentence, with what it has in backticks set off."""
    parts = re.split(r"(`[^`]*`)", text) if "`" in text else [text]
    return [(part, f"{style} cyan".strip() if index % 2 else style) for index, part in enumerate(parts) if part]


def table(rows: Sequence[Sequence[Piece]], indent: str = "") -> Iterator[Line]:
    """Rows in aligned columns. A very long cell runs on rather than widening its column."""
    cells = [[(inert(text), style) for text, style in row] for row in rows]
    widths = [min(max(width(text) for text, _ in column), 48) for column in zip(*cells, strict=True)]
    for row in cells:
        *padded, last = [
            (text + " " * (max(room - width(text), 0) + 2), style)
            for (text, style), room in zip(row, widths, strict=True)
        ]
        yield [(indent, ""), *padded, (last[0].rstrip(), last[1])]


def write(lines: Iterable[Line], stream: TextIO) -> None:
    if os.environ.get("NO_COLOR") or not (stream.isatty() or os.environ.get("FORCE_COLOR")):
        stream.writelines(_no_command(inert("".join([text for text, _ in line]))).rstrip(" ") + "\n" for line in lines)
        return
    from rich.console import Console
    from rich.segment import Segment, Segments

    console = Console(file=stream, force_terminal=True, soft_wrap=True)
    styles = {"": console.get_style("none")}
    segments = []
    for line in lines:
        plain = "".join([text for text, _ in line])
        pieces = line if _no_command(inert(plain)) == plain else [(_no_command(inert(plain)), "")]
        segments += [
            Segment(text, styles.get(style) or styles.setdefault(style, console.get_style(style or "none")))
            for text, style in pieces
        ]
        segments.append(Segment.line())
    console.print(Segments(segments), end="")


def _no_command(line: str) -> str:
    """The runner also obeys `::` at the start of a line, however far it is indented."""
    return line.replace("::", "\\::", 1) if line.lstrip().startswith("::") else line
