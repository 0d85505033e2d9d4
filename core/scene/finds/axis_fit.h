#pragma once

#include "core/scene/finds/surface_samples.h"

#include <span>

namespace oriel {

struct AxisLine {
    glm::dvec3 point{0};
    glm::dvec3 direction{0, 1, 0}; ///< Of unit length.

    /// Columns: two directions across it, and its own.
    glm::dmat3 axes() const;
    bool operator==(const AxisLine&) const = default;
};

/// The line about which most of a surface is round, pointing either way. Handles and broken edges are passed over.
/// The samples must not be empty.
AxisLine fitAxis(std::vector<SurfaceSample> samples);

/// A few unlike lines that most normals nearly meet, the likeliest first. The samples lie within 1 of the origin.
std::vector<AxisLine> guessAxes(std::span<const SurfaceSample> samples);

} // namespace oriel
