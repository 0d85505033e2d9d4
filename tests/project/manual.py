"""Runs every `oriel` command that the manual shows, at a small size, and checks its links and option reference."""
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from stand_ins import write_stand_ins

ROOT = Path(__file__).resolve().parents[2]
ENVIRONMENT = os.environ | {"PATH": sys.argv[1] + os.pathsep + os.environ["PATH"]}


def run(line: str, folder: str) -> str:
    homes = {"XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}  # The user's settings stay out of it.
    return subprocess.run(line, shell=True, check=True, cwd=folder, env=ENVIRONMENT | homes, stdout=subprocess.PIPE, text=True).stdout


def shrunk(line: str) -> str:
    if line.endswith("--start-show"):  # The window stays until it is closed.
        return f"timeout 3 {line}; test $? = 124"
    if not line.startswith("oriel render") or "--exports" in line:
        return line
    if "--pixel-size" in line:
        return line + " --pixel-size 1m"
    if "--print-size" in line:
        return line + " --print-size 20x20mm"
    size = "" if ".dxf" in line else " --dpi 20" if re.search(r"--scale|--paper|\.pdf|\.svg", line) else " --size 96x48"
    return line + size + " --mirror-size 16" + (" --frame-count 2" if re.search("--sequence|--flight", line) and "--frames" not in line else "")


def check(page: Path) -> None:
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


with ThreadPoolExecutor(2) as pool:
    checks = [pool.submit(check, page) for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]]
failures = [str(each.exception()) for each in checks if each.exception()]
assert not failures, "\n".join(failures)
assert run("oriel --help=markdown", ".") == (ROOT / "docs/options.md").read_text(), "run ./dev docs"
