"""Annotations for GitHub Actions, the full report for its log, and the job summary."""

import os
from typing import TextIO

from mcplint.engine.presenter.findings import Presenter
from mcplint.model import Finding
from mcplint.report import markdown, text
from mcplint.report.layout import inert


def write(presenter: Presenter, stream: TextIO) -> None:
    """The worst come first and the report follows, since GitHub shows only ten annotations of each level."""
    stream.writelines(map(_annotation, markdown.worst_first(presenter)))
    text.write(presenter, stream)
    append_to("GITHUB_STEP_SUMMARY", markdown.render(presenter))


def append_to(variable: str, content: str) -> None:
    """Add to one of the files through which a step talks to the runner."""
    if path := os.environ.get(variable):
        with open(path, "a", encoding="utf-8") as file:
            file.write(content)


def _annotation(finding: Finding) -> str:
    level = "notice" if finding.severity == "note" else finding.severity
    lines = [f"{finding.message}.", finding.help]
    for place in finding.related:
        lines.append(f"See {place.path}:{place.line}: {place.message}.")
    return command(level, _properties(finding), lines)


def command(level: str, properties: dict[str, str | int], lines: list[str]) -> str:
    """The workflow command that makes an annotation."""
    listed = ",".join(f"{name}={_escaped_property(str(value))}" for name, value in properties.items())
    message = _escaped("\n".join(lines))
    return f"::{level} {listed}::{message}\n"


def _properties(finding: Finding) -> dict[str, str | int]:
    properties: dict[str, str | int] = {"file": finding.path, "line": finding.line, "endLine": finding.end_line}
    if finding.line == finding.end_line:
        properties["col"] = finding.column
        properties["endColumn"] = finding.end_column
    title = finding.rule
    if finding.server:
        title += f" ({finding.server[:80]})"
    properties["title"] = title
    return properties


def _escaped(value: str) -> str:
    return inert(value.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _escaped_property(value: str) -> str:
    return _escaped(value).replace(":", "%3A").replace(",", "%2C")
