#pragma once

#include "core/base/progress.h"
#include "core/drawing/lines/sight.h"
#include "core/scene/query/surface_kinds.h"

#include <span>

namespace oriel {

/// Adds the lines along which faces pass through each other. In a model of many triangles, one of the two must be of
/// some size on paper.
void addJunctions(const Sight& sight, std::span<const SurfaceKind> kinds, std::vector<SightedEdge>& edges,
                  const Progress& progress);

} // namespace oriel
