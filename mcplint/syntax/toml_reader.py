"""Reads TOML. `tomli` gives the values but no positions, so a scanner finds those in text known to be valid."""

import re

import tomli

from mcplint.model import Span
from mcplint.patterns import repeated
from mcplint.syntax.document import TOO_DEEP, Flaw, Node, Parsed, TooLargeError, check_size

_LONG_BASIC = '"{3}' + repeated(r'[^"\\]++|\\(?s:.)|"(?!"")') + '"{3,5}'
_BASIC = '"' + repeated(r'[^"\\]++|\\.') + '"'
_STRING = f"{_LONG_BASIC}|{_BASIC}|" + r"'{3}(?s:.*?)'{3,5}|'[^']*+'"
_FILLER = re.compile(repeated(r"[\s,]++|#[^\n]*+"))
_KEY = re.compile(rf"[ \t]*({_STRING}|[\w-]+)[ \t]*(\.?)")
_SCALAR = re.compile(rf"{_STRING}|[^\s,\]}}#]+(?: [0-9]{{2}}:[^\s,\]}}#]+)?")
_BAD_ESCAPE = "Unescaped '\\'", "Invalid hex value"


def read_toml(text: str) -> Parsed:
    try:
        value = tomli.loads(text)
    except RecursionError:
        raise TooLargeError(TOO_DEEP) from None
    except ValueError as error:
        return Parsed(None, lambda: Node(0, 0), [_flaw(text, error)], [], complete=False)
    check_size(value)
    return Parsed(value, _Scanner(text).document, [], [])


def _flaw(text: str, error: ValueError) -> Flaw:
    if not isinstance(error, tomli.TOMLDecodeError):
        return Flaw("huge-number", 0, 1)
    # tomli's own offset counts in text whose line ends it has shortened.
    line_start = sum(len(line) + 1 for line in text.split("\n", error.lineno)[: error.lineno - 1])
    at = line_start + error.colno - 1
    if text.startswith(("<<<<<<<", "=======", ">>>>>>>"), line_start):
        return Flaw("merge-marker", line_start, line_start + 7)
    if text.startswith("```", at):
        return Flaw("code-fence", at, at + 3)
    if text[at : at + 1] == "\u00a0":
        return Flaw("odd-space", at, at + 1)
    if text[at : at + 1] in ("\u201c", "\u201d", "\u2018", "\u2019"):
        return Flaw("curly-quotes", at, at + 1)
    if error.msg.startswith(_BAD_ESCAPE):
        backslash = text.rfind("\\", 0, at)
        return Flaw("bad-escape", backslash, backslash + 2)
    return Flaw("invalid", at, at + 1, detail=f"TOML: {error.msg[0].lower()}{error.msg[1:]}")


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.table_arrays: set[Node] = set()

    def take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        token = pattern.match(self.text, self.at)
        assert token, "tomli accepted this text"
        self.at = token.end()
        return token

    def peek(self) -> str:
        self.take(_FILLER)
        return self.text[self.at : self.at + 1]

    def document(self) -> Node:
        table = root = Node(0, 1)
        while char := self.peek():
            if char == "[":
                table = self.header(root)
            else:
                self.pair(table)
        return root

    def header(self, root: Node) -> Node:
        brackets = 2 if self.text.startswith("[[", self.at) else 1
        self.at += brackets
        table = self.dotted_key(root)
        self.at += brackets
        if brackets == 1:
            return table
        self.table_arrays.add(table)
        return table.adopt(len(table.children or ()), Node(table.start, table.end, table.key))

    def dotted_key(self, node: Node) -> Node:
        while True:
            token = self.take(_KEY)
            name = next(iter(tomli.loads(f"{token[1]}=0"))) if token[1][0] in "\"'" else token[1]
            if node in self.table_arrays and node.children:
                node = node.children[len(node.children) - 1]
            span = Span(*token.span(1))
            node = (node.children or {}).get(name) or node.adopt(name, Node(*span, span))
            if not token[2]:
                return node

    def pair(self, table: Node) -> None:
        node = self.dotted_key(table)
        self.at += 1
        self.value(node)

    def value(self, node: Node) -> None:
        opener = self.peek()
        node.start = self.at
        if opener in "[{":
            self.at += 1
            while self.peek() not in "]}":
                if opener == "{":
                    self.pair(node)
                else:
                    self.value(node.adopt(len(node.children or ()), Node(0, 0)))
            self.at += 1
        else:
            self.take(_SCALAR)
        node.end = self.at
