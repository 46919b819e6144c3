"""Applies the settings' ignores, and finds those that match nothing."""

from mcplint.clients.reading import Config
from mcplint.engine.claims import is_enabled
from mcplint.engine.discovery import Job
from mcplint.engine.verdicts import Verdict
from mcplint.model import SEVERITIES
from mcplint.project import Project
from mcplint.rules import RULES
from mcplint.settings import Ignore, path_matches
from mcplint.workspace import paths


def settings_path(project: Project, path: str) -> str:
    """A file's path as the settings spell it."""
    if not paths.is_within(path, project.workspace.root) and paths.is_within(path, paths.home()):
        return f"~/{paths.relative(path, paths.home())}"
    return paths.relative(path, project.workspace.root)


def apply(job: Job, verdicts: list[Verdict]) -> tuple[list[Verdict], list[Verdict]]:
    """The verdicts that no ignore matches, and a verdict on each ignore that matches none."""
    project = job.project
    ignores = project.settings.ignores
    if not ignores:
        return verdicts, []
    # A baseline holds as many ignores as there are findings, so each finding looks only at its own.
    index: dict[tuple[str, str | None, str | None], list[int]] = {}
    for number, ignore in enumerate(ignores):
        exact = ignore.path if ignore.path and f"{project.workspace.root}/{ignore.path}" in project.configs else None
        index.setdefault((ignore.rule, exact, ignore.server), []).append(number)
    kept, used = [], set[int]()
    for verdict in verdicts:
        path = settings_path(project, verdict.config.path)
        matches = [
            number
            for exact in (path, None)
            for server in {verdict.server, None}
            for number in index.get((verdict.rule.id, exact, server), ())
            if (exact or _covers_path(ignores[number], path)) and _covers_key(ignores[number], verdict.key)
        ]
        used.update(matches)
        if not matches:
            kept.append(verdict)
    unused = [
        number for number, ignore in enumerate(ignores) if number not in used and _could_have_matched(job, ignore)
    ]
    return kept, [_unused(project, number) for number in unused]


def _covers_path(ignore: Ignore, path: str) -> bool:
    return ignore.path is None or path_matches(ignore.path, path)


def _covers_key(ignore: Ignore, key: str | None) -> bool:
    return ignore.key is None or f"{key}.".startswith(f"{ignore.key}.")


def _could_have_matched(job: Job, ignore: Ignore) -> bool:
    project, path = job.project, ignore.path or ""
    if not job.is_whole or not is_enabled(project, ignore.rule) or not is_enabled(project, "unused-ignore"):
        return False
    if path.startswith("~/"):
        return project.options.user
    # A git-ignored file is on one teammate's machine, and not in CI.
    return not path or not project.workspace.git.is_ignored(f"{project.workspace.root}/{path}")


def _unused(project: Project, number: int) -> Verdict:
    settings, rule = project.settings, RULES["unused-ignore"]
    config = project.configs.get(settings.path) or Config(settings.path, settings.document)
    project.configs[settings.path] = config
    severity = next((each for each in SEVERITIES if each == settings.levels.get(rule.id)), rule.severity)
    return Verdict(rule, next(rule.check(number, settings.ignores[number].rule)), config, severity, project)
