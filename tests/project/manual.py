"""Runs every `oriel` command that the manual shows, at a small size, and checks its links and option reference."""
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ENVIRONMENT = os.environ | {"PATH": sys.argv[1] + os.pathsep + os.environ["PATH"]}
STAND_IN = "v 0 0 0\nv .2 0 0\nv 0 .2 0\nv 0 0 .2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"


def run(line: str, folder: str) -> str:
    return subprocess.run(line, shell=True, check=True, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True).stdout


def shrunk(line: str) -> str:
    if not line.startswith("oriel render"):
        return line
    size = " --dpi 20" if "--scale" in line or "--paper" in line else " --size 96x48"
    return line + size + " --mirror-size 16" + (" --frame-count 2" if "--sequence" in line and "--frames" not in line else "")


for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
    text = page.read_text()
    for link in re.findall(r"\]\(([^)#]+)", text):
        assert link.startswith("https:") or (page.parent / link).exists(), f"{page.name} links to {link}"
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("house.obj", "scan.obj"):
            Path(scratch, name).write_text(STAND_IN)
        for block in re.findall(r"```sh\n(.*?)```", text, re.S):
            for command in block.replace("\\\n", " ").splitlines():
                if command.startswith("oriel "):
                    run(shrunk(command), scratch)

assert run("oriel --help=markdown", ".") == (ROOT / "docs/options.md").read_text(), "run ./dev docs"
