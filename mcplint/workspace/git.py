"""What git knows of a work tree. This is the only place where mcplint runs a program."""

import os
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from mcplint.workspace import paths

if TYPE_CHECKING:
    from subprocess import Popen

# A repository's own config must not make git start a program or fetch.
_GIT = ["git", "-c", "core.fsmonitor=false", "-c", "protocol.allow=never"]
_ENVIRONMENT = {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_FLUSH": "1"}
_COMMITTABLE = ("ls-files", "-z", "--cached", "--others", "--exclude-standard")
_NEVER_SEARCHED = frozenset({".git", ".hg", "node_modules", ".venv", "venv", "__pycache__", ".tox", "site-packages"})


def repository_root(directory: str) -> str | None:
    return next((each for each in paths.upwards(directory) if _is_repository(each)), None)


def _is_repository(directory: str) -> bool:
    return os.path.isfile(f"{directory}/.git/HEAD") or os.path.isfile(f"{directory}/.git")


def walk(directory: str, depth: int = -1, repositories: list[str] | None = None) -> Iterator[str]:
    """The files below a directory, relative to it, without git. Nested repositories are set aside."""
    pending = [("", depth)]
    while pending:
        prefix, remaining = pending.pop()
        try:
            with os.scandir(f"{directory}/{prefix}") as scan:
                entries = {entry.name: entry.is_dir(follow_symlinks=False) for entry in scan}
        except OSError:
            continue
        if prefix and ".git" in entries and _is_repository(nested := f"{directory}/{prefix[:-1]}"):
            if repositories is not None:
                repositories.append(nested)
            continue
        for name, is_directory in entries.items():
            if not is_directory:
                yield prefix + name
            elif remaining and name not in _NEVER_SEARCHED:
                pending.append((f"{prefix}{name}/", remaining - 1))


class Git:
    """Answers for one work tree, each asked of git at most once. Without git, nothing counts as ignored."""

    def __init__(self, root: str, is_repository: bool) -> None:
        self.root = root
        self.is_repository = is_repository
        self._dialogues: dict[tuple[str, ...], Popen[bytes] | None] = {}

    def __del__(self) -> None:
        for process in filter(None, self._dialogues.values()):
            process.__exit__(None, None, None)

    def run(self, *arguments: str) -> bytes | None:
        """git's output, or None if it is missing, refuses the folder or fails."""
        if not (process := self._dialogues.pop(arguments, None) or self._start(arguments)):
            return None
        output = process.communicate()[0]
        return None if process.returncode else output

    def dialogue(self, *arguments: str) -> "Popen[bytes] | None":
        """A git command that stays open to answer questions on its standard input."""
        process = self._dialogues.get(arguments)
        if arguments not in self._dialogues or (process and process.poll() is not None):
            process = self._dialogues[arguments] = self._start(arguments)
        return process

    def start_listing(self) -> None:
        """Let git work out `committable` while we do other things."""
        if "committable" not in vars(self):
            self.dialogue(*_COMMITTABLE)

    @cached_property
    def committable(self) -> list[str] | None:
        """The files that are tracked or not ignored, relative to the root."""
        return self._listing(*_COMMITTABLE)

    @cached_property
    def _committable_set(self) -> frozenset[str]:
        return frozenset(name.rstrip("/") for name in self.committable or ())

    @cached_property
    def _tracked(self) -> frozenset[str]:
        return frozenset(self._listing("ls-files", "-z", "--cached") or ())

    def is_tracked(self, path: str) -> bool:
        return paths.relative(path, self.root) in self._tracked

    def is_opaque(self, path: str) -> bool:
        """Whether the path lies in a submodule or behind a symlink, where git cannot say what exists."""
        return any(
            each in self._committable_set for each in paths.upwards(paths.parent(paths.relative(path, self.root)))
        )

    def is_ignored(self, path: str) -> bool:
        """Whether git would leave this path out of a commit. It need not exist."""
        name = paths.relative(path, self.root)
        if self.committable is None:
            return False
        if name in self._committable_set or not paths.is_within(path, self.root) or self.is_opaque(path):
            return False
        process = self.dialogue("check-ignore", "--stdin", "-z", "--verbose", "--non-matching", "--no-index")
        if not process or not process.stdin or not process.stdout or "\0" in name:
            return False
        try:
            os.write(process.stdin.fileno(), b"./" + name.encode(errors="replace") + b"\0")
        except OSError:
            return False
        answer = b""
        while answer.count(b"\0") < 4:
            if not (chunk := os.read(process.stdout.fileno(), 65536)):
                process.wait()
                return False
            answer += chunk
        pattern = answer.split(b"\0")[2]
        return bool(pattern) and not pattern.startswith(b"!")

    def _listing(self, *arguments: str) -> list[str] | None:
        output = self.run(*arguments)
        return None if output is None else os.fsdecode(output).split("\0")[:-1]

    def _start(self, arguments: tuple[str, ...]) -> "Popen[bytes] | None":
        if not self.is_repository:
            return None
        from subprocess import DEVNULL, PIPE, Popen

        try:
            command = [*_GIT, "-C", f"{self.root}/", *arguments]
            return Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=os.environ | _ENVIRONMENT)
        except OSError:
            return None
