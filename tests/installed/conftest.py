"""What the tests of the installed product share. They fetch packages."""

import shutil
import sys

import pytest

from tests.installed.processes import run
from tests.support import PROJECT, Repo

SHIPPED = [
    "mcplint",
    "examples",
    "action",
    "action.yml",
    "pyproject.toml",
    "README.md",
    "LICENSE",
    ".pre-commit-hooks.yaml",
]


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """The work tree as a repository of its own."""
    made = Repo(tmp_path_factory.mktemp("release"))
    for name in SHIPPED:
        copy = shutil.copytree if (PROJECT / name).is_dir() else shutil.copy
        copy(PROJECT / name, made.root / name)
    made.write({".gitignore": "__pycache__"}).commit()
    return made


@pytest.fixture(scope="session")
def wheels(release, tmp_path_factory):
    """The Action's pinned packages, so that what follows needs no network."""
    folder = tmp_path_factory.mktemp("wheels")
    code, output = run(
        sys.executable,
        "-m",
        "pip",
        "download",
        "--no-deps",
        "-d",
        folder,
        "-r",
        release.root / "action/requirements.txt",
    )
    assert code == 0, output
    return {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder)}
