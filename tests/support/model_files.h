#pragma once

#include "core/scene/model/scene.h"
#include "tests/support/sandbox.h"

namespace oriel::test {

/// What a ray down −z meets first.
struct SurfacePoint {
    glm::ivec3 colour{-1}; ///< sRGB, of the material, the vertices and the nearest texel together; −1 for a miss.
    float opacity = 0;
    glm::vec3 normal{0};
    std::string material;
};

/// A test that writes model files and looks at what is read from them.
class ModelFiles : public Sandbox {
protected:
    static Scene from(const std::string& name, std::string_view bytes);
    /// The message, or "accepted".
    static std::string refusal(const std::string& name, std::string_view bytes);
    static std::string zipped(const std::map<std::string, std::string>& parts);
    /// A PNG file's bytes, from its rows of pixels.
    static std::string png(const std::vector<std::vector<QRgb>>& rows);
    /// Hidden nodes let the ray pass.
    static SurfacePoint at(const Scene& scene, double x, double y);
};

constexpr glm::ivec3 pureRed(255, 0, 0);
constexpr glm::ivec3 pureGreen(0, 255, 0);
constexpr glm::ivec3 pureBlue(0, 0, 255);
constexpr glm::ivec3 plainGrey(203);

} // namespace oriel::test
