#pragma once

#include <glm/glm.hpp>

#include <span>
#include <vector>

namespace oriel {

using Outline = std::vector<glm::dvec3>;

/// A piece of a cut. Where the model is well made, it runs anticlockwise around solid material.
struct TracePiece {
    glm::dvec3 from;
    glm::dvec3 to;
};

/// The outlines of what is solid in one model's cut, given part by part; solid is where their winding number about
/// `normal` is not zero.
std::vector<Outline> solidOutlines(std::span<const std::vector<TracePiece>> parts, glm::dvec3 normal);

} // namespace oriel
