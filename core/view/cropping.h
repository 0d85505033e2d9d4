#pragma once

#include "core/view/view.h"
#include "core/scene/stage/stage.h"

#include <span>

/// Crops of orthographic views. A crop is the lens's box, so it is saved with the view.
namespace oriel {

/// World points around all that is shown but a building model's terrain. Empty if no building is shown.
std::vector<glm::dvec3> buildingOutline(const Stage& stage);
/// World points around the parts, and all below them that is shown.
std::vector<glm::dvec3> outlineOfParts(const Stage& stage, std::span<const NodeId> parts);

/// To world points, with a little of their surroundings. The view must be parallel. Throws FieldError.
View croppedAround(View view, const Stage& stage, std::span<const glm::dvec3> points);
/// To edges that are the world's coordinates along the view's right and up. Throws FieldError.
View croppedBetween(View view, const Stage& stage, glm::dvec2 min, glm::dvec2 max);

} // namespace oriel
