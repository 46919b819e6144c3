"""What the commands share."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from mcplint.cli.arguments import Arguments
from mcplint.report.layout import WHOLE, Line
from mcplint.settings import Options

_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def project_options(arguments: Arguments) -> Options:
    return Options(clients=tuple(arguments.client), user=arguments.user, config=arguments.config)


@contextmanager
def output(path: str | None) -> Iterator[TextIO]:
    if path is None:
        yield sys.stdout
    else:
        with open(path, "w", encoding="utf-8", errors="backslashreplace") as file:
            yield file


def diff_lines(lines: Iterable[str]) -> Iterator[Line]:
    for line in lines:
        style = _DIFF_STYLES.get(line[:1], "")
        yield [WHOLE, (line.replace("\t", "    "), style)]
