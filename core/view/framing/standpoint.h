#pragma once

#include "core/scene/stage/stage.h"

namespace oriel {

/// A place inside the model to look around from: at eye height above a floor, in the open, and central.
/// Nothing when the model is an object rather than a place.
std::optional<glm::dvec3> findStandpoint(const Stage& stage);

/// How high above a floor to stand, given the free height above it; in model units.
double eyeHeight(const Stage& stage, double headroom);

} // namespace oriel
