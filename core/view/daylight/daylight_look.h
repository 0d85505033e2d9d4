#pragma once

#include "core/scene/stage/stage.h"
#include "core/view/look.h"

namespace oriel {

/// Degrees across.
constexpr double trueSunWidth = 0.53;

/// The look's, or else that of the first model that has one.
std::optional<GeoPlace> decidedPlace(const Look& look, const Stage& stage);

/// The look's, or else noon at the March equinox, by the clock of the place's longitude.
CivilTime decidedDate(const Look& look, GeoPlace place);

/// Minutes ahead of UTC in the nautical time zone, which knows neither borders nor summer time.
int nauticalOffset(GeoPlace place);

/// Degrees clockwise from the top of the top view: the look's, or else the model's own as the user has turned it.
double decidedNorth(const Look& look, const Stage& stage);

/// Decides the environment and the sun, whose angles follow from a place and a date. A date without any place leaves
/// the angles as they are.
void decideDaylight(Look& look, const Stage& stage, bool prefersSky);

/// Whether the sun stands for the real one, whose shadows are measured, and not for a photographer's lamp.
inline bool hasTrueSun(const Look& look) {
    return look.daylight.placesSun() || look.hasPhysicalSky();
}

} // namespace oriel
