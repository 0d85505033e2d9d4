"""Runs Oriel and its peers in turn on the same files, and prints medians and ratios: bench.py BUILD [JOB...]"""
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from buildings import building
import room
from surfaces import model

Command = list[str | Path]

BUILD = Path(sys.argv[1])
FOLDER = BUILD / "bench"
REAL = Path(os.environ.get("ORIEL_TEST_MODELS", "none"))
ROUNDS = int(os.environ.get("ORIEL_BENCH_ROUNDS", 3))
CYCLES = """
import bpy, sys, numpy
numpy.bool = bool
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=sys.argv[-2])
bpy.ops.object.camera_add(location=(0, 0, 1.6), rotation=(1.5708, 0, 0))
scene = bpy.context.scene
scene.camera = bpy.context.object
scene.render.engine = 'CYCLES'
scene.camera.data.type = 'PANO'
scene.camera.data.cycles.panorama_type = 'EQUIRECTANGULAR'
scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.use_denoising = 4, 0, False
scene.render.resolution_x, scene.render.resolution_y, scene.render.filepath = 4096, 2048, sys.argv[-1]
bpy.ops.render.render(write_still=True)
"""


def timed(command: Command) -> tuple[float, float]:
    """Seconds, and the peak megabytes of its largest process."""
    start = time.perf_counter()
    words = ["time", "-f", "%M", *map(str, command)]
    report = subprocess.run(words, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True).stderr
    return time.perf_counter() - start, int(report.split()[-1]) / 1024


def compare(title: str, ours: Command, peer: Command | None = None) -> None:
    commands = [ours] + ([peer] if peer and shutil.which(peer[0]) else [])
    runs = [[timed(command) for command in commands] for _ in range(ROUNDS)]
    medians = [[statistics.median(run[who][what] for run in runs) for what in (0, 1)] for who in range(len(commands))]
    cells = [f"{Path(command[0]).name} {seconds:.2f} s, {memory:.0f} MB" for command, (seconds, memory) in zip(commands, medians)]
    print(f"{title:24}", " | ".join(cells), f"| ratio {medians[0][0] / medians[1][0]:.2f}" if medians[1:] else "", flush=True)


def render(file: Path, flags: str) -> Command:
    return [BUILD / "oriel", "render", file, "-o", FOLDER / "ours.png", *flags.split()]


def opening() -> None:
    files = [model(FOLDER, name) for name in ("2.ply", "2.stl", "2.obj", "2.glb", "20.ply", "10000-parts.glb", "10-points.ply")]
    for file in [*files, *REAL.glob("**/FlightHelmet.gltf")]:
        compare(file.name, render(file, "--size 1920x1080 --samples 1"), ["f3d", file, "--resolution=1920,1080", f"--output={FOLDER}/peer.png"])


def formats() -> None:
    """Reading alone, and then with a first picture. The memory is that of the larger of the two programs."""
    for folder in ("ifc", "step", "las", "laz", "e57", "text-cloud", "splat"):
        for name in re.findall(rf"^\| `({folder}/[^`]+)`", (REAL / "SOURCES.md").read_text() if REAL.is_dir() else "", re.M):
            tasks: dict[str, Command] = {"read": [BUILD / "oriel", "info", REAL / name], "drawn": render(REAL / name, "--size 1920x1080 --samples 1")}
            cells = []
            for task, command in tasks.items():
                seconds, memory = map(statistics.median, zip(*(timed(command) for _ in range(ROUNDS))))
                cells.append(f"{task} {seconds:.2f} s, {memory:.0f} MB")
            print(f"{name:40}", " | ".join(cells), flush=True)
    for megabytes in (10, 100):
        compare(f"{megabytes} MB of IFC", [BUILD / "oriel", "info", building(FOLDER, megabytes)])


def panorama() -> None:
    flags = "--projection equirectangular --position 0,1.6,0 --size 4096x2048"
    for file in REAL.glob("**/vr-gallery.glb"):
        compare("panorama", render(file, flags), ["blender", "-b", "--python-expr", CYCLES, "--", file, FOLDER / "peer.png"])
        compare("stereo panorama", render(file, flags + " --stereo top-bottom"))
        compare("with no texture", render(file, flags + " --shading normals"))
    # What the driver takes to fill, resolve and warp so many samples, whatever is in them.
    (FOLDER / "speck.obj").write_text("v 0 0 0\nv 0.01 0 0\nv 0 0.01 0\nf 1 2 3\n")
    compare("an empty panorama", render(FOLDER / "speck.obj", flags))


def traced() -> None:
    file, ours, converged = room.room(FOLDER), FOLDER / "ours.exr", FOLDER / "converged.exr"
    command: Command = [BUILD / "oriel", "render", file, "-o", ours, "--size", "1024x512", *room.ORIEL.split()]
    compare("traced room", command, room.cycles(file, 1024, 32, FOLDER / "peer.exr"))
    print(f"three quarters of our pixels are within {room.noise(room.luminance(ours, 1024)):.2%} of their neighbours")
    if shutil.which("blender"):
        print(f"and of Cycles's, within {room.noise(room.luminance(FOLDER / 'peer.exr', 1024)):.0%}")
        timed(room.cycles(file, 128, 2048, converged))
        ratios = room.block_means(room.luminance(ours, 1024)) / room.block_means(room.luminance(converged, 128))
        print(f"means of 16 × 8 blocks are {ratios.min():.3f} to {ratios.max():.3f} of converged Cycles", flush=True)
    for house in REAL.glob("**/duplex.ifc"):
        for extra in ("--size 4096", "--size 4096 --stereo top-bottom", "--size 8192"):
            seconds, memory = timed(render(house, f"--room A102 --trace on --projection equirectangular {extra}"))
            print(f"traced house, {extra}: {seconds:.0f} s, {memory:.0f} MB", flush=True)


def huge() -> None:
    for file in REAL.glob("**/vr-gallery.glb"):
        for width in (20_000, 44_722):
            seconds, memory = timed(render(file, f"--projection equirectangular --size {width}"))
            print(f"{width} wide: {seconds:.0f} s, {memory:.0f} MB", flush=True)


def linework() -> None:
    """Vectors, beside the time that reading the model takes."""
    jobs = [(model(FOLDER, "20.ply"), "--view front --section z=0"), *((file, "--view top --section z=1.2") for file in REAL.glob("**/duplex.ifc"))]
    for file, flags in jobs:
        for shading in ("lines", "profile"):
            drawing: Command = [BUILD / "oriel", "render", file, "-o", FOLDER / "ours.dxf", "--shading", shading, *flags.split()]
            compare(f"{file.name} {shading}", drawing, [BUILD / "oriel", "info", file])


def lengths() -> None:
    """Memory must not grow with a film's length, nor much with the number of mirrors."""
    for frames in (50, 400):
        flags = f"--demo --shading clay --size 480x270 --samples 1 --sequence turntable --frame-count {frames}"
        print(f"GIF of {frames} frames: {timed([BUILD / 'oriel', 'render', '-o', FOLDER / 'ours.gif', *flags.split()])[1]:.0f} MB", flush=True)
    for count in (10, 40):
        file = FOLDER / "mirrors.obj"
        file.write_text("".join(f"o m{n}\nv {n} 0 0\nv {n + 1} 0 0\nv {n} 1 0\nf -3 -2 -1\n" for n in range(count)))
        print(f"{count} mirrors: {timed(render(file, '--size 640' + ''.join(f' --mirror m{n}' for n in range(count))))[1]:.0f} MB", flush=True)


def orbit_once(name: str, layout: str = "one") -> None:
    command: Command = [BUILD / "oriel_frame_bench", model(FOLDER, name), layout, FOLDER / f"moving-{name}-{layout}.png"]
    homes = {"XDG_CACHE_HOME": str(FOLDER / "cache"), "XDG_CONFIG_HOME": str(FOLDER / "settings")}
    print(f"{name}, {layout}:", subprocess.check_output(command, text=True, env=os.environ | homes), end="", flush=True)


def scans() -> None:
    """Each is opened twice, the second time from the cache. It needs 12 GB of memory and of disk."""
    for name in ("100.ply", "2-points.ply", "200-points.ply"):
        shutil.rmtree(FOLDER / "cache/Oriel", ignore_errors=True)
        orbit_once(name)
        orbit_once(name)


def orbit() -> None:
    orbit_once("2.ply", "four")
    for name in ("2.ply", "1-points.splat", "10000-parts.glb", "100000-parts.glb"):
        orbit_once(name)
    if shutil.which("osgviewer"):
        path = FOLDER / "orbit.path"
        path.write_text("0 0 0 6 0 0 0 1\n5 0.2 0 6 0 0 0 1\n")
        words: Command = ["timeout", "20", "stdbuf", "-oL", "osgviewer", "--window", "0", "0", "1920", "1080", "-p", path, model(FOLDER, "2.ply")]
        rates = re.findall(r"frame rate = ([\d.]+)", subprocess.run(words, capture_output=True, text=True).stdout, re.I)
        print(f"orbit 2.ply, osgviewer: {1000 / float(rates[-1]):.0f} ms a frame" if rates else "osgviewer gave no rate")


JOBS = {job.__name__: job for job in (opening, formats, panorama, traced, orbit, scans, linework, huge, lengths)}
FOLDER.mkdir(exist_ok=True)
for chosen in sys.argv[2:] or JOBS:
    JOBS[chosen]()
