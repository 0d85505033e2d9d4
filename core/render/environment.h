#pragma once

#include "core/scene/model/radiance_map.h"

#include <glm/glm.hpp>

#include <array>
#include <memory>
#include <string>
#include <vector>

namespace oriel {

struct Frame;
struct PhysicalSky;

/// Six square faces, in OpenGL's order.
struct CubeImage {
    int side = 0;
    std::vector<glm::vec3> texels;

    /// Of unit length.
    glm::vec3 directionOf(size_t texel) const;
    glm::vec3 sample(glm::vec3 direction) const;
};

struct Environment {
    /// Each level is half as large as the one before, and blurred by about one of its texels.
    std::vector<CubeImage> levels;
    /// Diffuse light is their sum, weighted by 1, x, y, z, xy, yz, zx, 3y² − 1 and x² − z² of the normal.
    std::array<glm::vec4, 9> irradiance{};
    /// What is seen behind the model: the map of a file, or else a blend from nadir through horizon to zenith.
    RadianceMap map;
    std::array<glm::vec4, 3> gradient{};
    bool hasHorizon = false; ///< The blend is then steepest there.
    /// Null for other environments. It takes the place of both map and blend.
    std::shared_ptr<const PhysicalSky> sky;

    /// The backdrop in a direction of unit length in level space, with the sun's disc, which `levels` leave out.
    /// `pixelAngle` is the radians that a pixel spans.
    glm::vec3 seenTowards(glm::vec3 levelDirection, float pixelAngle) const;

    /// The frame's own. Recent ones are remembered. Throws FileError.
    static std::shared_ptr<const Environment> of(const Frame& frame);
    /// `name` is a file, or that of a built-in one that needs no sun. Recent ones are remembered. Throws FileError.
    static std::shared_ptr<const Environment> named(const std::string& name);
};

} // namespace oriel
