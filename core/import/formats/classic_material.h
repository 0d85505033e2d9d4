#pragma once

#include "core/base/colour.h"
#include "core/scene/model/material.h"

#include <algorithm>
#include <cmath>

/// From the Phong-style materials of older formats.
namespace oriel {

/// The roughness whose highlight is as wide as that of this exponent. Surfaces with no highlight are matt.
inline float roughnessFromShininess(float exponent, glm::vec3 specular) {
    const bool shines = exponent > 0 && std::max({specular.r, specular.g, specular.b}) > 0.02F;
    return shines ? std::clamp(std::pow(2 / (exponent + 2), 0.25F), 0.15F, 0.8F) : 0.85F;
}

inline void setOpacity(Material& material, float opacity) {
    material.baseColour.a = opacity < 1 ? std::max(opacity, 0.0F) : 1;
    material.alphaMode = opacity < 1 ? AlphaMode::Blend : AlphaMode::Opaque;
}

/// These formats give colours as a screen shows them.
inline glm::vec3 classicColour(glm::vec3 colour) {
    return linearFromSrgb(glm::min(glm::vec3(1), glm::max(glm::vec3(0), colour)));
}

} // namespace oriel
