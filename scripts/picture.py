"""Makes the README's picture from what `mcplint examples` prints. `generate.py` writes it."""

import os
import shutil
import subprocess
import sys
import tempfile
from html import escape
from pathlib import Path

from rich.console import Console
from rich.segment import Segment
from rich.text import Text

ROOT = Path(__file__).resolve().parent.parent
COLUMNS = 104
CELL_WIDTH, LINE_HEIGHT, MARGIN = 7.9, 17, 16
COLOURS = {1: "#ff7b72", 2: "#7ee787", 3: "#e3b341", 4: "#79c0ff", 6: "#56d4dd"}
FRAME = """<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<rect width="100%" height="100%" rx="8" fill="#161b22"/>
<g font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="13" fill="#e6edf3">
{lines}
</g>
</svg>
"""


def report() -> str:
    """From a copy, so that nothing else in this checkout changes it."""
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": str(COLUMNS)}
    environment = terminal | {"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT)}
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "examples", Path(folder, "examples"))
        subprocess.run(["git", "init", "--quiet"], cwd=folder, env=environment, check=True)
        command = [sys.executable, "-m", "mcplint", "examples"]
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8").stdout


def span(segment: Segment) -> str:
    style = segment.style
    attributes = ""
    if style and style.color:
        attributes += f' fill="{COLOURS[style.color.number]}"'
    if style and style.bold:
        attributes += ' font-weight="bold"'
    if style and style.dim:
        attributes += ' fill-opacity="0.65"'
    return f"<tspan{attributes}>{escape(segment.text, quote=False)}</tspan>"


def picture() -> str:
    console = Console()
    lines = [Text.from_ansi(line) for line in ["$ mcplint examples", *report().splitlines()]]
    elements = []
    for number, line in enumerate(lines, 1):
        spans = "".join(span(segment) for segment in line.render(console) if segment.text.strip("\n"))
        baseline = MARGIN + number * LINE_HEIGHT - 4
        elements.append(f'<text x="{MARGIN}" y="{baseline}" xml:space="preserve">{spans}</text>')
    width, height = round(COLUMNS * CELL_WIDTH) + 2 * MARGIN, len(lines) * LINE_HEIGHT + 2 * MARGIN
    return FRAME.format(width=width, height=height, lines="\n".join(elements))
