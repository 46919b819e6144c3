"""What a run loads."""

import subprocess
import sys

from tests.support import LOCAL, servers


def test_a_clean_run_loads_neither_the_catalog_nor_a_heavy_library(repo):
    repo.write({".mcp.json": servers(notes=LOCAL)})
    script = "import sys; from mcplint.cli import main; main([]); print(*sys.modules)"
    loaded = set(
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    )
    assert "mcplint.engine" in loaded
    assert not loaded & {
        "mcplint.servers.github.catalog",
        "rich",
        "yaml",
        "tomli",
        "pywhatwgurl",
        "pygls",
        "dataclasses",
        "shutil",
    }


def test_a_commit_without_a_config_loads_no_rule(repo):
    repo.write({".mcp.json": "{", "README.md": "# Notes", "package.json": "{}", ".mcplint.yaml": "clients: [codex]"})
    script = "import sys; from mcplint.cli import main; print(main(sys.argv[1:]), *sys.modules)"
    command = [sys.executable, "-c", script, "--changed", "README.md", "package.json"]
    code, *loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert code == "0" and not {"mcplint.rules", "argparse"} & set(loaded)
