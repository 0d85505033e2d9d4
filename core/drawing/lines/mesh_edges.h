#pragma once

#include "core/drawing/lines/sight.h"

namespace oriel {

/// Adds an instance's silhouettes, creases and borders, or its own lines; clipped, but hidden or not. A border may turn
/// out to be no more than a seam in a surface.
void addEdgesOf(const Instance& instance, const Sight& sight, std::vector<SightedEdge>& edges);

} // namespace oriel
