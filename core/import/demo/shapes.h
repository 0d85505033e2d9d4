#pragma once

#include "core/import/geometry/mesh_data.h"

/// Simple solids, as triangles with no normals.
namespace oriel::demo {

/// Appends `part`, placed by a matrix that does not mirror.
void add(MeshData& whole, const MeshData& part, const glm::mat4& wholeFromPart = glm::mat4(1));
glm::mat4 at(glm::vec3 position, float yawDegrees = 0);

MeshData block(glm::vec3 min, glm::vec3 max);
/// Turns a profile of (radius, height), running upward, about the y axis. `flutes` grooves run up its side.
MeshData turned(const std::vector<glm::vec2>& profile, int sides, int flutes = 0);
MeshData ball(float radius, int sides);
/// Fills, from z = −depth/2 to depth/2, the band between two lines of equally many points; `lower` lies to the right
/// of the direction in which they run.
MeshData band(const std::vector<glm::vec2>& lower, const std::vector<glm::vec2>& upper, float depth);
/// Points on an ellipse, between angles in degrees.
std::vector<glm::vec2> arc(glm::vec2 centre, glm::vec2 radii, float from, float to, int steps);
/// Capitals one unit high, centred on x = 0, that read from +z. Knows the letters of the compass points and of ORIEL.
MeshData lettering(std::string_view text, float depth);

} // namespace oriel::demo
