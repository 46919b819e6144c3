"""What a reviewer would want to know of one server, in a form that two versions can be compared in."""

import json
from collections.abc import Iterable

from mcplint.clients.server import Server
from mcplint.engine.listing import github_exposure
from mcplint.launch import Launch, parse_launch
from mcplint.launch.addresses import parse_address
from mcplint.model import Word
from mcplint.resolve import other_settings
from mcplint.secrets.names import sensitivity
from mcplint.variables import canonical

CREDENTIALS = "is handed the credential"
CONTAINER_OPTIONS = "has the container option"

_MOUNTS = ("--volume", "--mount")


class Facts:
    def __init__(self, server: Server) -> None:
        self._server, self._dialect = server, server.reading.format.variables
        launch = parse_launch(server.connection)
        self.github = github_exposure(server)
        self.command_line = self._line(server.connection.argv)
        allowed = None if server.tools is None else self._texts(server.tools)
        self.tools = None if allowed is None or "*" in allowed else allowed
        self.excluded = self._texts(server.excluded_tools)
        self.values = self._values(launch)
        """What a server has one of, by its label."""
        self.named = self._named()
        """Variables, headers and other settings, by their kind and name."""
        self.grants = self._grants(launch)
        """What a server has several of, where more is wider."""

    def _values(self, launch: Launch) -> dict[str, str]:
        connection, fetched, cwd = self._server.connection, launch.fetched, self._server.cwd
        options = launch.container.options if launch.container else []
        explained = {*launch.arguments, fetched and fetched.word, *(word for option in options for word in option[1:])}
        rest = [word for word in connection.argv if word not in explained and word.text not in ("-y", "--yes")]
        values = {"command": self._line(rest)}
        if fetched:
            values |= {
                "image" if launch.container else "package": fetched.name,
                "version": fetched.version or "unpinned",
            }
        address = next(filter(None, (parse_address(word.text) for word in launch.addresses(connection))), None)
        values |= {"host": address.host if address else "", "arguments": self._line(launch.arguments)}
        if connection.url:
            values |= {"address": self._text(connection.url), "transport": str(connection.transport)}
        return values | {"directory": self._text(cwd) if cwd else ""}

    def _named(self) -> dict[tuple[str, str], str]:
        server, keys = self._server, self._server.reading.client.keys
        named = {("variable", name): self._sorted(name, word) for name, word in server.connection.env.items()}
        named |= {
            ("header", name.lower()): self._sorted(name, word) for name, word in server.connection.headers.items()
        }
        shown_elsewhere = {keys.cwd, keys.exclude_tools, keys.enabled, keys.passed_variables, *server.approvals}
        others = {key: value for key, value in other_settings(server).items() if key not in shown_elsewhere}
        return named | {
            ("setting", key): json.dumps(value, sort_keys=True, default=str) for key, value in others.items()
        }

    def _grants(self, launch: Launch) -> dict[str, set[str]]:
        server, container = self._server, launch.container
        handed = self._texts(server.passed_variables) | {
            reference.name
            for word, reference in server.references
            if reference.form != "predefined" and (self._dialect.expands(reference) or word.keys in launch.shells)
        }
        options = container.options if container else []
        if container:
            handed |= {name for name, value in container.variables.items() if not value} - launch.env.keys()
        return {
            CREDENTIALS: {name for name in handed if sensitivity(name)},
            "is handed the variable": {name for name in handed if not sensitivity(name)},
            "mounts": self._texts(value for name, _, value in options if name in _MOUNTS and value),
            CONTAINER_OPTIONS: {
                f"{name} {self._text(value)}" if value else name
                for name, _, value in options
                if name not in (*_MOUNTS, "--interactive", "--rm")
            },
            "auto-approves": {name for names in server.approvals.values() for name in names},
        }

    def _text(self, word: Word) -> str:
        return canonical(word.text, self._dialect)

    def _texts(self, words: Iterable[Word]) -> set[str]:
        return set(map(self._text, words))

    def _line(self, words: list[Word]) -> str:
        return " ".join(f'"{text}"' if " " in text or not text else text for text in map(self._text, words))

    def _sorted(self, name: str, word: Word) -> str:
        """The order of a list of toolsets, tools or features means nothing."""
        is_list = name.lower().endswith(("toolsets", "tools", "features"))
        return ",".join(sorted(map(str.strip, self._text(word).split(",")))) if is_list else self._text(word)
