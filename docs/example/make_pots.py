#!/usr/bin/env python3
"""Writes the made-up pottery that sheets.md shows into the folder `pottery`, in millimetres and with y up."""
from math import cos, hypot, pi, sin
from pathlib import Path

# The middle of each wall as (radius, height), from the axis to the lip; its thickness; and the degrees that survive.
POTS = {
    "SF 12": ([(0, 4), (26, 4), (36, 6), (72, 60), (84, 112), (62, 150), (52, 164), (62, 180)], 6, 360),
    "SF 17": ([(0, 3), (14, 3), (22, 4), (24, 18), (48, 52), (46, 88), (33, 104), (33, 122), (37, 128)], 4, 360),
    "SF 23": ([(0, 3), (24, 3), (34, 5), (62, 34), (80, 44), (78, 58), (88, 74)], 5, 360),
    "SF 31": ([(0, 3), (14, 3), (22, 4), (40, 24), (46, 50), (52, 56)], 4, 360),
    "SF 40": ([(0, 4), (50, 4), (70, 4), (84, 18), (90, 32), (100, 34)], 6, 360),
    "SF 44": ([(96, 0), (94, 20), (80, 42), (72, 54), (84, 68)], 7, 80),
}


def rounded(line):
    """Chaikin's corner cutting, which keeps both ends."""
    for _ in range(4):
        pairs = zip(line, line[1:])
        cut = [(r + (s - r) * share, y + (z - y) * share) for (r, y), (s, z) in pairs for share in (0.25, 0.75)]
        line = line[:1] + cut + line[-1:]
    return line


def section(middle, thickness):
    """Up the outside, over a round lip and down the inside. The outside has two grooves."""
    outside, inside = [], []
    for index, (r, y) in enumerate(middle):
        (r0, y0), (r1, y1) = middle[max(index - 1, 0)], middle[min(index + 1, len(middle) - 1)]
        half = thickness / 2 / hypot(r1 - r0, y1 - y0)
        out = ((y1 - y0) * half, (r0 - r1) * half)
        depth = 0.7 if index - int(0.62 * len(middle)) in (0, 3) else 1
        outside.append((r + out[0] * depth, y + out[1] * depth))
        inside.append((r - out[0], y - out[1]))
    turns = [step * pi / 8 for step in range(1, 8)]
    lip = [(r + out[0] * cos(turn) - out[1] * sin(turn), y + out[0] * sin(turn) + out[1] * cos(turn)) for turn in turns]
    return outside + lip + inside[::-1]


Path("pottery").mkdir(exist_ok=True)
for name, (line, thickness, degrees) in POTS.items():
    profile = section(rounded(line), thickness)
    profile += profile[:1] if degrees < 360 else []
    turns = [step * pi / 90 for step in range(degrees // 2 + 1)]
    with open(f"pottery/{name}.obj", "w") as file:
        file.writelines(f"v {r * sin(turn):.3f} {y:.3f} {r * cos(turn):.3f}\n" for turn in turns for r, y in profile)
        count = len(profile)
        corners = (step * count + point + 1 for step in range(len(turns) - 1) for point in range(count - 1))
        file.writelines(f"f {at} {at + count} {at + count + 1} {at + 1}\n" for at in corners)
