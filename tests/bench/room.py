"""A matt room with a table, lit through one window by a white sky, for Oriel and for Cycles."""
import itertools
import subprocess
from pathlib import Path

import numpy as np

from surfaces import Array

Corner = tuple[float, float, float]

# Metres, with y up. The walls are 0.2 thick, and the window is in the one at −z.
BOXES: dict[str, list[tuple[Corner, Corner]]] = {
    "wall": [((-2.7, 2.7, -2.2), (2.7, 2.9, 2.2)), ((-2.7, 0, -2.2), (-2.5, 2.7, 2.2)), ((2.5, 0, -2.2), (2.7, 2.7, 2.2)),
             ((-2.5, 0, 2), (2.5, 2.7, 2.2)), ((-2.5, 0, -2.2), (-1.2, 2.7, -2)), ((0.3, 0, -2.2), (2.5, 2.7, -2)),
             ((-1.2, 0, -2.2), (0.3, 0.9, -2)), ((-1.2, 2.1, -2.2), (0.3, 2.7, -2))],
    "wood": [((-2.7, -0.2, -2.2), (2.7, 0, 2.2)), ((0.6, 0.7, -0.4), (2, 0.75, 0.5)), ((1.2, 0, 0), (1.4, 0.7, 0.1))],
}
COLOURS = {"wall": (0.75, 0.75, 0.75), "wood": (0.45, 0.3, 0.2)}
FACES = [(1, 2, 4, 3), (5, 7, 8, 6), (1, 5, 6, 2), (3, 4, 8, 7), (1, 3, 7, 5), (2, 6, 8, 4)]
ORIEL = "--trace on --environment white --exposure 0 --projection equirectangular --position 0,1.5,0.5"
CYCLES = f"""
import bpy, sys
model, width, samples, output = sys.argv[-4:]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.wm.obj_import(filepath=model)
for name, colour in {COLOURS}.items():
    tree = bpy.data.materials[name].node_tree
    matt = tree.nodes.new('ShaderNodeBsdfDiffuse')
    matt.inputs['Color'].default_value = (*colour, 1)
    tree.links.new(matt.outputs[0], tree.get_output_node('ALL').inputs[0])
scene = bpy.context.scene
scene.world = bpy.data.worlds.new('sky')
scene.world.color = (1, 1, 1)
bpy.ops.object.camera_add(location=(0, -0.5, 1.5), rotation=(1.5708, 0, 0))
scene.camera = bpy.context.object
scene.render.engine = 'CYCLES'
scene.camera.data.type = 'PANO'
scene.camera.data.cycles.panorama_type = 'EQUIRECTANGULAR'
cycles = scene.cycles
cycles.samples, cycles.use_denoising, cycles.use_adaptive_sampling = int(samples), False, False
if int(samples) > 32:
    cycles.max_bounces, cycles.diffuse_bounces, cycles.sample_clamp_indirect = 64, 64, 0
    cycles.pixel_filter_type = 'BOX'
scene.render.image_settings.file_format = 'OPEN_EXR'
scene.render.resolution_x, scene.render.resolution_y, scene.render.filepath = int(width), int(width) // 2, output
bpy.ops.render.render(write_still=True)
"""


def room(folder: Path) -> Path:
    materials = "".join(f"newmtl {name}\nKd {r} {g} {b}\nKs 0 0 0\n" for name, (r, g, b) in COLOURS.items())
    (folder / "room.mtl").write_text("# Blender MTL File\n" + materials)  # Blender's colours are linear.
    lines = ["mtllib room.mtl"]
    for name, boxes in BOXES.items():
        lines.append(f"usemtl {name}")
        for low, high in boxes:
            lines += [f"v {x} {y} {z}" for x, y, z in itertools.product(*zip(low, high))]
            lines += ["f " + " ".join(str(corner - 9) for corner in face) for face in FACES]
    (folder / "room.obj").write_text("\n".join(lines) + "\n")
    return folder / "room.obj"


def cycles(model: Path, width: int, samples: int, output: Path) -> list[str | Path]:
    """With Blender's own settings at up to 32 samples; above that, with all bounces and nothing clamped."""
    return ["blender", "-b", "--python-expr", CYCLES, "--", model, str(width), str(samples), output]


def luminance(file: Path, width: int) -> Array:
    words = ["ffmpeg", "-v", "error", "-i", str(file), "-f", "rawvideo", "-pix_fmt", "gbrapf32le", "-"]
    planes = np.frombuffer(subprocess.check_output(words), "<f4").reshape(4, width // 2, width)
    return np.tensordot([0.7152, 0.0722, 0.2126], planes[:3], 1)


def block_means(picture: Array) -> Array:
    return np.asarray(picture.reshape(8, len(picture) // 8, 16, -1).mean((1, 3)))


def noise(picture: Array) -> float:
    """Three quarters of the pixels differ from the mean of their eight neighbours by less than this share."""
    around = sum(np.roll(picture, step, (0, 1)) for step in itertools.product((-1, 0, 1), repeat=2) if any(step)) / 8
    return float(np.percentile(abs(picture - around) / np.maximum(around, 1e-9), 75))
