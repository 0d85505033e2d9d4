#pragma once

#include "core/scene/stage/stage.h"

namespace oriel {

/// What remains of an instance's triangles on the positive side of a world-space plane, given as (normal, offset).
std::optional<Instance> clippedInstance(Instance instance, glm::dvec4 plane);

} // namespace oriel
