import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support import Repo

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

_AMBIENT = ("GITHUB_", "GIT_", "XDG_CONFIG", "COPILOT_", "CODEX_", "APPDATA", "NO_COLOR", "FORCE_COLOR")


@pytest.fixture
def repo(tmp_path, monkeypatch):
    """An empty git repository as the working directory, with an empty home folder."""
    for name in [name for name in os.environ if name.startswith(_AMBIENT)]:
        monkeypatch.delenv(name)
    made = Repo(tmp_path)
    monkeypatch.setenv("HOME", str(made.home))
    monkeypatch.setenv("USERPROFILE", str(made.home))
    monkeypatch.setenv("MCPLINT_DEBUG", "1")
    monkeypatch.chdir(made.root)
    return made
