"""Finds the credentials in a file: in its values, whatever their keys, and in the text that no value covers."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from mcplint.clients.reading import Config
from mcplint.model import KeyPath, Span, Word
from mcplint.secrets.names import sensitivity
from mcplint.secrets.strings import Hit, find_in_string
from mcplint.syntax import Document

# Their values are the names of variables.
_NAMING_KEYS = frozenset({"env_http_headers"})
_HEADER_FLAGS = ("--header", "--headers", "-H")


class Secret(NamedTuple):
    """Found in `word`, a value or part of one; or else at `span`, in a key, a comment or unparsed text."""

    value: str
    hit: Hit
    word: Word | None = None
    span: Span | None = None

    def place(self, document: Document) -> Span:
        if self.word:
            return document.word_span(self.word) or Span(*_extent(document, self.word.keys))
        assert self.span
        return self.span


def secrets_of(config: Config) -> list[Secret]:
    if config.secrets is None:
        config.secrets = find_secrets(config.document) if config.document else []
    return config.secrets


def find_secrets(document: Document) -> list[Secret]:
    found: list[Secret] = []
    in_keys = _walk(document.value, (), None, found)
    if in_keys or document.flaws or document.duplicates or document.syntax != "json":
        found += _in_other_text(document, found)
    return found


def _walk(value: Any, keys: KeyPath, name: str | None, found: list[Secret]) -> bool:
    """Collect into `found`. Returns whether a key seems to hold a credential too."""
    in_keys = False
    if isinstance(value, dict):
        for key, item in value.items():
            label = _label_beside(value) or key if key in ("value", "default") else key
            if isinstance(item, str):
                if len(item) > 1 and (hits := find_in_string(item, None if name in _NAMING_KEYS else label)):
                    found += _secrets(item, (*keys, key), hits)
            else:
                in_keys |= _walk(item, (*keys, key), label, found)
            if len(key) > 19 and find_in_string(key):
                in_keys = True
    elif isinstance(value, list):
        for index, item in enumerate(value):
            if not isinstance(item, str):
                in_keys |= _walk(item, (*keys, index), name if index == 0 else _label_before(value, index), found)
            elif len(item) > 3 and (
                hits := find_in_string(item, _label_before(value, index) or name if item[0] != "-" else None)
            ):
                found += _secrets(item, (*keys, index), hits)
    elif isinstance(value, str) or (type(value) is int and value > 9999 and name and sensitivity(name) == "password"):
        found += _secrets(str(value), keys, find_in_string(str(value), name))
    return in_keys


def _secrets(text: str, keys: KeyPath, hits: list[Hit]) -> Iterator[Secret]:
    return (Secret(text[hit.start : hit.end], hit, Word(text[hit.start : hit.end], keys, hit.start)) for hit in hits)


def _label_beside(pair: dict[str, Any]) -> str | None:
    """The name in `{"name": "API_KEY", "value": ...}`, or the id of an input that has a default."""
    label = pair.get("name") or pair.get("key") or pair.get("id")
    if pair.get("password") is True and not (isinstance(label, str) and sensitivity(label)):
        return "password"
    return label if isinstance(label, str) else None


def _label_before(arguments: list[Any], index: int) -> str | None:
    previous = arguments[index - 1] if index else None
    if not isinstance(previous, str) or "=" in previous:
        return None
    if previous.startswith("-"):
        return previous
    return previous if index > 1 and arguments[index - 2] in _HEADER_FLAGS and ":" not in previous else None


def _in_other_text(document: Document, known: list[Secret]) -> Iterator[Secret]:
    covered = sorted(_string_values(document))
    known_spans = {secret.place(document) for secret in known}
    for hit in find_in_string(document.text):
        index = bisect_right(covered, (hit.start, len(document.text)))
        inside_value = index and hit.start < covered[index - 1][1]
        value = document.text[hit.start : hit.end]
        if not inside_value and (hit.start, hit.end) not in known_spans and not re.match(r"[\[{]", value):
            yield Secret(value, hit, span=Span(hit.start, hit.end))


def _string_values(document: Document) -> Iterator[tuple[int, int]]:
    """Where the values are that `_walk` has judged already, knowing their keys."""
    pending = [(document.tree, document.value)]
    while pending:
        node, value = pending.pop()
        if isinstance(value, str):
            yield node.start, node.end
        elif node.children and isinstance(value, dict | list):
            members = value if isinstance(value, dict) else dict(enumerate(value))
            pending += ((child, members.get(key)) for key, child in node.children.items())


def _extent(document: Document, keys: KeyPath) -> tuple[int, int]:
    node = document.node(keys)
    return (node.start, node.end) if node else document.span(keys)
