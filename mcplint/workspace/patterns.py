"""The settings' patterns for paths, which mean what they do in `.gitignore`."""

import re
from collections.abc import Callable
from functools import cache

from mcplint.model import McplintError
from mcplint.patterns import lazy

_WINDOWS_SEPARATOR = lazy(r"\\(?![\[\]!#])")  # Before one of these, a backslash is an escape.
# What YAML makes of that separator in double quotes, as in "tests\fixtures".
_TAKEN_FOR_ESCAPES = str.maketrans(dict(zip("\a\b\x1b\f\n\r\t\v", [f"/{each}" for each in "abefnrtv"], strict=True)))
_UNESCAPED_BRACKET = lazy(r"(?<!\\)[\[\]]")


def path_matches(patterns: tuple[str, ...], path: str) -> bool:
    """`path` starts from the repository's root."""
    return _matcher(patterns)(path)


@cache
def _matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    lines = [line for pattern in patterns for line in _lines_for(pattern)]
    try:
        return GitIgnoreSpec.from_lines(lines).match_file
    except (ValueError, re.error):
        raise McplintError("one of the settings' paths is no valid `.gitignore` pattern") from None


def _lines_for(pattern: str) -> list[str]:
    """People also write paths from `./`, with Windows' separator, or through a folder that is called `[id]`."""
    pattern = _WINDOWS_SEPARATOR.sub("/", pattern.translate(_TAKEN_FOR_ESCAPES))
    if pattern.startswith("./"):
        pattern = pattern[1:]
    if pattern.startswith("#"):
        pattern = f"\\{pattern}"
    literal = _UNESCAPED_BRACKET.sub(r"\\\g<0>", pattern)
    if literal == pattern:
        return [pattern]
    return [pattern, literal]
