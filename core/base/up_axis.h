#pragma once

#include "core/base/named_enum.h"

#include <glm/glm.hpp>

namespace oriel {

enum class UpAxis { Y, Z };

inline Texts namesOf(UpAxis) {
    return {"y", "z"};
}

/// The turn from "level" space (+y up, −z ahead) into a model's own axes.
inline glm::dmat3 worldFromLevel(UpAxis axis) {
    return axis == UpAxis::Y ? glm::dmat3(1) : glm::dmat3(1, 0, 0, 0, 0, 1, 0, -1, 0);
}

inline glm::dvec3 upVector(UpAxis axis) {
    return worldFromLevel(axis)[1];
}

} // namespace oriel
