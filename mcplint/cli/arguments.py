"""The command line's grammar."""

import os
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from typing import NoReturn

from mcplint import __version__
from mcplint.model import McplintError

_COMMANDS = {
    "list": "Show the servers in effect in a directory, for each client, and why the others are not.",
    "diff": "Show what the work tree adds, removes or widens since a git revision.",
    "migrate": "Write .mcp.json from .vscode/mcp.json.",
    "explain": "Show a rule's page, or list the rules.",
    "schema": "Print a bundled JSON Schema, or list them.",
    "lsp": "Run the language server on standard input and output.",
}
_CLIENTS = "copilot-cli, copilot-agent, claude-code, claude-desktop, vscode, cursor, gemini-cli, codex or opencode"


class _Parser(ArgumentParser):
    def __init__(self, prog: str, description: str, usage: str | None = None, epilog: str | None = None) -> None:
        # A fixed width spares argparse the import of shutil, which is a tenth of a short run.
        super().__init__(
            prog,
            usage,
            description,
            epilog,
            formatter_class=lambda prog: RawDescriptionHelpFormatter(prog, 2, 28, 100),
            allow_abbrev=False,
        )

    def error(self, message: str) -> NoReturn:
        raise McplintError(f"{message}. See `{self.prog} --help`")

    def add_project_options(self, user: bool = True) -> None:
        self.add_argument(
            "--client", action="append", default=[], metavar="ID", help=f"a client in use (repeatable): {_CLIENTS}"
        )
        self.add_argument(
            "--config", metavar="FILE", help="the settings file (default: .mcplint.yaml at the repository's root)"
        )
        if user:
            self.add_argument("--user", action="store_true", help="also read the home folder's configs")

    def add_output_options(self, *formats: str, default: str | None = "text", note: str = "text") -> None:
        self.add_argument(
            "--format",
            choices=formats,
            default=default,
            metavar="FORMAT",
            help=f"{', '.join(formats)} (default: {note})",
        )
        self.add_argument("--output", metavar="FILE", help="write there instead of to standard output")


def parse(argv: list[str]) -> Namespace:
    if argv and argv[0] in _COMMANDS:
        return _command_parser(argv[0]).parse_args(argv[1:], Namespace(command=argv[0], user=False))
    end = argv.index("--") if "--" in argv else len(argv)
    words = [os.path.join(os.curdir, word) if _is_dashed_config(word) else word for word in argv[:end]]
    parser = _lint_parser()
    arguments = parser.parse_intermixed_args(words, Namespace(command="lint"))
    arguments.paths = [*arguments.paths, *argv[end + 1 :]]
    if ("-" in arguments.paths) != bool(arguments.stdin_filename):
        parser.error("`-` and --stdin-filename go together")
    if arguments.add_ignores and (arguments.diff or arguments.stdin_filename):
        parser.error("--add-ignores does not go with --diff or standard input")
    return arguments


def _is_dashed_config(word: str) -> bool:
    """pre-commit puts no `--` before the names that it passes."""
    return (
        word.startswith("-")
        and word.endswith((".json", ".jsonc", ".toml", ".md", ".code-workspace"))
        and os.path.lexists(word)
    )


def _lint_parser() -> _Parser:
    commands = "\n".join(f"  {name:<9}{summary}" for name, summary in _COMMANDS.items())
    parser = _Parser(
        "mcplint",
        "Check what each MCP client will really load, start and expose, and keep credentials out of git.",
        usage="mcplint [options] [PATH ...]\n       mcplint COMMAND [options]",
        epilog=f"commands:\n{commands}\n\nExit codes: 0 clean, 1 findings, 2 mcplint could not do its job.",
    )
    add = parser.add_argument
    add(
        "paths",
        nargs="*",
        default=[],
        metavar="PATH",
        help="files to check and folders to search (default: .); - reads standard input",
    )
    parser.add_project_options()
    parser.add_output_options(
        "text", "github", "json", "sarif", "gitlab", default=None, note="github under GitHub Actions, else text"
    )
    add("--strict", action="store_true", help="fail on warnings too")
    add("--notes", action="store_true", help="show notes")
    add(
        "--select",
        action="append",
        default=[],
        metavar="RULES",
        help="run only these rules (comma-separated, repeatable)",
    )
    add("--ignore", action="append", default=[], metavar="RULES", help="skip these rules")
    add("--new-since", metavar="REF", help="report only findings that a git revision did not have")
    add("--fix", action="store_true", help="apply the fixes that have one possible meaning")
    add("--unsafe-fixes", action="store_true", help="with --fix or --diff, also those that guess or remove something")
    add("--diff", action="store_true", help="show what --fix would change, and write nothing")
    add("--add-ignores", action="store_true", help="record today's findings, except secrets, in the settings")
    add("--force-exclude", action="store_true", help="apply the settings' `exclude` to named files too")
    add("--stdin-filename", metavar="PATH", help="the path by which to judge standard input")
    add("--version", action="version", version=f"mcplint {__version__}")
    return parser


def _command_parser(command: str) -> _Parser:
    parser = _Parser(f"mcplint {command}", _COMMANDS[command])
    add = parser.add_argument
    if command == "list":
        add("directory", nargs="?", default=os.curdir, metavar="DIR", help="where the client starts (default: .)")
        parser.add_project_options()
        parser.add_output_options("text", "json")
    elif command == "diff":
        add("revision", nargs="?", default="HEAD", metavar="REF", help="the revision to compare with (default: HEAD)")
        parser.add_project_options(user=False)
        parser.add_output_options("text", "json", "markdown")
        add("--exit-code", action="store_true", help="exit 1 if anything changed")
    elif command == "migrate":
        add(
            "directory",
            nargs="?",
            metavar="DIR",
            help="the project (default: this directory, or else the repository's root)",
        )
        parser.add_project_options(user=False)
        add("--diff", action="store_true", help="show the result, and write nothing")
    elif command == "explain":
        add("rule", nargs="?", metavar="RULE")
        add("--markdown", action="store_true", help="print Markdown: without a rule, the whole reference")
    elif command == "schema":
        add("name", nargs="?", metavar="NAME")
    else:
        add("--stdio", action="store_true", help="accepted for editors that pass it")
    return parser
