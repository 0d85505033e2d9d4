#pragma once

#include "core/drawing/lines/flat_region.h"
#include "core/drawing/lines/pen_strokes.h"
#include "core/drawing/lines/sight.h"
#include "core/scene/query/surface_kinds.h"

#include <span>

namespace oriel {

/// The cuts that face the eye, on paper.
struct DrawnCuts {
    std::vector<FlatRegion> solids; ///< One for each section.
    FlatRegion cover;               ///< Those, and the fittings that are cut.
    std::vector<PenStroke> strokes;
};

DrawnCuts drawnCutsOf(const Sight& sight, std::span<const SurfaceKind> kinds);

/// Adds the rims that the camera's range leaves, and the sections that are seen from behind or edge-on.
void addClippedRims(const Sight& sight, std::vector<SightedEdge>& edges);

} // namespace oriel
