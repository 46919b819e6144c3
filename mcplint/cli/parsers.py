"""The command line's grammar and help."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from typing import NoReturn

from mcplint import __version__
from mcplint.cli.arguments import COMMANDS, SWITCHES
from mcplint.clients import CLIENTS
from mcplint.model import McplintError


class Parser(ArgumentParser):
    def __init__(self, prog: str, description: str, usage: str | None = None, epilog: str | None = None) -> None:
        super().__init__(prog, usage, description, epilog, formatter_class=_Formatter, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise McplintError(f"{message}. See `{self.prog} --help`")

    def add_operand(self, name: str, help: str) -> None:
        self.add_argument("operand", nargs="?", metavar=name, help=help)

    def add_switch(self, flag: str, help: str) -> None:
        self.add_argument(flag, action="store_true", help=help)

    def add_project_options(self, user: bool = True) -> None:
        self.add_argument(
            "--client", action="append", metavar="ID", help=f"a client in use (repeatable): {', '.join(CLIENTS)}"
        )
        self.add_argument("--config", metavar="FILE", help="the settings file (default: .mcplint.yaml at the root)")
        if user:
            self.add_switch("--user", "also read the home folder's configs")

    def add_output_options(self, *formats: str, default: str = "text") -> None:
        self.add_argument(
            "--format", choices=formats, metavar="FORMAT", help=f"{', '.join(formats)} (default: {default})"
        )
        self.add_argument("--output", metavar="FILE", help="write there instead of to standard output")


class _Formatter(RawDescriptionHelpFormatter):
    """A fixed width spares argparse the import of shutil."""

    def __init__(self, prog: str) -> None:
        super().__init__(prog, max_help_position=28, width=100)


def lint_parser() -> Parser:
    commands = "\n".join(f"  {name:<9}{summary}" for name, summary in COMMANDS.items())
    parser = Parser(
        "mcplint",
        "Check what each MCP client will really load, start and expose, and keep credentials out of git.",
        usage="mcplint [options] [PATH ...]\n       mcplint COMMAND [options]",
        epilog=f"commands:\n{commands}\n\nExit codes: 0 clean, 1 findings, 2 mcplint could not do its job.",
    )
    add = parser.add_argument
    add(
        "paths",
        nargs="*",
        metavar="PATH",
        help="files to check and folders to search (default: .); - is standard input",
    )
    parser.add_project_options()
    parser.add_output_options(
        "text", "github", "json", "sarif", "gitlab", default="github under GitHub Actions, else text"
    )
    for flag, help in SWITCHES.items():
        parser.add_switch(flag, help)
    add("--select", action="append", metavar="RULES", help="run only these rules (comma-separated, repeatable)")
    add("--ignore", action="append", metavar="RULES", help="skip these rules")
    add("--new-since", metavar="REF", help="report only findings that a git revision did not have")
    add("--stdin-filename", metavar="PATH", help="the path by which to judge standard input")
    add("--version", action="version", version=f"mcplint {__version__}")
    return parser


def command_parser(command: str) -> Parser:
    parser = Parser(f"mcplint {command}", COMMANDS[command])
    if command == "list":
        parser.add_operand("DIR", "where the client starts (default: .)")
        parser.add_project_options()
        parser.add_output_options("text", "json")
    elif command == "diff":
        parser.add_operand("REF", "the revision to compare with (default: HEAD)")
        parser.add_project_options(user=False)
        parser.add_output_options("text", "json", "markdown")
        parser.add_switch("--exit-code", "exit 1 if anything changed")
    elif command == "migrate":
        parser.add_operand("DIR", "the project (default: this directory, or else the repository's root)")
        parser.add_project_options(user=False)
        parser.add_switch("--diff", "show the result, and write nothing")
    elif command == "explain":
        parser.add_operand("RULE", "a rule's id")
        parser.add_switch("--markdown", "print Markdown: without a rule, the whole reference")
    elif command == "schema":
        parser.add_operand("NAME", "a schema's name")
    else:
        parser.add_switch("--stdio", "accepted for editors that pass it")
    return parser
