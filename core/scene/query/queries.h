#pragma once

#include "core/scene/stage/stage.h"

/// Geometric questions about a stage, answered on the processor in double precision and in world space.
namespace oriel {

struct Hit {
    const Instance* instance = nullptr;
    double distance = 0;
    glm::dvec3 point{0};
    glm::dvec3 normal{0};              ///< Of the front side; zero for points and lines.
    std::array<glm::dvec3, 3> corners; ///< Of the primitive, for snapping.
};

struct RayQuery {
    glm::dvec3 origin{0};
    glm::dvec3 direction{0, 0, -1}; ///< Of unit length.
    double nearest = 0;
    double farthest = infinity;
    /// Points and lines count when within `radius + spread · distance` of the ray.
    double radius = 0;
    double spread = 0;
    /// Passes through what a picture would not show: cut-away parts, and the backs of one-sided triangles.
    bool asDrawn = true;
};

std::optional<Hit> castRay(const Stage& stage, const RayQuery& query);
/// The distance to the nearest primitive; infinite on an empty stage.
double clearance(const Stage& stage, glm::dvec3 point);
/// The one with the nearest primitive; null on an empty stage.
const Instance* nearestInstance(const Stage& stage, glm::dvec3 point);

/// The stage must not be empty.
glm::dvec3 outermostVertex(const Stage& stage, glm::dvec3 direction);
/// The least height above the plane `base` of anything that lies on its positive side and on that of all `sides`, and
/// is not cut away. Planes are (normal, offset); `base` has a unit normal. Infinite when there is nothing.
double leastHeightWithin(const Stage& stage, glm::dvec4 base, std::span<const glm::dvec4> sides);

/// What remains of a convex polygon on the positive side of a plane.
void clipPolygon(std::vector<glm::dvec3>& polygon, glm::dvec4 plane);

/// Whether a section removes the point. `except` is one of the stage's that does not count.
bool isCutAway(const Stage& stage, glm::dvec3 point, const Section* except = nullptr);

inline double heightAbove(glm::dvec4 plane, glm::dvec3 point) {
    return glm::dot(glm::dvec3(plane), point) + plane.w;
}

} // namespace oriel
