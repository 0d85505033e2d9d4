#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace oriel {

/// Two world points for a distance, or three for the angle at the middle one.
using Measurement = std::vector<glm::dvec3>;

} // namespace oriel
