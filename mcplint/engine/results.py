"""A run's result: located, masked findings, and what a format needs to show them."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from mcplint.clients.reading import Config
from mcplint.engine.discovery import Job
from mcplint.engine.display import PathNames, masker_for, presentable
from mcplint.engine.ignores import settings_path
from mcplint.engine.verdicts import Verdict
from mcplint.model import Edit, Finding, Location, Severity, Span, Word
from mcplint.project import Project
from mcplint.rules.base import Place
from mcplint.secrets.documents import secrets_of
from mcplint.secrets.masking import Masker, without_secrets, without_values
from mcplint.syntax.document import ENCODING_FLAWS, Document

_CONTEXT = 60
_LONGEST_LINE = 140
_MARGIN = 16


class CheckedFile(NamedTuple):
    path: str
    servers: int


class Excerpt(NamedTuple):
    before: str
    marked: str
    after: str


class Origin(NamedTuple):
    """What the jobs built on the engine need to know of a finding. Its edits are not masked: never print them."""

    project: Project
    config: Config
    edits: list[Edit] | None
    reencode: bool

    @property
    def settings_path(self) -> str:
        return settings_path(self.project, self.config.path)


class Report:
    def __init__(self, jobs: Sequence[Job]) -> None:
        self.jobs = jobs
        self.names = PathNames(jobs)
        self.findings: list[Finding] = []
        self.origins: dict[Finding, Origin] = {}
        self.counts: Counter[Severity] = Counter()
        """Notes are counted even when they are not among the findings."""
        self.ignored = 0
        self.already_there = 0
        self.fixed = 0
        self.masker = Masker(())
        self._shown: dict[str, tuple[Project, Config]] = {}
        self._masked_texts: dict[str, tuple[str, bool]] = {}

    @cached_property
    def files(self) -> list[CheckedFile]:
        found = []
        for job in self.jobs:
            for path in job.files:
                readings = job.project.readings(path)
                if path in job.project.named_files or any(reading.has_mcp_part for reading in readings):
                    servers = {server.keys for reading in readings for server in reading.servers}
                    found.append(CheckedFile(self.names.in_data(path), len(servers)))
        return sorted(found)

    def fails(self, strict: bool) -> bool:
        return bool(self.counts["error"] or (strict and self.counts["warning"]))

    def add(self, verdicts: list[Verdict], with_notes: bool) -> None:
        self.counts.update(verdict.severity for verdict in verdicts)
        shown = [verdict for verdict in verdicts if with_notes or verdict.severity != "note"]
        if shown:
            self.masker = masker_for(config for job in self.jobs for config in job.project.configs.values())
            self.findings = sorted(
                map(self._finding, shown), key=lambda each: (each.path, each.line, each.column, each.rule, each.message)
            )

    def path_in_text(self, path: str) -> str:
        return self.names.in_text(self._shown[path][1].path)

    def absolute_path(self, path: str) -> str:
        return self._shown[path][1].path

    def document(self, path: str) -> Document | None:
        """A finding's file, not masked: for working out positions."""
        return self._shown[path][1].document

    def resolved_path(self, path: str) -> str:
        """A finding's path with symlinks inside the repository followed."""
        project, config = self._shown[path]
        workspace = project.workspace
        real, root = workspace.real_path(config.path), workspace.real_path(workspace.root)
        return (
            self.names.in_data(workspace.root + real[len(root) :])
            if real.startswith(f"{root}/") and config.document
            else path
        )

    def excerpt(self, place: Finding | Location) -> Excerpt | None:
        """The first line of a place, masked, and cut down to its surroundings if it is long."""
        project, config = self._shown[place.path]
        document = config.document
        if not document or not document.text:
            return None
        if place.path not in self._masked_texts:
            masked = without_secrets(document, secrets_of(config))
            self._masked_texts[place.path] = masked, _does_not_parse(project, config)
        (text, broken), starts = self._masked_texts[place.path], document.line_starts
        line_start = starts[place.line - 1]
        line_end = starts[place.line] if place.line < len(starts) else len(text)
        start = line_start + place.column - 1
        end = min(
            line_start + place.end_column - 1 if place.end_line == place.line else line_end, start + _LONGEST_LINE
        )
        left, right = line_start, line_end
        if line_end - line_start > _LONGEST_LINE:
            left, right = max(line_start, start - _CONTEXT), min(line_end, end + _CONTEXT)
        # A margin lets the masker recognise a secret that the cut runs through.
        outer = max(line_start, left - _MARGIN)
        window = self.masker.prose(text[outer : min(line_end, right + _MARGIN)])
        if broken:
            window = without_values(window)
        before, marked, after = (
            window[left - outer : start - outer],
            window[start - outer : end - outer],
            window[end - outer : right - outer],
        )
        return Excerpt(
            "…" * (left > line_start) + before, marked.rstrip("\r\n"), after.rstrip("\r\n") + "…" * (right < line_end)
        )

    def _finding(self, verdict: Verdict) -> Finding:
        fault, config, project = verdict.fault, verdict.config, verdict.project
        related = tuple(
            Location(*self._locate(project, each.reading.config, each.at, True), each.note) for each in fault.related
        )
        message = verdict.message.replace("%s", f"`{related[0].path}`") if related else verdict.message
        edits = (
            fault.fix.change(config.document) if fault.fix and config.document and verdict.severity != "note" else None
        )
        safe = bool(fault.fix and fault.fix.safe)
        finding = Finding(
            verdict.rule.id,
            verdict.severity,
            presentable(message, self.masker),
            presentable(verdict.help, self.masker),
            *self._locate(project, config, fault.at, fault.on_key),
            server=verdict.server and self.masker.value(verdict.server),
            key=verdict.key and self.masker.prose(verdict.key),
            clients=verdict.clients,
            related=related,
            fixable=edits is not None and safe,
            fix=None if edits is None else "safe" if safe else "unsafe",
        )
        self.origins[finding] = Origin(project, config, edits, bool(fault.fix and fault.fix.reencode))
        return finding

    def _locate(self, project: Project, config: Config, at: Place, on_key: bool) -> tuple[str, int, int, int, int]:
        path, document = self.names.in_data(config.path), config.document
        self._shown[path] = project, config
        if not document:
            return path, 1, 1, 1, 1
        if isinstance(at, Span):
            span = at
        elif isinstance(at, Word):
            part = document.word_span(at) if at.offset is not None and at.text and not on_key else None
            span = part or document.span(at.keys, on_key)
        else:
            span = document.span(at, on_key)
        return path, *document.position(span.start), *document.position(span.end)


def _does_not_parse(project: Project, config: Config) -> bool:
    harmless = (reading.format.tolerates | reading.format.unconfirmed for reading in project.readings(config.path))
    kinds = {flaw.kind for flaw in config.document.flaws} - ENCODING_FLAWS if config.document else set()
    return any(kinds - each for each in harmless)
