#pragma once

#include "core/scene/query/queries.h"
#include "core/scene/stage/selection.h"
#include "core/view/frame.h"

namespace oriel {

/// What is seen at a position in the packed picture's pixels. Points and lines count within `slack` pixels.
std::optional<Hit> pick(const Frame& frame, glm::dvec2 position, double slack = 4);

enum class BoxTest { Within, Touching };

/// The parts that lie wholly within a box of the packed picture's pixels, or that touch it; hidden behind others or
/// not. A large mesh is judged by some thousands of its vertices.
Selection partsInBox(const Frame& frame, glm::dvec2 corner, glm::dvec2 opposite, BoxTest test);

/// Where a world point appears in a pane, in the packed picture's pixels; it may lie outside the pane.
std::optional<glm::dvec2> positionIn(const Frame& frame, const Pane& pane, glm::dvec3 point);

} // namespace oriel
