#include "core/scene/query/clouds.h"

#include <algorithm>
#include <cmath>

namespace oriel {

bool hasClouds(const Scenes& scenes) {
    return std::ranges::any_of(scenes, [](const auto& scene) {
        return std::ranges::any_of(scene->meshes, [](const auto& mesh) { return isCloud(*mesh); });
    });
}

double sliceThickness(const Stage& stage) {
    Box clouds;
    for (const Instance& instance : stage.instances())
        if (isCloud(*instance.mesh))
            clouds.add(instance.bounds);
    if (clouds.empty())
        return 0;
    return stage.staging().slice.value_or(roundStep((clouds.diagonal() > 0 ? clouds.diagonal() : stage.size()) / 100));
}

bool isCutFromCloud(const Stage& stage, glm::dvec3 point, std::optional<double> slice) {
    if (!slice || stage.sections().empty())
        return isCutAway(stage, point);
    double depth = infinity; // Within what the sections keep.
    for (const Section& section : stage.sections())
        depth = std::min(depth, heightAbove(section.keptSide(), point));
    return std::abs(depth) > *slice / 2;
}

std::vector<glm::dvec4> planesAroundSlice(const Stage& stage, double thickness) {
    const glm::dvec4 outwards(0, 0, 0, thickness / 2);
    std::vector<glm::dvec4> planes;
    for (const Section& section : stage.sections())
        planes.push_back(section.keptSide() + outwards);
    if (planes.size() == 1)
        planes.push_back(outwards - stage.sections()[0].keptSide());
    return planes;
}

} // namespace oriel
