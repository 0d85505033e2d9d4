#pragma once

#include "core/view/frame.h"

namespace oriel {

/// In the order in which they win.
enum class SnapKind { CutCorner, CutLine, Corner, Edge, CutFace, Face };

struct Snap {
    glm::dvec3 point{0};
    SnapKind kind = SnapKind::Face;
    uint32_t model = 0;
};

/// What the user most likely means by a position in the packed picture: a visible corner, edge or cut line within
/// `reach` pixels, and else the surface there. The sides of triangles within a flat or smooth surface are no edges.
std::optional<Snap> snap(const Frame& frame, glm::dvec2 position, double reach = 8);

} // namespace oriel
