"""The files that were not asked for, but may conflict with those that were."""

import os

from mcplint.clients import locations
from mcplint.engine.discovery import Job, Session, configs_of, search
from mcplint.phrases import squashed
from mcplint.project import Project
from mcplint.workspace import paths


def neighbours(job: Job, session: Session) -> list[str]:
    """Those beside a job's files, and those below them that have a similar name. Each file finds those above itself."""
    project = job.project
    readers = [reader for path in job.files for reader in project.readers(path)]
    directories = {reader.directory for reader in readers if reader.source.scope == "project"}
    if any(reader.source.scope == "user" for reader in readers) and not project.options.user:
        directories.add(project.workspace.root)
    found = {path for directory in directories for path in configs_of(project, directory)}
    # Asking git is a tenth of a short run, and there is nothing below a directory that has no folders.
    if any(map(_has_folders, directories)):
        root = project.workspace.root
        if root not in session.outlines:
            session.outlines[root] = _outline(project, search(project, root))
        names = {name for path in job.files for name in _names(project, path)}
        found.update(
            path
            for path, (directory, theirs) in (session.outlines[root] | _outline(project, [*session.buffers])).items()
            if not names.isdisjoint(theirs) and not directories.isdisjoint(paths.upwards(directory))
        )
    return sorted(_outline(project, [*found.difference(job.files)]))


def _outline(project: Project, files: list[str]) -> dict[str, tuple[str, set[str]]]:
    readers = ((path, reader) for path in files for reader in project.readers(path)[:1])
    return {
        path: (reader.directory, _names(project, path)) for path, reader in readers if reader.source.scope == "project"
    }


def _names(project: Project, path: str) -> set[str]:
    return {squashed(server.name) for reading in project.readings(path) for server in reading.servers}


def _has_folders(directory: str) -> bool:
    """Other than git's own, and a client's that holds only files."""
    try:
        with os.scandir(f"{directory}/") as entries:
            folders = [entry.name for entry in entries if entry.is_dir(follow_symlinks=False) and entry.name != ".git"]
    except OSError:
        return False
    return any(name not in locations.CLIENT_FOLDERS or _has_folders(f"{directory}/{name}") for name in folders)
