#pragma once

#include "core/scene/query/queries.h"

/// Point clouds on a stage, and the slices that sections take from them.
namespace oriel {

/// Gaussian splats are stored as points too, but are no cloud.
inline bool isCloud(const Mesh& mesh) {
    return mesh.primitive == Primitive::Points && mesh.splats.empty();
}

/// Whether any model has one, shown or not.
bool hasClouds(const Scenes& scenes);

/// The thickness that was chosen, or else about a hundredth of the clouds' size; 0 without clouds.
double sliceThickness(const Stage& stage);

/// Whether sections remove a point of a cloud. With a `slice`, what stays is a layer of that thickness, with the faces
/// of the cut in its middle.
bool isCutFromCloud(const Stage& stage, glm::dvec3 point, std::optional<double> slice);

/// Planes that hold such a slice on their positive sides.
std::vector<glm::dvec4> planesAroundSlice(const Stage& stage, double thickness);

/// As castRay, for a caller that deals with the clouds itself.
std::optional<Hit> castRayPastClouds(const Stage& stage, const RayQuery& query);

} // namespace oriel
