#pragma once

#include "core/scene/model/array.h"

#include <glm/glm.hpp>

namespace oriel {

/// Light from all around, in level space (+y up, −z ahead) and linear.
struct RadianceMap {
    glm::ivec2 size{0};
    Array<glm::vec3> texels; ///< Equirectangular, top row first.
};

} // namespace oriel
