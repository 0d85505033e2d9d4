"""Checks that includes run only downwards, that the cameras need neither Qt nor OpenGL, and that types are unique."""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
USES: dict[str, list[str]] = {
    "core/base": [],
    "core/params": ["core/base"],
    "core/scene": ["core/params"],
    "core/camera": ["core/params"],
    "core/view": ["core/scene", "core/camera"],
    "core/import": ["core/scene"],
    "core/render": ["core/view", "core/import"],
    "core/raster": ["core/render"],
    "core/trace": ["core/render"],
    "core/drawing": ["core/view"],
    "core/export": ["core/render", "core/drawing"],
    "core/workspace": ["core/export"],
    "core/library": ["core/workspace", "core/raster", "core/trace"],
    "core/document": ["core/workspace"],
    "ui": ["core/document", "core/raster", "core/trace"],
    "app": ["ui"],
}
PLAIN = ["core/base", "core/params", "core/scene", "core/camera", "core/view", "core/import", "core/render", "core/drawing",
         "core/trace", "core/export", "core/workspace"]


def below(module: str) -> set[str]:
    return {module}.union(*(below(used) for used in USES[module]))


def faults(module: str) -> list[str]:
    found = []
    for file in sorted((ROOT / module).rglob("*.[hc]*")):
        for mark, name in re.findall(r'#include (["<])([^">]+)', file.read_text()):
            is_upward = mark == '"' and not any(name.startswith(used + "/") for used in below(module))
            if is_upward or (module in PLAIN and re.match(r"Q|epoxy|GL/", name)):
                found.append(f"{file.relative_to(ROOT)} must not include {name}")
    return found


def namesakes() -> list[str]:
    """The linker would mix the inline members of two types of one name, and say nothing."""
    homes: dict[str, list[str]] = {}
    for header in sorted(file for module in USES for file in (ROOT / module).rglob("*.h")):
        scope: list[str] = []
        for line in header.read_text().splitlines():
            if opened := re.match(r"namespace ([\w:]+) {", line):
                scope.append(opened[1])
            elif line.startswith("} // namespace"):
                scope.pop()
            elif defined := re.match(r"(?:class|struct) (\w+)(?: final)? [:{]", line):
                homes.setdefault("::".join([*scope, defined[1]]), []).append(str(header.relative_to(ROOT)))
    return [f"{name} is defined in {' and '.join(files)}" for name, files in homes.items() if len(files) > 1]


sys.exit("\n".join([fault for module in USES for fault in faults(module)] + namesakes()) or None)
