#pragma once

#include "core/scene/stage/stage.h"

namespace oriel {

/// Points as radius and height.
using ProfileLine = std::vector<glm::dvec2>;

/// Where a half-plane that starts from a vessel's axis meets the surface.
struct Meridian {
    std::vector<ProfileLine> lines; ///< A closed one ends on its first point.
    Box bounds;                     ///< Radius in x, and height in y.

    bool empty() const { return lines.empty(); }
    /// Where the surface passes this height, from the outside in.
    std::vector<double> radiiAt(double height) const;
    /// The greatest radius at each of `count` heights; 0 where there is no surface.
    std::vector<double> outerRadii(double lowest, double step, size_t count) const;
    Meridian upsideDown() const;
};

/// Evenly spaced about the y axis of a rigid frame, from the azimuth `first` on. An azimuth is in degrees from that
/// frame's z towards its x. Sections do not count.
std::vector<Meridian> cutMeridians(const Stage& stage, const glm::dmat4& worldFromVessel, size_t count, double first);

} // namespace oriel
