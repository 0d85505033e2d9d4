"""Draws combinations of flags at random. Each must work or be refused with a reason, no flag may be ignored,
and a saved export must give the same files.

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
SAVED_EVERY = 1 if sys.argv[2:] else 3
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


# A flag that one of these already brings with it.
IMPLIED = {"--projection orthographic": ("--vessel", "--contours", "--coordinate-grid", "--pixel-size", ".svg", ".pdf", ".dxf"),
           "--view top": ("--contours", "--coordinate-grid", "--pixel-size"),
           "--projection equirectangular": (".html", ".vr.jpg"),
           "--shading lines": (".dxf",)}


def outcome(model: str, flags: list[str], ending: str, folder: Path, is_saved: bool = False) -> tuple[int, str, list[bytes]]:
    """The exit status, the messages and the files: of one command, or of an export that is saved in a scene and then made."""
    line = " ".join(flags)
    small = "--dpi 20" if ending in (".svg", ".pdf", ".dxf") else "" if "--pixel-size" in line else "--size 96"
    is_film = ending in (".mp4", ".gif")
    name = "a" + "{frame}" * ("--sequence" in line and not is_film) + "{view}" * ("--views" in line and ending != ".html") + ending
    given = f"{model} {line} {small} --embed-view off"
    (folder / "saved.oriel").unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as output:
        commands = [f"save {given} --save-export {name} -o saved.oriel", f"render saved.oriel --exports all -o {output}"]
        for command in commands if is_saved else [f"render {given} -o {output}/{name}"]:
            result = subprocess.run([str(PROGRAM), *command.split()], cwd=folder, capture_output=True, text=True, timeout=120)
            if result.returncode != 0:
                break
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
    if len(worked) % SAVED_EVERY == 0 and (saved := outcome(model, flags, ending, folder, True))[::2] != (0, files):
        return f"it differs as a saved export, with status {saved[0]}: {saved[1]}"
    if any(cause in " ".join([*flags, ending]) for cause in IMPLIED.get(flags[0], ())):
        return None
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
