"""Keeps credentials out of everything that mcplint prints."""

import re
from collections.abc import Iterable

from mcplint.model import Edit, Span
from mcplint.secrets.documents import Secret
from mcplint.secrets.strings import find_in_string
from mcplint.syntax import Document
from mcplint.syntax.edits import apply

_PIECE = 10
_SHORTEST = 4
_KEYS_AND_PUNCTUATION = (
    r"""(?P<key>"[\w$.@/ -]{1,60}"\s*:|^[ \t-]*[\w.-]{1,60}\s*[:=](?=\s|$))"""
    r"""|^[ \t]*(?P<comment>//|#)|[^\s"'\u2018-\u201e{}\[\],:\\]"""
)


class Masker:
    """Knows a run's secrets by their pieces, so that it is as quick for many as for one, and catches a cut one."""

    def __init__(self, secrets: Iterable[Secret]) -> None:
        self._pieces: set[str] = set()
        for secret in secrets:
            value = _folded(secret.value)
            if secret.hit.grade == "credential" and len(value) >= _SHORTEST:
                self._pieces.update(value[at : at + _PIECE] for at in range(0, len(value) - _PIECE, _PIECE))
                self._pieces.add(value[-_PIECE:])
        self._widths = {len(piece) for piece in self._pieces}

    def prose(self, text: str) -> str:
        """A message, with every known secret in it starred."""
        if not self._pieces:
            return text
        return _starred(text, self._occurrences(text))

    def value(self, text: str, name: str | None = None) -> str:
        """Text from a config, which may also show by its form that it is a secret."""
        hits = [Span(hit.start, hit.end) for hit in find_in_string(text, name)]
        return _starred(text, hits + self._occurrences(text))

    def _occurrences(self, text: str) -> list[Span]:
        pieces, text = self._pieces, _folded(text) if self._pieces else text
        return [
            Span(at, at + width)
            for width in self._widths
            for at in range(len(text) - width + 1)
            if text[at : at + width] in pieces
        ]


def without_secrets(document: Document, secrets: Iterable[Secret]) -> str:
    """The document's text with its own secrets starred in place, so that no position moves."""
    return _starred(document.text, [secret.place(document) for secret in secrets])


def without_values(line: str) -> str:
    """A line of a file that does not parse, where nothing but the keys can be known to be harmless."""
    if re.match(r"[<=>|]{7}(?: HEAD)?$", line):
        return line
    return re.sub(_KEYS_AND_PUNCTUATION, lambda match: match[0] if match.lastgroup else "*", line)


def _folded(text: str) -> str:
    """In lower case, unless that would move its characters."""
    return lower if len(lower := text.lower()) == len(text) else text


def _starred(text: str, spans: list[Span]) -> str:
    edits, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            start = max(start, done)
            edits.append(Edit(start, end, re.sub(r"[^\r\n]", "*", text[start:end])))
            done = end
    return apply(text, edits) if edits else text
