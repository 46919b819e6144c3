"""What the commands share."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from mcplint.cli.arguments import Arguments
from mcplint.configs import locations
from mcplint.model import McplintError
from mcplint.report.layout import WHOLE, Line
from mcplint.settings import FILE_NAME, Options
from mcplint.workspace import paths

_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def project_options(arguments: Arguments) -> Options:
    return Options(clients=tuple(arguments.client), user=arguments.user, config=arguments.config)


def refuse_to_overwrite_an_input(arguments: Arguments, found: Iterable[str] = ()) -> None:
    """`--fix --output FILE` reads as if the fixed config went there."""
    if not arguments.output or not os.path.isfile(arguments.output):
        return
    named = filter(None, [*arguments.paths, arguments.config, arguments.policy, *found])
    is_named = any(os.path.isfile(each) and os.path.samefile(each, arguments.output) for each in named)
    spellings = paths.absolute(arguments.output), paths.absolute(os.path.realpath(arguments.output))
    if is_named or any(map(_is_a_config, spellings)):
        raise McplintError(f"--output would replace {arguments.output} with the report. Name another file")


def _is_a_config(path: str) -> bool:
    if path.endswith((f"/{FILE_NAME}", *(f"/{name}" for name in locations.PLUGIN_FILES))):
        return True
    return path in locations.home_readers() or bool(locations.readers_by_path(path, paths.parent(path)))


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
