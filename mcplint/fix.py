"""Applies fixes in memory until nothing changes, then writes or shows the result."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mcplint import syntax
from mcplint.engine import Report, Session, check
from mcplint.engine.results import Origin
from mcplint.model import Edit, McplintError
from mcplint.secrets.documents import find_secrets
from mcplint.secrets.masking import Masker, without_secrets
from mcplint.syntax import Document
from mcplint.syntax.edits import apply
from mcplint.workspace import paths
from mcplint.workspace.disk import write_atomically

_MOST_PASSES = 20


class Rewrite(NamedTuple):
    """A file's new content. `before` is None for a new file."""

    path: str
    shown_as: str
    before: bytes | None
    after: bytes
    syntax: syntax.Syntax

    def write(self) -> None:
        if self.before is not None:
            with open(self.path, "rb") as file:
                if file.read() != self.before:
                    raise McplintError(f"{self.shown_as} changed while it was being fixed, so it was left alone")
        write_atomically(self.path, self.after)

    def diff(self) -> Iterator[str]:
        """A unified diff, with secrets masked."""
        from difflib import unified_diff

        documents = [syntax.parse(data, self.syntax) for data in (self.before or b"", self.after)]
        secrets = [find_secrets(document) for document in documents]
        masker = Masker(secrets[0] + secrets[1])
        old, new = (
            masker.prose(without_secrets(*pair)).replace("\r\n", "\n").split("\n")
            for pair in zip(documents, secrets, strict=True)
        )
        if documents[0].encoding != documents[1].encoding:
            yield f"{self.shown_as}: saved as UTF-8 without a byte order mark"
        old, new = (lines[:-1] if not lines[-1] else lines for lines in (old, new))
        yield from unified_diff(old, new, f"a/{self.shown_as}", f"b/{self.shown_as}", lineterm="")


def fix(report: Report, targets: Sequence[str], session: Session, unsafe: bool) -> tuple[list[Rewrite], int]:
    """The rewrites, which are left in the session's buffers, and how many findings they mend."""
    rewrites: dict[str, Rewrite] = {}
    writers: dict[str, str] = {}
    fixed = 0
    options = report.jobs[0].project.options._replace(notes=False)
    for _ in range(_MOST_PASSES):
        by_file: dict[str, list[Origin]] = {}
        for finding, origin in report.origins.items():
            if finding.fixable or (finding.fix and unsafe):
                by_file.setdefault(origin.config.path, []).append(origin)
        changed = set()
        for path, origins in by_file.items():
            project, config, _, _ = origins[0]
            if (
                not config.document
                or not _may_write(origins[0])
                or writers.setdefault(project.workspace.real_path(path), path) != path
            ):
                continue
            before = project.workspace.read(path)
            after, count = _fixed_once(config.document, before, origins)
            if after != before:
                first = rewrites[path].before if path in rewrites else before
                rewrites[path] = Rewrite(path, report.names.in_text(path), first, after, config.document.syntax)
                session.buffers[path] = after
                changed.add(path)
                fixed += count
        if not changed:
            break
        report = check(targets, options, session, only=changed)
    return sorted(rewrites.values()), fixed


def _may_write(origin: Origin) -> bool:
    """A symlink is written through only to a file of the repository that no other client reads differently."""
    project, path = origin.project, origin.config.path
    workspace = project.workspace
    if path in project.home_readers and project.options.user:
        return True
    real, root = workspace.real_path(path), workspace.real_path(workspace.root)
    if not paths.is_within(path, workspace.root):
        return real == path
    if not paths.is_within(real, root):
        return False
    own = project.readers(path)[0].source.format
    theirs = [reader.source.format for reader in project.readers(workspace.root + real[len(root) :])[:1]]
    return all(each.sections == own.sections and each.variables == own.variables for each in theirs)


def _fixed_once(document: Document, data: bytes, origins: list[Origin]) -> tuple[bytes, int]:
    """Apply the fixes that do not touch each other. The others get their turn in the next pass."""
    taken = bytearray(len(document.text) + 1)
    edits: list[Edit] = []
    count = 0
    for origin in sorted(origins, key=lambda origin: origin.edits or []):
        own = origin.edits or []
        if not any(1 in taken[edit.start : edit.end] for edit in own):
            for edit in own:
                taken[edit.start : edit.end] = b"\1" * (edit.end - edit.start)
            edits += own
            count += 1
    reencode = any(origin.reencode for origin in origins)
    if not reencode and (not document.encoding.startswith("utf-8") or not document.complete):
        return data, 0
    try:
        after = apply(document.text, edits if document.complete else []).encode(
            "utf-8" if reencode else document.encoding, "surrogateescape"
        )
    except UnicodeEncodeError:
        return data, 0
    result = syntax.parse(after, document.syntax)
    no_worse = (
        result.complete >= document.complete
        and len(result.flaws) <= len(document.flaws)
        and len(result.duplicates) <= len(document.duplicates)
    )
    return (after, count) if no_worse else (data, 0)
