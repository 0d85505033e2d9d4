#pragma once

#include "core/scene/model/material.h"

#include <string>

namespace oriel {

/// For a vertex with no colour among others that have one: the grey of the plain material.
constexpr glm::u8vec4 unpaintedColour(203, 203, 203, 255);

/// Shows the colours of a mesh's vertices, or of a photograph, as they are.
inline Material whiteMaterial(std::string name) {
    return {.baseColour = glm::vec4(1), .roughness = 0.8F, .name = std::move(name)};
}

/// From channels that run from 0 to 1. What is not a number becomes 0.
inline glm::u8vec4 colourBytes(glm::vec4 colour) {
    return glm::round(glm::min(glm::vec4(1), glm::max(glm::vec4(0), colour)) * 255.0F);
}

} // namespace oriel
