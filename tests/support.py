import contextlib
import io
import json
import os
import random
import shutil
import string
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

from mcplint.cli import main

PROJECT = Path(__file__).parent.parent
GITHUB = ".github/mcp.json"
USER = "~/.copilot/mcp-config.json"
CURSOR = ".cursor/mcp.json"
VS_CODE = ".vscode/mcp.json"
SETTINGS = ".mcplint.yaml"
LOCAL = {"command": "notes-mcp"}
REMOTE = {"type": "http", "url": "https://notes.example.com/mcp"}
FORMATS = ("text", "json", "github", "sarif", "gitlab")
HAS_GIT = bool(shutil.which("git"))
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX system")


def need_git():
    if not HAS_GIT:
        pytest.skip("needs git")


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Repo:
    def __init__(self, folder):
        self.root, self.home = folder / "repo", folder / "home"
        self.root.mkdir()
        self.home.mkdir()
        if HAS_GIT:
            self.git("init", "--quiet", "--template=", "--initial-branch=main")
        else:
            self.write({".git/HEAD": "ref: refs/heads/main\n"})

    def git(self, *arguments):
        need_git()
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        command = ["git", *identity, *arguments]
        return subprocess.run(command, cwd=self.root, check=True, capture_output=True, text=True).stdout.strip()

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", "change")
        return self.git("rev-parse", "HEAD")

    def path(self, name):
        return self.home / name[2:] if name.startswith("~/") else self.root / name

    def write(self, files, encoding="utf-8"):
        for name, content in files.items():
            if name.endswith(".gitignore"):
                need_git()
            text = content if isinstance(content, str | bytes) else json.dumps(content, indent=2) + "\n"
            self.path(name).parent.mkdir(parents=True, exist_ok=True)
            self.path(name).write_bytes(text if isinstance(text, bytes) else text.encode(encoding, "surrogatepass"))
        return self

    def clear(self):
        for child in [*self.root.iterdir(), *self.home.iterdir()]:
            if child.name != ".git":
                shutil.rmtree(child) if child.is_dir() else child.unlink()
        return self

    def read(self, name):
        return self.path(name).read_bytes().decode()

    def run(self, *arguments):
        out, err = io.StringIO(), io.StringIO()
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            try:
                code = main(arguments)
            except SystemExit as stop:
                code = stop.code
        return Result(code, out.getvalue(), err.getvalue())

    def findings(self, *arguments):
        return self.run("--format", "json", *arguments).json["findings"]

    def problems(self, *arguments):
        """Each error and warning, as "severity rule"."""
        found = self.findings(*arguments)
        return sorted(f"{each['severity']} {each['rule']}" for each in found if each["severity"] != "note")

    def judge(self, entry, path=GITHUB, *arguments):
        return self.write({path: servers(notes=entry)}).problems(*arguments)

    def judge_in_vs_code(self, entry):
        return self.write({VS_CODE: {"servers": {"a": entry}}}).problems()

    def checked(self, *arguments):
        """The files that a run checks."""
        return [file["path"] for file in self.run("--format", "json", *arguments).json["files"]]

    def listed(self, client, *arguments):
        return self.run("list", "--client", client, "--format", "json", *arguments).json["servers"]

    def marked(self, place):
        """The text that a finding underlines."""
        line = self.read(place["path"]).lstrip("\ufeff").split("\n")[place["line"] - 1]
        return line[place["column"] - 1 : place["end_column"] - 1]


def servers(**entries):
    return {"mcpServers": entries}


def run_with(command, *arguments, **more):
    return {"command": command, "args": list(arguments), **more}


def cases(name):
    lines = (PROJECT / "tests" / "cases" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


_random = random.Random(7)
ALPHANUMERIC = string.ascii_letters + string.digits


def noise(length, alphabet=ALPHANUMERIC, source=_random):
    return "".join(source.choices(alphabet, k=length))


def github_token():
    return "ghp" + "_" + noise(36)
