#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace oriel {

/// A picture in memory: 8-bit sRGB with straight alpha, top row first.
struct Pixels {
    glm::ivec2 size{0};
    std::vector<uint8_t> rgba;
};

} // namespace oriel
