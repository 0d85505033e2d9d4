"""Runs every `oriel` command that the manual shows, at a small size, and checks its links and option reference."""
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from stand_ins import write_stand_ins

ROOT = Path(__file__).resolve().parents[2]
ENVIRONMENT = os.environ | {"PATH": sys.argv[1] + os.pathsep + os.environ["PATH"]}


def run(line: str, folder: str) -> str:
    return subprocess.run(line, shell=True, check=True, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True).stdout


def shrunk(line: str) -> str:
    if line.endswith("--start-show"):  # The window stays until it is closed.
        return f"timeout 3 {line}; test $? = 124"
    if not line.startswith("oriel render") or "--exports" in line:
        return line
    if "--pixel-size" in line:
        return line + " --pixel-size 1m"
    if "--print-size" in line:
        return line + " --print-size 20x20mm"
    size = " --dpi 20" if "--scale" in line or "--paper" in line else " --size 96x48"
    return line + size + " --mirror-size 16" + (" --frame-count 2" if re.search("--sequence|--flight", line) and "--frames" not in line else "")


for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
    text = page.read_text()
    for link in re.findall(r"\]\(([^)#]+)", text):
        assert link.startswith("https:") or (page.parent / link).exists(), f"{page.name} links to {link}"
    assert page.name == "options.md" or not re.search(r"```text\n(?:(?!```).)*^oriel ", text, re.S | re.M), f"{page.name} has a command that is not run"
    with tempfile.TemporaryDirectory() as scratch:
        write_stand_ins(Path(scratch))
        if "music.wav" in text:
            run("ffmpeg -v error -f lavfi -i sine=duration=1 music.wav", scratch)
        for block in re.findall(r"```sh\n(.*?)```", text, re.S):
            for command in block.replace("\\\n", " ").splitlines():
                if command.startswith(("oriel ", "parallel ")):
                    run(shrunk(command), scratch)

assert run("oriel --help=markdown", ".") == (ROOT / "docs/options.md").read_text(), "run ./dev docs"
