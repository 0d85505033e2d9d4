#pragma once

#include "core/base/recent_cache.h"
#include "core/scene/stage/stage.h"

namespace oriel {

struct SurfaceSample {
    glm::dvec3 point{0};
    glm::dvec3 normal{0}; ///< Of its triangle, and of unit length.
};

/// Points of the triangles that are shown, in world space, spread evenly by area. Sections do not count.
std::vector<SurfaceSample> sampleSurface(const Stage& stage, size_t count);

/// The triangles that a stage shows, as a cache's key. Edits that move none of them leave it the same.
using ShownSurface = std::vector<std::pair<Identity<Mesh>, glm::dmat4>>;
ShownSurface shownSurfaceOf(const Stage& stage);

} // namespace oriel
