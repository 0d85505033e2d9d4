"""Draws combinations of flags at random. Each must work or be refused with a reason, and no flag may be ignored.

combinations.py BUILD [SEED [COUNT]]
"""
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from stand_ins import write_stand_ins

PROGRAM = Path(sys.argv[1], "oriel").resolve()
SEED, COUNT = (int(word) for word in (sys.argv[2:] + ["1", "60"][len(sys.argv) - 2:]))
MODELS = ["house.ifc", "jug.ply", "site.xyz", "garden.splat"]
ENDINGS = [".png"] * 6 + [".jpg", ".tif", ".exr", ".svg", ".pdf", ".dxf", ".html", ".mp4", ".gif", ".vr.jpg"]
# At most one of each row. All of them change any picture that they can apply to.
FLAGS = [
    [f"--projection {name}" for name in ("orthographic", "cylindrical", "equirectangular", "fisheye", "cubemap", "rollout", "rig")],
    ["--stereo anaglyph", "--stereo side-by-side", "--stereo top-bottom", "--stereo rows", "--quilt 3x2", "--lenticular 10"],
    [f"--shading {name}" for name in ("clay", "normals", "edges", "raking", "lines", "curvature", "relief")],
    ["--trace on"],
    ["--section x=0.01", "--section x=0.01 --slice 0.3"],
    ["--view left", "--view top", "--position 3,4,5"],
    ["--date 2026-06-21T09:00+02:00 --place 49,8", "--environment white", "--exposure 2", "--background #204060"],
    ["--outlines", "--hidden-lines", "--colour-by height", "--vessel", "--contours", "--coordinate-grid"],
    ["--convergence 7", "--parallax 3,4", "--swap-eyes", "--stereo-display cinema", "--view-cone 20"],
    ["--sequence turntable --frame-count 2", "--warp mirror.data", "--views front,top", "--pixel-size 0.2", "--bit-depth 16"],
]


def outcome(model: str, flags: list[str], ending: str, folder: Path) -> tuple[int, str, list[bytes]]:
    """The exit status, the messages and the files."""
    line = " ".join(flags)
    small = "--dpi 20" if ending in (".svg", ".pdf", ".dxf") else "" if "--pixel-size" in line else "--size 96"
    is_film = ending in (".mp4", ".gif")
    names = "{frame}" * ("--sequence" in line and not is_film) + "{view}" * ("--views" in line and ending != ".html")
    with tempfile.TemporaryDirectory() as output:
        words = [str(PROGRAM), "render", model, *f"{line} {small} --embed-view off".split(), "-o", f"{output}/a{names}{ending}"]
        result = subprocess.run(words, cwd=folder, capture_output=True, text=True, timeout=120)
        files = [re.sub(rb"/CreationDate.*", b"", file.read_bytes()) for file in sorted(Path(output).iterdir())]
        return result.returncode, result.stderr, files


def fault(model: str, flags: list[str], ending: str, folder: Path) -> str | None:
    """Of the whole combination, or of its first flag."""
    status, messages, files = outcome(model, flags, ending, folder)
    if status != 0:
        is_explained = status in (1, 2) and re.search(r"^oriel: (-[-a-z]+|\S+\.\w+): .{12}", messages, re.M) and not files
        return None if is_explained else f"status {status}: {messages}"
    if not files or not all(files):
        return "it wrote nothing"
    worked.append(flags)
    if not any(word in messages for word in re.findall(r"--[-a-z]+", flags[0])) and outcome(model, flags[1:], ending, folder)[2] == files:
        return f"{flags[0]} was ignored"
    return None


chance = random.Random(SEED)
worked: list[list[str]] = []
faults = []
with tempfile.TemporaryDirectory() as scratch:
    write_stand_ins(Path(scratch))
    for _ in range(COUNT):
        drawn = chance.choice(MODELS), [chance.choice(row) for row in chance.sample(FLAGS, chance.randint(2, 4))], chance.choice(ENDINGS)
        if found := fault(*drawn, Path(scratch)):
            faults.append(f"{drawn[0]} {' '.join(drawn[1])} -o a{drawn[2]}: {found}")
print(f"{len(worked)} of {COUNT} worked", *faults, sep="\n")
assert not faults and len(worked) > COUNT / 4
