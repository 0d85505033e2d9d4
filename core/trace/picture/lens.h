#pragma once

#include "core/trace/surfaces/world.h"

namespace oriel::trace {

/// How wide a pixel is along its ray.
struct Cone {
    float width = 0; ///< At the ray's origin.
    float spread = 0;

    float at(float distance) const { return width + spread * distance; }
};

struct EyeRay {
    RaySpan span;
    float skipped = 0;     ///< From the eye to the span's origin, which is moved up to the stage.
    glm::vec3 backdrop{0}; ///< The direction in which the sky is seen.
};

/// One eye's rays in trace space, by position in its picture's pixels.
class Lens {
public:
    /// The frame and the world must outlive it.
    Lens(const Frame& frame, const World& world, EyePlace eye, glm::ivec2 size);

    /// Nothing outside the picture's rim.
    std::optional<EyeRay> rayAt(glm::dvec2 position) const;
    /// From the eye.
    Cone coneAt(glm::dvec2 position) const;
    /// Right, up and back as the picture shows them there, in the world.
    glm::mat3 axesAt(glm::dvec2 position) const;

private:
    /// In camera space, with a direction of unit length.
    Ray unitRayAt(glm::dvec2 position) const;

    const Frame& m_frame;
    const World& m_world;
    Eye m_eye;
    PixelRect m_picture;
    glm::dmat3 m_axes;
    glm::dvec3 m_location;
    bool m_isFlat;
    bool m_hasScale;
};

} // namespace oriel::trace
