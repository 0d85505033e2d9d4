"""Small models under the names that the manual uses."""
import math
import random
import shutil
import struct
import zipfile
from pathlib import Path

SEEDS = Path(__file__).resolve().parents[1] / "fuzz/seeds"
TETRAHEDRON = "v 0 0 0\nv .2 0 0\nv 0 .2 0\nv 0 0 .2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
WARP_MESH = "2\n2 2\n-1.78 -1 0 0 0.5\n1.78 -1 1 0 1\n-1.78 1 0 1 1\n1.78 1 1 1 1\n"


def house() -> str:
    """One room, with a window in its south wall."""
    lines = ["IFCPROJECT('project',$,'House',$,$,$,$,(#2),#5)", "IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,#3,$)",
             "IFCAXIS2PLACEMENT3D(#4,$,$)", "IFCCARTESIANPOINT((0.,0.,0.))", "IFCUNITASSIGNMENT((#6))", "IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)",
             "IFCDIRECTION((0.,0.,1.))", "IFCBUILDINGSTOREY('storey',$,'Ground',$,$,$,$,$,$,0.)"]

    def add(text: str) -> str:
        lines.append(text)
        return f"#{len(lines)}"

    def block(kind: str, name: str, foot: str, width: float, depth: float, height: float) -> str:
        place = add(f"IFCAXIS2PLACEMENT3D({add(f'IFCCARTESIANPOINT(({foot}))')},$,$)")
        solid = add(f"IFCEXTRUDEDAREASOLID({add(f'IFCRECTANGLEPROFILEDEF(.AREA.,$,$,{width},{depth})')},{place},#7,{height})")
        body = add(f"IFCSHAPEREPRESENTATION(#2,'Body','SweptSolid',({solid}))")
        return add(f"IFC{kind}('{name}',$,'{name}',$,$,$,{add(f'IFCPRODUCTDEFINITIONSHAPE($,$,({body}))')},$,$)")

    parts = [block("WALL", "South", "0.,-2.1,0.", 6.4, 0.2, 2.6), block("WALL", "North", "0.,2.1,0.", 6.4, 0.2, 2.6),
             block("WALL", "West", "-3.1,0.,0.", 0.2, 4.0, 2.6), block("WALL", "East", "3.1,0.,0.", 0.2, 4.0, 2.6),
             block("SLAB", "Floor", "0.,0.,-0.2", 6.4, 4.4, 0.2), block("ROOF", "Roof", "0.,0.,2.6", 7.0, 5.0, 0.2)]
    add(f"IFCRELVOIDSELEMENT('void',$,$,$,{parts[0]},{block('OPENINGELEMENT', 'Window', '1.,-2.1,0.9', 2.0, 0.5, 1.3)})")
    add(f"IFCRELCONTAINEDINSPATIALSTRUCTURE('parts',$,$,$,({','.join(parts)}),#8)")
    add(f"IFCRELAGGREGATES('rooms',$,$,$,#8,({block('SPACE', 'Kitchen', '0.,0.,0.', 6.0, 4.0, 2.6)}))")
    entities = "".join(f"#{number}={line};\n" for number, line in enumerate(lines, 1))
    return f"ISO-10303-21;\nHEADER;FILE_SCHEMA(('IFC4'));ENDSEC;\nDATA;\n{entities}ENDSEC;\nEND-ISO-10303-21;\n"


def pot(height: float) -> str:
    """With a ribbed wall, so that it looks different from each side."""
    outside = [(0.0, 0.0), *((0.25 + 0.2 * math.sin(step / 8), step / 20) for step in range(21))]
    profile = outside + [(0.9 * radius, max(level, 0.05)) for radius, level in reversed(outside)]
    sides = 48
    turns = [2 * math.pi * side / sides for side in range(sides)]
    points = [f"{height * radius * (1 + 0.01 * math.sin(7 * turn)) * math.cos(turn)} {height * level} {height * radius * math.sin(turn)}"
              for radius, level in profile for turn in turns]
    faces = [f"4 {at} {at + sides} {beside + sides} {beside}" for at in range(len(points) - sides) for beside in [at - at % sides + (at + 1) % sides]]
    header = f"ply\nformat ascii 1.0\nelement vertex {len(points)}\n" + "".join(f"property float {axis}\n" for axis in "xyz")
    return header + f"element face {len(faces)}\nproperty list uchar int vertex_indices\nend_header\n" + "\n".join(points + faces) + "\n"


def write_stand_ins(folder: Path) -> None:
    chance = random.Random(1)
    mound = [(x / 10, y / 10, 2 * math.exp(-((x - 8) ** 2 + y * y) / 300)) for x in range(-30, 30) for y in range(-30, 30)]
    texts = {"house.obj": TETRAHEDRON, "scan.obj": TETRAHEDRON, "mirror.data": WARP_MESH, "house.ifc": house(), "haus.ifc": house(),
             "jug.ply": pot(1.5), "sherd.ply": pot(120), "tablet.ply": pot(60), "finds/1.ply": pot(80), "finds/2.ply": pot(50),
             "trench.obj": "v 412300 287650 40\nv 412320 287650 41\nv 412310 287670 42\nf 1 2 3\n",
             "site.xyz": "x y z\n" + "".join(f"{x} {y} {z}\n" for x, y, z in mound)}
    (folder / "finds").mkdir()
    for name, text in texts.items():
        (folder / name).write_text(text)
    (folder / "garden.splat").write_bytes(b"".join(
        struct.pack("<6f3B5B", x, z, y, 0.1, 0.1, 0.1, *chance.randbytes(3), 255, 255, 128, 128, 128) for x, y, z in mound[::3]))
    for name, seed in {"site.laz": "layered.laz", "hall.e57": "scan.e57", "garden.spz": "gzip-splats.spz"}.items():
        shutil.copy(SEEDS / seed, folder / name)
    with zipfile.ZipFile(folder / "chair.zip", "w") as archive:
        archive.write(SEEDS / "text.fbx", "terrain.fbx")
    with zipfile.ZipFile(folder / "site.zip", "w") as archive:
        archive.writestr("houses/first.obj", TETRAHEDRON)
        archive.write(folder / "chair.zip", "source/inner.zip")
