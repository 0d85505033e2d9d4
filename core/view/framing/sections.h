#pragma once

#include "core/scene/stage/stage.h"

/// Where to cut, when the user has not said.
namespace oriel {

/// A little below eye height in a building, where plans are cut; through the middle of anything else.
Section planSection(const Stage& stage);

Section middleSection(const Stage& stage, glm::dvec3 normal);

/// One to add to the stage's: across the direction of view when that is along an axis, and else the first of a plan and
/// two elevations that it lacks.
Section nextSection(const Stage& stage, glm::dvec3 forward);

/// Whether an eye of the camera, standing at `eye`, looks at the cut's face and not at its back or its edge.
bool isSeenFromOutside(const Section& section, const Camera& camera, glm::dvec3 eye);

} // namespace oriel
