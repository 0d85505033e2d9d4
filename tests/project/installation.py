"""Installs Oriel, moves the installation, and then uses its program, thumbnailer and library."""
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "docs/example"
STEP_FILE = Path(__file__).resolve().parents[1] / "fuzz/seeds/pin.step"
RELEASED_PROGRAM = Path(__file__).resolve().parents[1] / "released/0.1.0/library"


def run(*words: object) -> None:
    subprocess.run([str(word) for word in words], check=True)


def build(source: Path, folder: Path, prefix: Path) -> None:
    run("cmake", "-S", source, "-B", folder, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", folder)


def png_size(file: Path) -> tuple[int, ...]:
    return struct.unpack(">II", file.read_bytes()[16:24])


with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    run("cmake", "--install", sys.argv[1], "--prefix", folder / "first")
    prefix = (folder / "first").rename(folder / "moved")
    model = folder / "a model.obj"
    model.write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    run(prefix / "bin/oriel-thumbnailer", model, folder / "thumbnail", 64)
    assert png_size(folder / "thumbnail") == (64, 64)
    run(prefix / "bin/oriel-thumbnailer", STEP_FILE, folder / "thumbnail", 32)  # This needs the module for OpenCASCADE.
    assert png_size(folder / "thumbnail") == (32, 32)
    run(prefix / "bin/oriel", "render", model, "--size", 8, "--heights", folder / "h.tif", "-o", folder / "map.tif")
    assert (folder / "h.tif").exists()  # This needs the module for libgeotiff.
    build(EXAMPLE, folder / "build", prefix)
    run(folder / "build/panorama", model, folder / "pair.png")
    assert png_size(folder / "pair.png") == (1024, 1024)
    run(prefix / "bin/oriel", "save", model, "--size", "24x12", "--save-export", "small.png", "-o", folder / "scene.oriel")
    run(folder / "build/deliver", model, folder / "scene.oriel", folder / "out")
    assert png_size(folder / "out/traced.png") == (160, 90) and png_size(folder / "out/small.png") == (24, 12)
    assert "<path" in (folder / "out/front.svg").read_text()
    build(RELEASED_PROGRAM, folder / "released", prefix)
    run(folder / "released/promises", folder)
