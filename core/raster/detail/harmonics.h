#pragma once

#include "core/scene/model/mesh.h"

namespace oriel {

/// In display values, seen along a unit direction in the mesh's space.
glm::vec3 splatColour(const Splats& splats, size_t index, glm::vec3 direction);

} // namespace oriel
