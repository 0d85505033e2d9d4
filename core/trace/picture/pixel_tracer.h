#pragma once

#include "core/trace/picture/shader.h"

namespace oriel::trace {

struct TracedPixel {
    glm::vec4 shown{0};    ///< Developed, linear and premultiplied; with its own rough reflection.
    glm::vec3 radiance{0}; ///< Likewise, before it was developed.
    RoughReflection reflection = {};
    float pixelAngle = 0; ///< Radians.
};

/// Makes the pixels of one eye's picture, on one thread.
class PixelTracer {
public:
    /// All must outlive it.
    PixelTracer(const Frame& frame, const LightingRig& rig, LightCache& cache, const Development& development,
                EyePlace eye, glm::ivec2 size, int samples);

    TracedPixel trace(glm::ivec2 pixel);
    /// As Camera::depthOf measures it; 0 where there is nothing.
    float depthAt(glm::ivec2 pixel);
    /// Of the surface that counts most in the pixel's middle, if a lit one does.
    std::optional<Shade> meter(glm::ivec2 pixel);

private:
    void look(glm::ivec2 pixel, int samples);

    const Frame& m_frame;
    const LightingRig& m_rig;
    const Development& m_development;
    int m_samples;
    bool m_drawsOutlines;
    Lens m_lens;
    Sight m_sight;
    Shader m_shader;
    Cone m_cone;
    std::vector<Shade> m_shades;
};

/// Pixels around, from which `withSmoothReflection` takes.
constexpr int reflectionReach = 3;

/// A pixel's colour, with its rough reflection averaged over the neighbours on the same surface.
/// `pixels` are the rows of an area of `size`.
glm::vec4 withSmoothReflection(std::span<const TracedPixel> pixels, glm::ivec2 size, glm::ivec2 place,
                               const Development& development);

} // namespace oriel::trace
