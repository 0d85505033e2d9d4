#pragma once

#include "core/scene/stage/stage.h"
#include "core/view/look.h"

namespace oriel {

/// That of the first model that has one.
std::optional<GeoPlace> ownPlaceOf(const Stage& stage);

/// Degrees clockwise from the top of the top view: the look's, or else the model's own as the user has turned it.
double decidedNorth(const Look& look, const Stage& stage);

/// Decides the environment and the sun, whose angles follow from a place and a date.
void decideDaylight(Look& look, const Stage& stage, bool prefersSky);

} // namespace oriel
