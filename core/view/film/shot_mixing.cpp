#include "core/view/film/shot_mixing.h"

namespace oriel {
namespace {

void mixLenses(AnyProjection& lens, AnyProjection other, double share) {

    const Fields targets = other->fields();
    for (const Field& field : lens->fields()) {
        Value from = field.get();
        const Value to = findField(targets, field.key)->get();
        if (from == to || from.index() != to.index())
            continue;
        if (double* number = std::get_if<double>(&from))
            *number = glm::mix(*number, std::get<double>(to), share);
        else if (Numbers* numbers = std::get_if<Numbers>(&from))
            std::ranges::transform(*numbers, std::get<Numbers>(to), numbers->begin(),
                                   [&](double start, double end) { return glm::mix(start, end, share); });
        field.store(from);
    }
}

std::vector<Section> mixedSections(const std::vector<Section>& from, std::vector<Section> to, double share,
                                   const Box& bounds) {
    const auto outside = [&](const Section& section) {
        return Section{section.normal,
                       bounds.empty() ? section.offset : std::max(bounds.reach(section.normal), section.offset)};
    };
    // Planes that face much the same way turn into each other; the others slide out and in.
    std::vector<std::pair<Section, Section>> pairs;
    for (const Section& start : from) {
        const auto end =
            std::ranges::max_element(to, {}, [&](const Section& each) { return glm::dot(each.normal, start.normal); });
        const bool isAlike = end != to.end() && glm::dot(end->normal, start.normal) > 0.5;
        pairs.emplace_back(start, isAlike ? *end : outside(start));
        if (isAlike)
            to.erase(end);
    }
    for (const Section& end : to)
        if (pairs.size() < Section::most)
            pairs.emplace_back(outside(end), end);

    // Measured from the model's middle, a turning plane stays within it even at survey coordinates.
    const glm::dvec3 middle = bounds.empty() ? glm::dvec3(0) : bounds.centre();
    std::vector<Section> mixed;
    for (const auto& [start, end] : pairs) {
        const glm::dvec3 normal = glm::normalize(glm::mix(start.normal, end.normal, share));
        const double height =
            glm::mix(start.offset - glm::dot(start.normal, middle), end.offset - glm::dot(end.normal, middle), share);
        mixed.push_back(start == end ? start : Section{normal, height + glm::dot(normal, middle)});
    }
    return mixed;
}

double turnedTowards(double from, double to, double share) {
    return from + std::remainder(to - from, 360) * share;
}

/// Days and hours move apart, so that a flight from March to June does not flicker through ninety nights.
CivilTime mixedDates(const CivilTime& from, const CivilTime& to, double share) {
    const double days = std::round(to.at(0).daysSinceJ2000() - from.at(0).daysSinceJ2000());
    const int second = to.second + 60 * (from.offset - to.offset);
    CivilTime day = from.at(0);
    for (auto left = int(std::lround(days * share)); left != 0;) {
        const int step = std::clamp(left, -10'000, 10'000); // More would overflow, as seconds.
        day = day.at(step * CivilTime::secondsPerDay);
        left -= step;
    }
    return day.at(int(std::lround(glm::mix(double(from.second), double(second), share))));
}

void mixLooks(Look& look, const Look& next, double share) {
    look.sunAngles = {turnedTowards(look.sunAngles.x, next.sunAngles.x, share),
                      look.sunAngles.y + (next.sunAngles.y - look.sunAngles.y) * share};
    look.environmentTurn = turnedTowards(look.environmentTurn, next.environmentTurn, share);
    look.exposure += (next.exposure - look.exposure) * share;
    if (look.daylight.date && next.daylight.date)
        look.daylight.date = mixedDates(*look.daylight.date, *next.daylight.date, share);
}

} // namespace

void mixTowards(Shot& shot, const Shot& next, double share, const Box& bounds) {
    if (share == 0)
        return;
    if (shot.view.projection->name() == next.view.projection->name())
        mixLenses(shot.view.projection, next.view.projection, share);
    mixLooks(shot.look, next.look, share);
    shot.staging.sections = mixedSections(shot.shownStaging().sections, next.shownStaging().sections, share, bounds);
    shot.view.isCut = true;
}

} // namespace oriel
