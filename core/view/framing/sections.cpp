#include "core/view/framing/sections.h"

#include "core/scene/query/cuts.h"
#include "core/scene/query/queries.h"
#include "core/view/framing/standpoint.h"

#include <algorithm>

namespace oriel {

Section planSection(const Stage& stage) {
    const glm::dvec3 up = upVector(stage.upAxis());
    const auto eye = findStandpoint(stage);
    const auto floor = eye ? castRay(stage, {.origin = *eye, .direction = -up, .asDrawn = false}) : std::nullopt;
    if (!floor)
        return Section::rounded(up, glm::dot(up, eye.value_or(stage.exactBounds().centre())), stage.size());
    const auto at = [&](double share) {
        return Section::rounded(up, glm::dot(up, floor->point) + share * floor->distance, stage.size());
    };
    const Section usual = at(0.75);
    const Section higher = at(1);
    // Fewer pieces mean that the higher cut passes above the furniture.
    return 5 * cutThrough(stage, higher).lines.size() < 4 * cutThrough(stage, usual).lines.size() ? higher : usual;
}

Section middleSection(const Stage& stage, glm::dvec3 normal) {
    return Section::rounded(normal, glm::dot(normal, stage.exactBounds().centre()), stage.size());
}

Section nextSection(const Stage& stage, glm::dvec3 forward) {
    const glm::dmat3 level = worldFromLevel(stage.upAxis());
    std::vector<glm::dvec3> normals = {level[1], glm::abs(level[2]) + 0.0, glm::abs(level[0]) + 0.0};
    // It takes away the half on the camera's side.
    if (const glm::dvec3 facing = glm::round(-forward) + 0.0;
        glm::length(facing) == 1 && glm::dot(facing, -forward) >= 0.999)
        normals.insert(normals.begin(), facing);
    const auto isNew = [&](glm::dvec3 normal) {
        return std::ranges::count(stage.sections(), normal, &Section::normal) == 0;
    };
    const auto found = std::ranges::find_if(normals, isNew);
    const glm::dvec3 normal = found == normals.end() ? normals.front() : *found;
    return normal == level[1] ? planSection(stage) : middleSection(stage, normal);
}

bool isSeenFromOutside(const Section& section, const Camera& camera, glm::dvec3 eye) {
    if (camera.projection->traits().isParallel)
        return glm::dot(section.normal, camera.placement.forward()) < -1e-6;
    return glm::dot(section.normal, eye) > section.offset;
}

} // namespace oriel
