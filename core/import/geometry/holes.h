#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace oriel {

/// As `triangulate`. `corners` holds rings of these sizes: the outline, and then holes, which may wind either way.
void triangulateWithHoles(std::span<const glm::vec3> corners, std::span<const size_t> ringSizes,
                          std::vector<uint32_t>& triangles);

} // namespace oriel
