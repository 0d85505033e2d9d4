#include "core/view/daylight/daylight_look.h"

#include "core/view/daylight/sun_position.h"

#include <cmath>

namespace oriel {

std::optional<GeoPlace> decidedPlace(const Look& look, const Stage& stage) {
    if (look.daylight.place)
        return look.daylight.place;
    for (const auto& scene : stage.scenes())
        if (const Georeference& own = scene->georeference; own.hasPlace)
            return GeoPlace{own.latitude, own.longitude};
    return std::nullopt;
}

CivilTime decidedDate(const Look& look, GeoPlace place) {
    constexpr int twentiethOfMarch = 79;
    return look.daylight.date.value_or(
        CivilTime{2026, twentiethOfMarch, CivilTime::secondsPerDay / 2, nauticalOffset(place)});
}

int nauticalOffset(GeoPlace place) {
    return 60 * int(std::lround(place.longitude / 15));
}

double decidedNorth(const Look& look, const Stage& stage) {
    if (look.daylight.north)
        return *look.daylight.north;
    for (uint32_t model = 0; model < stage.scenes().size(); ++model) {
        const Scene& scene = *stage.scenes()[model];
        const Georeference& own = scene.georeference;
        if (!own.hasPlace && own.north == 0 && own.coordinateSystem.empty())
            continue;
        const double angle = glm::radians(own.north);
        const glm::dvec3 inModel = worldFromLevel(scene.upAxis) * glm::dvec3(std::sin(angle), 0, -std::cos(angle));
        const glm::dvec3 level = glm::dmat3(stage.worldFromModel(model)) * inModel * worldFromLevel(stage.upAxis());
        if (std::hypot(level.x, level.z) < 1e-6 * std::abs(level.y))
            return own.north; // The model lies on its side.
        return glm::mod(std::round(glm::degrees(std::atan2(level.x, -level.z)) * 1e9) / 1e9, 360.0);
    }
    return 0;
}

void decideDaylight(Look& look, const Stage& stage, bool prefersSky) {
    Daylight& daylight = look.daylight;
    const bool isPlaced = daylight.placesSun();
    look.environment =
        look.environment.value_or(isPlaced || prefersSky ? "sky" : (stage.isOpenAir() ? "daylight" : "studio"));
    look.sun = look.sun.value_or(hasTrueSun(look) || look.environment == "daylight");
    look.cutCastsShadows = look.cutCastsShadows.value_or(isPlaced);
    if (hasTrueSun(look) && look.sunSoftness == Look().sunSoftness)
        look.sunSoftness = trueSunWidth;
    daylight.north = decidedNorth(look, stage);
    if (const auto place = decidedPlace(look, stage); place && isPlaced) {
        daylight.place = place;
        daylight.date = decidedDate(look, *place);
        const SunPosition sun = sunPosition(*place, *daylight.date);
        // The front is at the bottom of the top view, and the angle from it runs anticlockwise.
        look.sunAngles = {std::remainder(180 - *daylight.north - sun.bearing, 360), sun.height};
    }
}

} // namespace oriel
