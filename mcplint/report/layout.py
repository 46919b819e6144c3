"""Fits styled lines and tables to a terminal's width. In a pipe or a file there is none, and nothing is broken."""

from collections.abc import Iterator, Sequence

from mcplint.patterns import lazy
from mcplint.phrases import printable

Piece = tuple[str, str]
"""Text and its style, in rich's terms."""

Line = Sequence[Piece]

HANG: Piece = ("", "hang")
"""Where the rest of a line that is broken lines up. Without it, that is a little right of the line's start."""

WHOLE: Piece = ("", "whole")
"""Starts a line that is never broken."""

_WORD = lazy(r"[^ ]+| +")
_WIDEST_COLUMN = 48
_NARROWEST_REST = 30
_GAP = "  "


def inert(text: str) -> str:
    """GitHub's runner obeys `##[` anywhere in a line."""
    return printable(text).replace("##[", "##\\[")


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def line_width(line: Line) -> int:
    return sum(width(text) for text, _ in line)


def wrapped(line: Line, columns: int) -> Iterator[Line]:
    """Broken between words only, so that a path or an address can be copied whole."""
    line = [(inert(text), style) for text, style in line]
    if WHOLE in line or line_width(line) <= columns:
        yield line
        return
    indent = " " * _hanging_indent(line, columns)
    done: list[Piece] = []
    used = 0
    has_a_word = False
    for space, word in _words(line, room=columns - len(indent)):
        if has_a_word and used + line_width(space) + line_width(word) > columns:
            yield done
            done, used, space = [(indent, "")], len(indent), []
        done += space + word
        used += line_width(space) + line_width(word)
        has_a_word = used > len(indent) or HANG not in line
    yield done


def _hanging_indent(line: Line, columns: int) -> int:
    if HANG in line:
        indent = line_width(line[: line.index(HANG)])
    else:
        text = "".join(text for text, _ in line)
        indent = len(text) - len(text.lstrip(" ")) + len(_GAP)
    return min(indent, columns * 2 // 3)


def _words(line: Line, room: int) -> Iterator[tuple[list[Piece], list[Piece]]]:
    """Each with the spaces before it. What stands in backticks is one word, if there is room for it."""
    space: list[Piece] = []
    word: list[Piece] = []
    for text, style in line:
        is_code = text.startswith("`") and text.endswith("`") and width(text) < room
        for part in [text] if is_code else _WORD.findall(text):
            if part[0] != " ":
                word.append((part, style))
                continue
            if word:
                yield space, word
                space, word = [], []
            space.append((part, style))
    if word:
        yield space, word


def cropped(before: str, marked: str, after: str, room: int) -> tuple[str, str, str]:
    """A line of a file, cut down to what stands around a marked part."""
    if width(before + marked + after) <= room:
        return before, marked, after
    before = before.lstrip(" ")
    marked_part = _start_of(marked, room - len("……"))
    if marked_part != marked:
        return "…" if before else "", marked_part, ""
    spare = room - width(marked)
    before = _start_of(before[::-1], max(spare - width(after), spare * 2 // 3))[::-1]
    return before, marked, _start_of(after, spare - width(before))


def _start_of(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    text = text[: max(room, 0)]
    while text and width(text) >= room:
        text = text[:-1]
    return f"{text}…"


def table(rows: Sequence[Line], columns: int | None = None, indent: str = "") -> Iterator[Line]:
    """A very long cell runs on rather than widening its column. A last column without room goes below its row."""
    rows = [[(inert(text), style) for text, style in row] for row in rows]
    *widths, widest_last = (max(width(text) for text, _ in column) for column in zip(*rows, strict=True))
    widths = [min(each, _WIDEST_COLUMN) + len(_GAP) for each in widths]
    is_narrow = columns is not None and len(indent) + sum(widths) + min(widest_last, _NARROWEST_REST) > columns
    for *cells, last in rows:
        line = [(indent, "")]
        for (text, style), room in zip(cells, widths, strict=True):
            line.append((text + " " * max(room - width(text), len(_GAP)), style))
        if not is_narrow:
            yield [*line, HANG, last]
            continue
        yield line
        if last[0]:
            yield [(indent + _GAP * 2, ""), HANG, last]
