#!/usr/bin/env python3
"""Writes the made-up finds that finds.md shows, in millimetres and with y up: jug.ply, sherd.ply and tablet.ply."""
from math import cos, exp, hypot, pi, sin

WALL = 5
HEIGHT = 150


def write(name, grids):
    """Each grid is rows of (x, y, z, shade of clay)."""
    points, faces = [], []
    for grid in grids:
        first, width = len(points), len(grid[0])
        points += [point for row in grid for point in row]
        corners = (first + row * width + column for row in range(len(grid) - 1) for column in range(width - 1))
        faces += [(at, at + width, at + width + 1, at + 1) for at in corners]
    with open(name, "w") as file:
        file.write(f"ply\nformat ascii 1.0\nelement vertex {len(points)}\n")
        file.writelines(f"property float {axis}\n" for axis in "xyz")
        file.writelines(f"property uchar {channel}\n" for channel in ("red", "green", "blue"))
        file.write(f"element face {len(faces)}\nproperty list uchar int vertex_indices\nend_header\n")
        file.writelines("%.3f %.3f %.3f %d %d %d\n" % (*p[:3], 205 * p[3], 140 * p[3], 98 * p[3]) for p in points)
        file.writelines("4 %d %d %d %d\n" % face for face in faces)


def mottle(x, y):
    return 0.78 + 0.11 * sin(x * 1.3 + 3 * sin(y * 0.9)) + 0.11 * sin(y * 1.7 + 3 * sin(x * 0.6))


def belly(y):
    return 36 + 36 * exp(-(((y - 62) / 46) ** 2)) + 16 * exp((y - HEIGHT) / 13)


def meridian(turn, bottom=None):
    """Up the outside, over the lip and down the inside; to the axis, or to a break at `bottom`."""
    top, low = HEIGHT - WALL / 2, bottom or 0
    grooves = (78, 81, 92 + 5 * sin(12 * turn), 103, 106, 128)
    heights = [low + (top - low) * step / 330 for step in range(331)]
    profile = [(belly(y) - 0.7 * max(exp(-((y - at) ** 2)) for at in grooves), y) for y in heights]
    profile += [(belly(top) + WALL / 2 * (cos(step * pi / 10) - 1), top + WALL / 2 * sin(step * pi / 10)) for step in range(1, 10)]
    profile += [(belly(y) - WALL, y) for y in (top + (low + WALL * (0.4 if bottom else 1) - top) * step / 90 for step in range(91))]
    profile = profile + profile[:1] if bottom else [(0, 0)] + profile + [(0, WALL)]
    return [(r * sin(turn), y, r * cos(turn), 0.9 + 0.1 * mottle(20 * sin(turn), y / 5)) for r, y in profile]


def handle_ring(bend):
    y = 105 + 27 * sin(bend)
    return [(belly(y) - 2 + (30 + 4 * cos(turn)) * cos(bend), y + 4 * cos(turn) * sin(bend), 8 * sin(turn), 0.95)
            for turn in (step * pi / 12 for step in range(25))]


def tablet_point(x, y):
    """Rows of strokes, 0.08 mm deep, that run every way."""
    column, row = round(x / 6), round(y / 7)
    u, v = x - 6 * column, y - 7 * row
    away = [abs(hypot(u, v) - 1.8)] if (column + 3 * row) % 5 == 0 else []
    for stroke in range(2 - len(away)):
        angle = pi / 4 * (column * (row + 3) + stroke * (1 + (column + row) % 3))
        along, across = u * cos(angle) + v * sin(angle), v * cos(angle) - u * sin(angle) + 0.7 * stroke
        away.append(hypot(max(abs(along) - 1.9, 0), across))
    depth = 0.08 * exp(-((min(away) / 0.3) ** 2)) if abs(column) <= 4 and abs(row) <= 2 else 0
    return x, y, 0.4 * sin(x / 9) * cos(y / 8) - x * x / 170 - y * y / 130 - depth, mottle(x, y)


write("jug.ply", [[meridian(step * pi / 180) for step in range(361)], [handle_ring(step * pi / 60) for step in range(-30, 31)]])
write("sherd.ply", [[meridian(step * pi / 180, 118 - 48 * sin(step * pi / 70) ** 0.6 + 4 * sin(step / 4)) for step in range(70)]])
write("tablet.ply", [[[tablet_point(x / 10, y / 10) for y in range(-200, 201)] for x in range(-300, 301)]])
