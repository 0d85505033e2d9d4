#pragma once

#include <glm/glm.hpp>

namespace oriel {

/// As OpenGL reads a texture that is clamped to its edges; `share` runs from 0 to 1 across it.
inline glm::vec3 bilinear(const glm::vec3* texels, glm::ivec2 size, glm::vec2 share) {
    const glm::vec2 at = glm::clamp(share * glm::vec2(size) - 0.5F, glm::vec2(0), glm::vec2(size - 1));
    const glm::ivec2 low(at);
    const glm::ivec2 high = glm::min(low + 1, size - 1);
    const auto row = [&](int y) {
        return glm::mix(texels[y * size.x + low.x], texels[y * size.x + high.x], at.x - float(low.x));
    };
    return glm::mix(row(low.y), row(high.y), at.y - float(low.y));
}

} // namespace oriel
