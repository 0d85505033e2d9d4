#pragma once

#include "core/scene/query/queries.h"
#include "core/scene/stage/stage.h"
#include "core/view/view.h"

#include <optional>

/// A person in a model at its true size. Points are the world's.
namespace oriel {

/// Of an eye that someone standing or sitting could have; nothing for one that flies, or is near a small object.
std::optional<double> heightAboveFloor(const Stage& stage, glm::dvec3 eye);

struct Stride {
    glm::dvec3 eye{0};
    bool isBlocked = false;
};

/// Goes the level distance `way`: up and down steps, along walls and through doors. It stops where the floor ends.
Stride walked(const Stage& stage, glm::dvec3 eye, glm::dvec3 way);

/// Whether it is level enough to stand on. A cloud's points have no slope, and pass.
bool isFloor(const Hit& hit, UpAxis upAxis);

/// At eye height over a point of a floor.
glm::dvec3 eyeAbove(const Stage& stage, glm::dvec3 floor);

/// Standing on that point, uncut. A parallel view becomes a perspective; a flat one faces the most open side.
View standingOn(View view, const Stage& stage, double aspect, glm::dvec3 floor);

} // namespace oriel
