#pragma once

#include "core/view/frame.h"

namespace oriel {

/// The middle of the stage's underside, a hair lower so as not to fight with a floor.
glm::dvec3 footOf(const Stage& stage);

/// The distance between the grid's fine lines, in model units.
double gridStep(const Frame& frame);

} // namespace oriel
