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
WARP_MESH = "2\n2 2\n-1.78 -1 0 0 1\n1.78 -1 1 0 1\n-1.78 1 0 1 1\n1.78 1 1 1 1\n"


def run(line: str, folder: str) -> str:
    return subprocess.run(line, shell=True, check=True, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True).stdout


def shrunk(line: str) -> str:
    if not line.startswith("oriel render"):
        return line
    if "--print-size" in line:
        return line + " --print-size 20x20mm"
    size = " --dpi 20" if "--scale" in line or "--paper" in line else " --size 96x48"
    return line + size + " --mirror-size 16" + (" --frame-count 2" if re.search("--sequence|--flight", line) and "--frames" not in line else "")


for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
    text = page.read_text()
    for link in re.findall(r"\]\(([^)#]+)", text):
        assert link.startswith("https:") or (page.parent / link).exists(), f"{page.name} links to {link}"
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("house.obj", "scan.obj"):
            Path(scratch, name).write_text(STAND_IN)
        Path(scratch, "mirror.data").write_text(WARP_MESH)
        if "music.wav" in text:
            run("ffmpeg -v error -f lavfi -i sine=duration=1 music.wav", scratch)
        for block in re.findall(r"```sh\n(.*?)```", text, re.S):
            for command in block.replace("\\\n", " ").splitlines():
                if command.startswith("oriel "):
                    run(shrunk(command), scratch)

assert run("oriel --help=markdown", ".") == (ROOT / "docs/options.md").read_text(), "run ./dev docs"
