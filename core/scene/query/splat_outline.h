#pragma once

#include "core/scene/stage/stage.h"

#include <span>

namespace oriel {

/// For each direction, the outermost vertex of a stage that is not a stray splat. The stage must not be empty.
std::vector<glm::dvec3> outlineWithoutStrays(const Stage& stage, std::span<const glm::dvec3> directions);

} // namespace oriel
