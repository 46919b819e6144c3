"""The main command."""

from mcplint.cli.arguments import Arguments
from mcplint.cli.exits import CLEAN
from mcplint.cli.request import Request


def lint(arguments: Arguments) -> int:
    """Most commits touch no config, and the hook lets those through before the rules are loaded."""
    request = Request(arguments)
    jobs = request.discover()
    asks_for_more = arguments.new_since or arguments.diff or arguments.add_ignores or arguments.stdin_filename
    if request.is_quiet and not asks_for_more and all(job.is_empty for job in jobs):
        return CLEAN
    from mcplint.cli.results import check_and_show

    return check_and_show(request, jobs)
