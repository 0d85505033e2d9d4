#include "core/view/daylight/daylight_look.h"

namespace oriel {

std::optional<GeoPlace> ownPlaceOf(const Stage& stage) {
    for (const auto& scene : stage.scenes())
        if (const Georeference& own = scene->georeference; own.hasPlace)
            return GeoPlace{own.latitude, own.longitude};
    return std::nullopt;
}

double decidedNorth(const Look& look, const Stage& stage) {
    return look.daylight.north.value_or(stage.scenes().empty() ? 0 : stage.scenes().front()->georeference.north);
}

void decideDaylight(Look& look, const Stage& stage, bool prefersSky) {
    const bool isPlaced = look.daylight.placesSun();
    look.environment =
        look.environment.value_or(isPlaced || prefersSky ? "sky" : (stage.isOpenAir() ? "daylight" : "studio"));
    look.sun = look.sun.value_or(isPlaced || look.environment == "daylight" || look.hasPhysicalSky());
    look.cutCastsShadows = look.cutCastsShadows.value_or(isPlaced);
    look.daylight.north = decidedNorth(look, stage);
}

} // namespace oriel
