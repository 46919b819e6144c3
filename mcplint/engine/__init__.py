"""Discover, read, run the rules, settle severity, apply ignores, locate. All that leaves the engine is masked."""

from collections.abc import Callable, Collection, Sequence

from mcplint.engine import ignores
from mcplint.engine.claims import Plan, claims_between, claims_in
from mcplint.engine.discovery import Job, Session, discover
from mcplint.engine.neighbours import Neighbourhood
from mcplint.engine.results import Report
from mcplint.engine.verdicts import Verdict, settle
from mcplint.settings import Options

__all__ = ["Report", "Session", "check"]


def check(
    targets: Sequence[str],
    options: Options,
    session: Session | None = None,
    *,
    new_since: str | None = None,
    only: Collection[str] | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Report:
    """Lint files and folders. `only` narrows them to some absolute paths; `new_since` is a git revision."""
    session = session or Session()
    jobs = discover(targets, options, session)
    report = Report(jobs)
    verdicts: list[Verdict] = []
    for job in jobs:
        if only is not None:
            job = job._replace(files=[path for path in job.files if path in only], is_whole=False)
        found = _verdicts(job, session, progress)
        kept, unused = ignores.apply(job, found)
        report.ignored += len(found) - len(kept)
        if new_since:
            from mcplint.engine.history import at_revision, without_old

            new = without_old(kept, _verdicts(at_revision(job, new_since), Session(), None))
            report.already_there += len(kept) - len(new)
            kept = new
        verdicts += kept + unused
    report.add(verdicts, with_notes=options.notes)
    return report


def _verdicts(job: Job, session: Session, progress: Callable[[int, int], None] | None) -> list[Verdict]:
    project = job.project
    plan = Plan(project)
    neighbourhood = None if job.is_whole else Neighbourhood(job, session)
    verdicts = []
    for done, path in enumerate(job.files):
        if progress:
            progress(done, len(job.files))
        verdicts += settle(project, claims_in(project, path, plan))
    if neighbourhood:
        asked_for = set(job.files)
        for path in neighbourhood.files():
            verdicts += settle(project, claims_between(project, path, plan, asked_for))
    return verdicts
