"""Reads the options at the start of a command line."""

from collections.abc import Container

from mcplint.model import Word


def leading_options(words: list[Word], valued: Container[str]) -> tuple[dict[str, Word], int]:
    """The values of the options before the first operand, and that operand's index."""
    values, at = {}, 0
    while at < len(words) and words[at].text.startswith("-"):
        word = words[at]
        name, equals, _ = word.text.partition("=")
        at += 1
        if name == "--":
            break
        if equals:
            values[name] = word.part(len(name) + 1)
        elif name in valued and at < len(words):
            values[name] = words[at]
            at += 1
    return values, at


def skip_options(words: list[Word], valued: Container[str]) -> int:
    return leading_options(words, valued)[1]
