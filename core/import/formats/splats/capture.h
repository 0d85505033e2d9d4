#pragma once

#include "core/import/scene_builder.h"

/// The formats of Gaussian splats.
namespace oriel::splats {

constexpr size_t mostSplats = 100'000'000;
constexpr int highestDegree = 4;

/// Of spherical harmonics up to this degree, without the first.
constexpr size_t coefficientsOf(int degree) {
    return size_t(degree) * size_t(degree + 2);
}

/// From the first coefficient of the harmonics, whose function is 1 / (2 √π) in every direction.
inline glm::vec3 colourFromConstant(glm::vec3 coefficient) {
    return 0.5F + 0.28209479F * coefficient;
}

inline float sigmoid(float logit) {
    return 1 / (1 + std::exp(-logit));
}

/// The four parts of a unit quaternion, from the place of its largest and the other three in order.
glm::vec4 withLargestPart(size_t place, glm::vec3 others);

inline glm::vec4 xyzwFromWxyz(glm::vec4 parts) {
    return {parts[1], parts[2], parts[3], parts[0]};
}

/// The members mean what those of Splats do, but the rotation may have any length.
struct Gaussian {
    glm::dvec3 position;
    glm::vec3 scales;
    glm::vec4 rotation;
    glm::vec3 colour;
    float opacity;
};

/// Which way is up in a format.
enum class Upward { PlusY, MinusY };

/// The splats of one file while it is being read.
class Capture {
public:
    /// Throws Error for too many. Whatever tells that the file is cut off should be checked first.
    Capture(SceneBuilder& builder, size_t count, int degree);

    /// In order, as it also reports progress.
    void set(size_t index, const Gaussian& gaussian);
    /// `coefficient` is 0 for the second. After `set` of the same splat.
    void setHarmonic(size_t index, size_t coefficient, glm::vec3 rgb);
    /// Hands them to the builder.
    void finish(Upward upward);

private:
    void leaveOut(size_t index);

    SceneBuilder& m_builder;
    MeshData m_mesh;
};

} // namespace oriel::splats
