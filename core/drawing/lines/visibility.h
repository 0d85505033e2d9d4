#pragma once

#include "core/base/progress.h"
#include "core/drawing/lines/flat_region.h"
#include "core/drawing/lines/pen_strokes.h"
#include "core/drawing/lines/sight.h"
#include "core/scene/query/surface_kinds.h"

#include <span>

namespace oriel {

/// The parts of edges that show as lines, and the hidden ones too if the frame asks for them. `cuts` hides all that is
/// behind it.
std::vector<PenStroke> strokesOfEdges(std::span<const SightedEdge> edges, const Sight& sight,
                                      std::span<const SurfaceKind> kinds, const RegionCover& cuts,
                                      const Progress& progress);

} // namespace oriel
