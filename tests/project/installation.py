"""Installs Oriel, moves the installation, and then uses its program, thumbnailer and library."""
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "docs/example"


def run(*words: object) -> None:
    subprocess.run([str(word) for word in words], check=True)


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
    run("cmake", "-S", EXAMPLE, "-B", folder / "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", folder / "build")
    run(folder / "build/panorama", model, folder / "pair.png")
    assert png_size(folder / "pair.png") == (1024, 1024)
