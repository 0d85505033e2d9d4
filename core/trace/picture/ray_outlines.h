#pragma once

#include "core/trace/picture/lens.h"

namespace oriel::trace {

/// Finds lines by comparing rays that lie a line's width apart, for a picture that the rasteriser cannot draw.
class RayOutlines {
public:
    /// All must outlive it.
    RayOutlines(const Frame& frame, const World& world, const Lens& lens)
        : m_frame(frame), m_world(world), m_lens(lens) {}

    static bool areWantedBy(const Frame& frame);
    /// The share of a pixel that lines cover.
    float inkAt(glm::ivec2 pixel, int samples) const;

private:
    std::optional<Spot> spotAt(glm::dvec2 position) const;
    bool liesBetween(const std::optional<Spot>& one, const std::optional<Spot>& other, float apart) const;
    /// Whether a line passes within `reach` pixels.
    bool passesNear(glm::dvec2 position, double reach, float pixelWidth) const;

    const Frame& m_frame;
    const World& m_world;
    const Lens& m_lens;
};

} // namespace oriel::trace
