#include "core/scene/marks/mark.h"

#include "core/scene/query/queries.h"

#include <cmath>

namespace oriel {
namespace {

std::optional<VolumeBase> volumeBaseIn(std::string_view text) {
    const bool isModel = text.starts_with('@');
    const auto number = parseNumber(text.substr(isModel ? 1 : 0));
    if (!number ||
        !(isModel ? Limits{1, 1e6}.allows(*number) && *number == std::floor(*number) : Limits().allows(*number)))
        return std::nullopt;
    return isModel ? VolumeBase{.model = uint32_t(*number) - 1} : VolumeBase{.level = number};
}

} // namespace

Texts namesOf(MarkKind) {
    return {"distance", "path", "angle", "radius", "area", "height", "pin", "volume"};
}

PointCount pointCountOf(MarkKind kind) {
    constexpr size_t many = 10'000;
    constexpr std::array<PointCount, 8> counts = {
        {{2, 2}, {2, many}, {3, 3}, {3, 3}, {3, many}, {2, 2}, {1, 1}, {3, many}}};
    return counts.at(size_t(kind));
}

MarkPoint MarkPoint::at(glm::dvec3 world, const Stage& stage) {
    if (stage.scenes().size() == 1)
        return at(world, stage, 0);
    const Instance* nearest = nearestInstance(stage, world);
    return nearest ? at(world, stage, nearest->node.model) : MarkPoint{world};
}

MarkPoint MarkPoint::at(glm::dvec3 world, const Stage& stage, uint32_t model) {
    return {transformed(glm::inverse(stage.worldFromModel(model)), world), model};
}

glm::dvec3 MarkPoint::inWorld(const Stage& stage) const {
    return model && *model < stage.scenes().size() ? transformed(stage.worldFromModel(*model), position) : position;
}

std::optional<Mark> Mark::parse(std::string_view text) {
    const size_t equals = text.find('=');
    std::vector<std::string_view> parts = split(text.substr(0, equals), ':');
    const auto kind = valueNamed<MarkKind>(lowerCase(parts[0]));
    const auto base = kind == MarkKind::Volume ? volumeBaseIn(parts.back()) : std::nullopt;
    if (base)
        parts.pop_back();
    if (!kind || parts.size() - 1 < pointCountOf(*kind).least || parts.size() - 1 > pointCountOf(*kind).most)
        return std::nullopt;
    Mark mark{*kind, {}, equals == std::string_view::npos ? "" : std::string(text.substr(equals + 1))};
    mark.base = base.value_or(VolumeBase());
    for (const std::string_view part : std::span(parts).subspan(1)) {
        const Numbers numbers = parseNumbers(part).value_or(Numbers());
        if (numbers.size() != 3 || !std::ranges::all_of(numbers, [](double number) { return Limits().allows(number); }))
            return std::nullopt;
        mark.points.push_back({{numbers[0], numbers[1], numbers[2]}});
    }
    return mark;
}

std::string Mark::text() const {
    std::string result = nameOf(kind);
    for (const MarkPoint& point : points)
        result += ":" + formatNumbers(std::span(&point.position.x, 3));
    if (base.level || base.model)
        result += base.model ? ":@" + std::to_string(*base.model + 1) : ":" + formatNumber(*base.level);
    return note.empty() ? result : result + "=" + note;
}

std::vector<glm::dvec3> Mark::worldPoints(const Stage& stage) const {
    std::vector<glm::dvec3> world(points.size());
    std::ranges::transform(points, world.begin(), [&](const MarkPoint& point) { return point.inWorld(stage); });
    return world;
}

void Mark::attach(const Stage& stage) {
    for (MarkPoint& point : points)
        if (!point.model)
            point = MarkPoint::at(point.position, stage);
}

void forgetModel(Marks& marks, uint32_t model) {
    std::erase_if(marks, [&](const Mark& mark) {
        return std::ranges::count(mark.points, std::optional(model), &MarkPoint::model) > 0 || mark.base.model == model;
    });
    for (Mark& mark : marks)
        for (MarkPoint& point : mark.points)
            if (point.model > model)
                --*point.model;
    for (Mark& mark : marks)
        if (mark.base.model > model)
            --*mark.base.model;
}

} // namespace oriel
