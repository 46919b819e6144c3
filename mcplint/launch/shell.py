"""Splits a shell script into its simple commands. `shlex` keeps no positions, and is quadratic in a long word."""

import re

from mcplint.model import Word
from mcplint.patterns import repeated

_SEPARATORS = frozenset({"&&", "||", ";", "|", "&", "\n"})
_WORD = repeated(r"""\$\([^()]*+\)|"[^"]*+"|'[^']*+'|\\.|[^\s;&|<>"'$\\]++|[$\\]""")
_TOKEN = rf"(?P<redirect>\d?[<>]+&?[ \t]*[^\s;&|]*)|&&|\|\||[;|&\n]|(?=\S){_WORD}"


def split_words(script: Word, backslash_escapes: bool = False) -> list[Word]:
    words = []
    for token in re.finditer(_TOKEN, script.text):
        if token[0] and not token["redirect"]:
            text = re.sub(r""""([^"]*)"|'([^']*)'""", r"\1\2", token[0])
            text = text.replace("\\ ", " ") if backslash_escapes else text
            start = (script.offset or 0) + token.start() + (token[0][0] in "\"'")
            words.append(Word(text, script.keys, start))
    return words


def commands(script: list[Word], split: bool, backslash_escapes: bool) -> list[list[Word]]:
    """The commands in order, ending with the one that is the server: the head of the last pipeline."""
    found: list[list[Word]] = [[]]
    piped = False
    for word in split_words(script[0], backslash_escapes) if split else script:
        if word.text in _SEPARATORS:
            piped = word.text in ("|", "||")
            if found[-1]:
                found.append([])
        elif not piped:
            found[-1].append(word)
    return [command for command in found if command] or [[]]
