#pragma once

#include "core/scene/stage/stage.h"

#include <functional>
#include <map>

namespace oriel {

/// Where one section plane meets the surfaces of a stage, in world space.
struct Cut {
    /// Pairs of points: the whole trace, including that of surfaces with no thickness.
    std::vector<glm::dvec3> lines;
    /// Closed outlines. Solid material lies where their winding number is not zero.
    std::vector<std::vector<glm::dvec3>> loops;
};

Cut cutThrough(const Stage& stage, const Section& section);
/// A cut of its own for each group of instances that the plane meets.
std::map<uint32_t, Cut> cutsThrough(const Stage& stage, const Section& section,
                                    const std::function<uint32_t(const Instance&)>& groupOf);

/// Pairs of points: those pieces of the trace that may come within `radius` of a point.
std::vector<glm::dvec3> traceNear(const Stage& stage, const Section& section, glm::dvec3 point, double radius);

} // namespace oriel
