// How doors open and stairs rise, on a plan.
#include "core/drawing/notes/building_notes.h"
#include "core/scene/query/likeness.h"
#include "core/scene/query/queries.h"
#include "core/scene/query/search.h"

#include <algorithm>
#include <numbers>

namespace oriel {
namespace {

/// The middles of the level faces of a stair that are large enough to step on, from the lowest.
std::vector<glm::dvec3> treadsOf(std::span<const Instance* const> parts, const Stage& stage) {
    constexpr double leastArea = 0.06; // Square metres.
    constexpr double leastRise = 0.08; // Metres.
    const double metre = 1 / stage.metresPerUnit();
    const glm::dvec3 up = upVector(stage.upAxis());
    std::map<long, glm::dvec4> levels; // By centimetres of height: the sum of middles times areas, and of areas.
    for (const Instance* part : parts)
        for (size_t triangle = 0;
             part->mesh->primitive == Primitive::Triangles && triangle < part->mesh->primitiveCount(); ++triangle) {
            Corners corners;
            for (size_t corner = 0; corner < 3; ++corner)
                corners[corner] = transformed(part->worldFromMesh,
                                              glm::dvec3(part->mesh->positions[part->mesh->vertex(triangle, corner)]));
            const glm::dvec3 normal = frontNormal(*part, corners);
            const glm::dvec3 middle = (corners[0] + corners[1] + corners[2]) / 3.0;
            if (glm::dot(normal, up) > 0.999 * glm::length(normal))
                levels.try_emplace(std::lround(100 * glm::dot(up, middle) / metre), 0.0).first->second +=
                    glm::dvec4(middle, 1) * glm::length(normal) / 2.0;
        }
    std::vector<glm::dvec3> treads;
    for (const auto& [height, sum] : levels) {
        if (sum.w < leastArea * metre * metre)
            continue;
        const glm::dvec3 middle = sum / sum.w;
        if (!treads.empty() && glm::dot(up, middle - treads.back()) < leastRise * metre) // What the tread lies on.
            treads.pop_back();
        treads.push_back(middle);
    }
    return treads;
}

void addArrow(FlatPath way, NoteSheet& sheet) {
    const glm::dvec2 tip = way.back();
    const glm::dvec2 ahead = glm::normalize(tip - way[way.size() - 2]);
    sheet.addLoop(arcAround(way.front(), 0.4, 0, 360), true);
    sheet.addLoop({tip, tip - 1.6 * ahead + 0.5 * turnedLeft(ahead), tip - 1.6 * ahead - 0.5 * turnedLeft(ahead)},
                  true);
    sheet.addSymbol(std::move(way));
}

} // namespace

void addDoorSwings(const BuildingSight& building, NoteSheet& sheet) {
    constexpr int arcSteps = 18;
    const Stage& stage = *building.frame.stage;
    const glm::dvec3 up = upVector(stage.upAxis());
    for (uint32_t model = 0; building.cutHeight && model < stage.scenes().size(); ++model)
        for (const DoorSwing& swing : stage.scenes()[model]->building.doorSwings) {
            const glm::dmat4 placing = stage.movedFromPosed({model, swing.node});
            const auto at = [&](glm::dvec3 fromHinge) { return transformed(placing, swing.hinge + fromHinge); };
            const glm::dvec3 hinge = at(glm::dvec3(0));
            const bool isCut =
                glm::dot(up, hinge) <= *building.cutHeight && *building.cutHeight <= glm::dot(up, at(swing.toHead));
            if (!isCut || !stage.isVisible({model, swing.node}) || building.isCutAwaySideways(hinge))
                continue;
            FlatPath line = {sheet.place(hinge).value()};
            for (int step = 0; step <= arcSteps; ++step) {
                const double angle = step * std::numbers::pi / (2 * arcSteps);
                line.push_back(
                    sheet.place(at(swing.toOpenEdge * std::cos(angle) + swing.toClosedEdge * std::sin(angle))).value());
            }
            if (std::ranges::all_of(line, [&](glm::dvec2 point) { return sheet.holds(point); }))
                sheet.addSymbol(std::move(line));
        }
}

void addStairArrows(const BuildingSight& building, NoteSheet& sheet) {
    constexpr size_t fewestTreads = 3;
    constexpr double farthestStep = 1.5; // Metres.
    if (!building.cutHeight)
        return;
    const Stage& stage = *building.frame.stage;
    const glm::dvec3 up = upVector(stage.upAxis());
    const double metre = 1 / stage.metresPerUnit();
    std::map<NodeId, std::vector<const Instance*>> stairs;
    for (const Instance& instance : stage.instances())
        if (const std::string kind = kindOf(stage.scenes(), instance.node);
            kind == "IfcStair" || kind == "IfcStairFlight")
            stairs[namedNodeOf(stage.scenes(), instance.node)].push_back(&instance);

    const auto isSeen = [&](glm::dvec3 tread) {
        const double depth = *building.cutHeight - glm::dot(up, tread);
        return depth > 0 && sheet.holds(sheet.place(tread).value()) && !building.isCutAwaySideways(tread) &&
               !castRay(stage, {.origin = tread + up * depth,
                                .direction = -up,
                                .farthest = depth - 0.05 * metre,
                                .asDrawn = false});
    };
    for (const auto& [node, parts] : stairs) {
        // Each stretch of treads that the plan shows gets an arrow.
        std::vector<FlatPath> ways(1);
        for (const glm::dvec3 tread : treadsOf(parts, stage)) {
            const glm::dvec2 onPaper = sheet.place(tread).value();
            const double step = ways.back().empty() ? building.metre : glm::distance(ways.back().back(), onPaper);
            const bool isShown = isSeen(tread);
            if (!isShown || step > farthestStep * building.metre || step < 0.02 * building.metre)
                ways.emplace_back();
            if (isShown)
                ways.back().push_back(onPaper);
        }
        for (FlatPath& way : ways)
            if (way.size() >= fewestTreads)
                addArrow(std::move(way), sheet);
    }
}

} // namespace oriel
