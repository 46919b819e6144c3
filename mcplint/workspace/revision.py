"""The work tree as it was at a git revision, read without a checkout."""

import os
from collections.abc import Collection
from functools import cached_property

from mcplint.model import McplintError
from mcplint.syntax.document import MAX_BYTES, TOO_BIG, TooLargeError
from mcplint.workspace import paths
from mcplint.workspace.disk import LeadsOutsideError, UnreadableError, Workspace, index_by_directory
from mcplint.workspace.git import Git

_SYMLINK = "120000"
_MOST_LINKS = 40


class Revision(Workspace):
    def __init__(self, git: Git, revision: str) -> None:
        super().__init__(git)
        if not git.is_repository:
            raise McplintError("this is not a git repository, so there is no revision to compare with")
        if git.run("rev-parse", "--git-dir") is None:
            raise McplintError("git is missing or refuses this folder, so there is no revision to compare with")
        tree = git.run("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}")
        listing = tree and git.run("ls-tree", "-r", "-z", "--full-tree", tree.decode().strip())
        if listing is None:
            raise McplintError(f"unknown revision `{revision}`. In a shallow clone, fetch it first")
        entries = (entry.partition("\t") for entry in os.fsdecode(listing).split("\0")[:-1])
        self._entries = {f"{self.root}/{name}": details for details, _, name in entries}

    @cached_property
    def files(self) -> list[str]:
        return [path[len(self.root) + 1 :] for path in self._entries]

    @cached_property
    def _index(self) -> dict[str, set[str]]:
        return index_by_directory(self._entries)

    def glance(self, directory: str) -> None:
        return None

    def _list(self, directory: str) -> Collection[str]:
        if not paths.is_within(directory, self.root):
            return super()._list(directory)
        try:
            return self._index.get(directory) or self._index.get(self._followed(directory), ())
        except UnreadableError:
            return ()

    def _load(self, path: str) -> bytes:
        if not paths.is_within(path, self.root):
            return super()._load(path)
        target = self._followed(path)
        if target in self._entries:
            return self._blob(target)
        if target == path:
            raise FileNotFoundError(path)
        raise UnreadableError("is a symlink to nothing")

    def _followed(self, path: str) -> str:
        for _ in range(_MOST_LINKS):
            if not paths.is_within(path, self.root):
                raise LeadsOutsideError
            above = paths.upwards(path, self.root)
            link = next((each for each in above if self._entries.get(each, "").startswith(_SYMLINK)), None)
            if link is None:
                return path
            path = paths.join(paths.parent(link), os.fsdecode(self._blob(link))) + path[len(link) :]
        raise UnreadableError("is a symlink that loops")

    def _blob(self, path: str) -> bytes:
        process = self.git.dialogue("cat-file", "--batch")
        assert process and process.stdin and process.stdout, "git has already answered for this repository"
        process.stdin.write(self._entries[path].rpartition(" ")[2].encode() + b"\n")
        process.stdin.flush()
        header = process.stdout.readline().split()
        if len(header) != 3:
            raise UnreadableError("is not in this clone")
        if int(header[2]) > MAX_BYTES:
            process.kill()
            process.wait()
            raise TooLargeError(TOO_BIG)
        return process.stdout.read(int(header[2]) + 1)[:-1]
