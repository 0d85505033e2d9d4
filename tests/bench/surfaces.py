"""Makes the benchmark's models: a rippled ring with as many triangles as asked, and a field of separate parts."""
import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def ring_part(rows: int, index: Array) -> tuple[Array, Array]:
    """Those vertices, and the two triangles that follow each."""
    around, over = index // rows * np.pi / rows, index % rows * 2 * np.pi / rows
    thickness = 0.44 + 0.05 * np.cos(8 * around + 2 * np.sin(6 * over)) + 0.007 * np.sin(57 * around) * np.cos(47 * over)
    plan = (1 + thickness * np.cos(over)) * np.exp(1j * around)
    points = np.column_stack([plan.real, plan.imag, thickness * np.sin(over)])
    beside = index - index % rows + (index + 1) % rows
    ahead, across = (index + rows) % (2 * rows * rows), (beside + rows) % (2 * rows * rows)
    return points.astype("<f4"), np.column_stack([index, ahead, across, index, across, beside]).reshape(-1, 3).astype("<u4")


def ring(triangles: int) -> tuple[Array, Array]:
    rows = round((triangles / 4) ** 0.5)
    return ring_part(rows, np.arange(2 * rows * rows))


def write_ply(file: Path, triangles: int, is_cloud: bool) -> None:
    """In pieces, as the largest would not fit in memory."""
    rows, step = round((triangles / 4) ** 0.5), 1 << 18
    count = 2 * rows * rows
    header = ["ply", "format binary_little_endian 1.0", f"element vertex {count}", *(f"property float {axis}" for axis in "xyz")]
    header += [] if is_cloud else [f"element face {2 * count}", "property list uchar int vertex_indices"]
    with file.open("wb") as out:
        body = out.write("\n".join([*header, "end_header\n"]).encode())
        for first in range(0, count, step):
            points, faces = ring_part(rows, np.arange(first, min(first + step, count)))
            out.seek(body + 12 * first)
            out.write(points.tobytes())
            out.seek(body + 12 * count + 26 * first)
            out.write(b"" if is_cloud else with_prefix(b"\3", faces))


def glb(points: Array, faces: Array, nodes: list[dict[str, Any]]) -> bytes:
    arrays = [(points, "VEC3", 5126, len(points)), (faces, "SCALAR", 5125, faces.size)]
    meshes = 1 + max(node["mesh"] for node in nodes)
    document: dict[str, Any] = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}] * meshes,
        "buffers": [{"byteLength": points.nbytes + faces.nbytes}],
        "bufferViews": [{"buffer": 0, "byteOffset": n * points.nbytes, "byteLength": a[0].nbytes} for n, a in enumerate(arrays)],
        "accessors": [{"bufferView": n, "type": a[1], "componentType": a[2], "count": a[3]} for n, a in enumerate(arrays)],
    }
    document["accessors"][0] |= {"min": points.min(0).tolist(), "max": points.max(0).tolist()}
    text = json.dumps(document).encode()
    chunks = [(text.ljust(-(-len(text) // 4) * 4), b"JSON"), (points.tobytes() + faces.tobytes(), b"BIN\0")]
    body = b"".join(struct.pack("<I", len(data)) + kind + data for data, kind in chunks)
    return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body


def with_prefix(prefix: bytes, rows: Array, suffix: bytes = b"") -> bytes:
    def column(text: bytes) -> Array:
        return np.tile(np.frombuffer(text, "u1"), (len(rows), 1))

    return np.hstack([column(prefix), rows.reshape(len(rows), -1).view("u1"), column(suffix)]).tobytes()


def model(folder: Path, name: str) -> Path:
    """`name` is such as 2.ply for two million triangles, 20-points.ply, 1-points.splat or 10000-parts.glb. Files are made once."""
    file = folder / name
    if file.exists():
        return file
    folder.mkdir(exist_ok=True)
    if name.endswith("-parts.glb"):
        count = int(name.split("-")[0])
        side = round(count ** 0.5)
        nodes = [{"mesh": n, "name": f"part {n}", "translation": [n % side * 3.5, n // side * 3.5, 0]} for n in range(count)]
        file.write_bytes(glb(*ring(100), nodes))
        return file
    is_cloud = "points" in name
    triangles = int(file.stem.split("-")[0]) * (2_000_000 if is_cloud else 1_000_000)
    if file.suffix == ".ply":
        write_ply(file, triangles, is_cloud)
        return file
    points, faces = ring(triangles)
    if file.suffix == ".splat":
        random = np.random.default_rng(1)
        sizes = random.lognormal(0, 0.5, points.shape) * 4 / len(points) ** 0.5
        colours = np.column_stack([128 + 80 * points, random.uniform(60, 255, len(points))])
        turns = random.integers(0, 256, (len(points), 4))
        file.write_bytes(np.hstack([np.hstack([points, sizes]).astype("<f4").view("u1"), colours.astype("u1"), turns.astype("u1")]).tobytes())
    elif file.suffix == ".stl":
        file.write_bytes(struct.pack("<80xI", len(faces)) + with_prefix(bytes(12), points[faces], bytes(2)))
    elif file.suffix == ".obj":
        with file.open("w") as text:
            text.writelines(f"v {x:.6f} {y:.6f} {z:.6f}\n" for x, y, z in points.tolist())
            text.writelines(f"f {a} {b} {c}\n" for a, b, c in (faces + 1).tolist())
    else:
        file.write_bytes(glb(points, faces, [{"mesh": 0}]))
    return file
