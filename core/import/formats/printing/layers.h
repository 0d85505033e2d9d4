#pragma once

#include "core/scene/model/material.h"

#include <vector>

/// The blending of 3MF's <multiproperties>, which works in linear light.
namespace oriel::printing {

struct Layer {
    glm::vec4 colour{1};            ///< Linear, with straight alpha.
    const Image* texture = nullptr; ///< Takes the place of `colour` when baking.
    bool multiplies = false;        ///< Otherwise it covers what is below, as far as it is opaque.
    bool isMaterial = false;        ///< Only the first can be.
};

/// The colour of a stack, which starts with its lowest layer.
glm::vec3 blended(const std::vector<Layer>& layers);

/// The stack as one opaque picture of this size, over which each texture is stretched. Around that lies a `border`,
/// in pixels, where textures are transparent.
Image baked(const std::vector<Layer>& layers, glm::ivec2 size, glm::ivec2 border);

} // namespace oriel::printing
