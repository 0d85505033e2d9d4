#pragma once

#include "core/view/frame.h"

namespace oriel {

/// The middle of the stage's underside, a hair lower so as not to fight with a floor.
glm::dvec3 footOf(const Stage& stage);

/// Parallel rays that rise or fall by less than this are level, as in an elevation.
constexpr double levelSlope = 1e-4;

/// Along the up axis: the given ground level; or, under a true sun, a building's own, unless the view looks below it;
/// or else that of the stage's foot.
double groundHeight(const Frame& frame);

/// Level, matt and without end.
struct OpenGround {
    double height = 0;   ///< Along the up axis.
    glm::vec3 colour{0}; ///< Linear albedo.
};

/// Only under the physical sky, and only where the frame's view should show it.
std::optional<OpenGround> groundOf(const Frame& frame);

/// The distance between the grid's fine lines, in model units.
double gridStep(const Frame& frame);

} // namespace oriel
