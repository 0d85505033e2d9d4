#include "core/export/job/day_sequence.h"

#include "core/params/key_within.h"
#include "core/view/daylight/daylight_look.h"
#include "core/view/daylight/sun_position.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

GeoPlace neededPlace(const Look& look, const Stage& stage) {
    if (const auto place = decidedPlace(look, stage))
        return *place;
    throw ModelMismatch(keyWithin(&Look::daylight, &Daylight::place),
                        "is needed to find the sun, since the model does not say where on Earth it stands");
}

/// Seconds after midnight.
std::vector<int> momentsWithin(int first, int last, const ExportOptions& options) {
    constexpr int usualStep = 300;
    std::vector<int> moments;
    if (const auto count = options.frameCount) {
        for (int frame = 0; frame < *count; ++frame)
            moments.push_back(first + int(std::lround(double(last - first) * frame / std::max(*count - 1, 1))));
        return moments;
    }
    // Sunrise is at some odd time, and stamps read better at round ones.
    const int start = options.day.hours ? first : int(std::floor(double(first) / usualStep)) * usualStep;
    for (int moment = start; moment <= last; moment += usualStep)
        moments.push_back(moment);
    return moments;
}

} // namespace

void checkDaylight(const ExportJob& job, const std::vector<NamedShot>& views, const StageSource& stages) {
    if (job.options.sequence == Sequence::Day && job.overrides.sets(&Look::sunAngles))
        throw FieldError(keyOf(&Look::sunAngles), "cannot be used together with --sequence day");
    for (const NamedShot& view : views)
        if (view.shot.look.daylight.date)
            neededPlace(view.shot.look, *stages.get(view.shot));
}

std::vector<Shot> throughTheDay(const Shot& shot, const ExportOptions& options, const Stage& stage) {
    const GeoPlace place = neededPlace(shot.look, stage);
    const CivilTime day = decidedDate(shot.look, place);
    const auto& given = options.day.hours;
    const auto hours = given ? std::pair(given->first, given->last) : sunriseAndSunset(place, day);
    if (!hours)
        throw ModelMismatch(keyWithin(&ExportOptions::day, &DayOptions::hours),
                            "is needed, since the sun does not rise there on " + day.dayText());
    std::vector<Shot> shots;
    for (const int moment : momentsWithin(hours->first, hours->second, options))
        shots.emplace_back(shot).look.daylight.date = day.at(moment);
    return shots;
}

} // namespace oriel
