#include "core/view/maps/section_view.h"

#include "core/camera/projections/orthographic.h"
#include "core/scene/marks/figures.h"
#include "core/scene/query/clouds.h"
#include "core/scene/query/heights/top_surface.h"
#include "core/view/maps/survey_grid.h"

#include <cmath>

namespace oriel {

SectionLine::SectionLine(glm::dvec4 ends, UpAxis axis)
    : from(glm::dvec4(ends.x, ends.y, 0, 1) * planFromWorld(axis)),
      to(glm::dvec4(ends.z, ends.w, 0, 1) * planFromWorld(axis)), up(upVector(axis)) {
    if (!(length() > 0))
        throw FieldError(keyOf(&MapLayers::sectionLine), "its two ends are at one place on the plan");
}

glm::dvec4 SectionLine::endsOf(glm::dvec3 from, glm::dvec3 to, UpAxis axis) {
    return {glm::dvec2(transformed(planFromWorld(axis), from)), glm::dvec2(transformed(planFromWorld(axis), to))};
}

std::optional<glm::dvec2> SectionLine::heightsOn(const Stage& stage) const {
    if (stage.bounds().empty())
        return std::nullopt;
    const auto beyond = [](glm::dvec3 point, glm::dvec3 way) { return glm::dvec4(way, -glm::dot(way, point)); };
    const bool isOnlySlice = stage.staging().slice && std::ranges::all_of(stage.instances(), [](const Instance& each) {
                                 return isCloud(*each.mesh);
                             });
    const double ahead = stage.staging().slice.value_or(0) / 2;
    const std::array sides = {beyond(from, to - from), beyond(to, from - to),
                              beyond(from + normal() * ahead, -normal()),
                              beyond(from - normal() * (isOnlySlice ? ahead : length()), normal())};
    const double floor = -stage.bounds().reach(-up) - length();
    const double ceiling = stage.bounds().reach(up) + length();
    const glm::dvec2 heights(floor + leastHeightWithin(stage, beyond(up * floor, up), sides),
                             ceiling - leastHeightWithin(stage, beyond(up * ceiling, -up), sides));
    return std::isfinite(heights.x) ? std::optional(heights) : std::nullopt;
}

double SectionLine::datumUnder(glm::dvec2 heights, const MapLayers& layers, const Stage& stage) const {
    if (layers.datum)
        return *layers.datum;
    const double step = SurveyFigures({}, stage).roundStepUpTo(std::max(heights.y - heights.x, length() / 4) / 3);
    const double mapAboveWorld = mapFromWorld(stage)[3].z;
    return std::floor((heights.x + mapAboveWorld) / step - 0.25) * step - mapAboveWorld;
}

bool looksAcrossSectionLine(const Camera& camera, const MapLayers& layers, UpAxis axis) {
    const std::optional<glm::dvec4> ends = layers.sectionLine;
    if (!ends || glm::dvec2(*ends) == glm::dvec2(ends->z, ends->w) || !camera.projection->traits().isParallel)
        return false;
    const glm::dmat3 axes = camera.placement.axes();
    return glm::distance(axes[2], SectionLine(*ends, axis).normal()) < 1e-6 &&
           glm::distance(axes[1], upVector(axis)) < 1e-6;
}

void lookAcrossSectionLine(Shot& shot, const Scenes& scenes) {
    View& view = shot.view;
    Staging& staging = shot.staging;
    const SectionLine line(view.map.sectionLine.value(), Stage(scenes, staging).upAxis());
    const double length = line.length();
    staging.sections = {{line.normal() + 0.0, glm::dot(line.normal(), line.from)}};
    if (const double grain = hasClouds(scenes) ? TopSurface(Stage(scenes, staging), {}).grain() : 0;
        hasClouds(scenes) && !staging.slice)
        staging.slice = roundStep(std::max(length / 50, 8 * grain));

    const Stage stage(scenes, staging);
    const auto heights = line.heightsOn(stage);
    if (!heights)
        throw ModelMismatch(keyOf(&MapLayers::sectionLine), "it misses the model; oriel info gives its bounds");
    const double datum = line.datumUnder(*heights, view.map, stage);
    const glm::dvec2 span(std::min(heights->x, datum), std::max(heights->y, datum));
    const double margin = 0.1 * std::max(length, span.y - span.x);
    const glm::dvec3 middle = (line.from + line.to) / 2.0 + line.up * (span.x + span.y) / 2.0;
    view.aim = Aim::at({middle + line.normal() * length, middle, line.up});
    const glm::dvec2 half = glm::dvec2(length, span.y - span.x) / 2.0 + margin;
    Orthographic lens;
    lens.box = {-half.x, half.y - margin / 2, half.x, -half.y};
    view.projection = lens;
    view.aspect.reset();
    view.level = false;
    view.isCut = true;
}

MapLayers layersSeenBy(const Camera& camera, MapLayers layers, UpAxis axis) {
    if (!looksAcrossSectionLine(camera, layers, axis)) {
        layers.sectionLine.reset();
        layers.datum.reset();
    }
    if (!looksStraightDown(camera, axis))
        return {.sectionLine = layers.sectionLine, .datum = layers.datum};
    layers.contourInterval = layers.contours ? layers.contourInterval : std::nullopt;
    layers.coordinateSpacing = layers.coordinateGrid ? layers.coordinateSpacing : std::nullopt;
    return layers;
}

} // namespace oriel
