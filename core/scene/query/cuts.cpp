#include "core/scene/query/cuts.h"

#include "core/scene/query/outlines.h"
#include "core/scene/query/queries.h"
#include "core/scene/query/search.h"

namespace oriel {
namespace {

/// Runs anticlockwise around solid material, seen from the side that is cut away.
std::optional<std::array<glm::dvec3, 2>> crossing(const Corners& corners, glm::dvec4 plane) {
    std::array<glm::dvec3, 2> ends{};
    bool crosses = false;
    for (size_t edge = 0; edge < 3; ++edge) {
        glm::dvec3 kept = corners[edge];
        glm::dvec3 lost = corners[(edge + 1) % 3];
        const bool leaves = heightAbove(plane, kept) >= 0;
        if (leaves == (heightAbove(plane, lost) >= 0))
            continue;
        // Both triangles at an edge work from its kept end, so they get the very same point.
        if (!leaves)
            std::swap(kept, lost);
        const double height = heightAbove(plane, kept);
        ends[leaves ? 1 : 0] = kept + (lost - kept) * (height / (height - heightAbove(plane, lost)));
        crosses = true;
    }
    return crosses && ends[0] != ends[1] ? std::optional(ends) : std::nullopt;
}

/// Calls `use(instance, piece)` for the triangles in boxes that pass `mayMatter`.
void forEachPiece(const Stage& stage, glm::dvec4 plane, auto mayMatter, auto use) {
    const auto bound = [&](const Box& box) {
        return box.isBehind(plane) || box.isBehind(-plane) || !mayMatter(box) ? infinity : 0;
    };
    searchStage(stage, infinity, bound, [&](const Instance& instance, const Corners& corners) {
        if (const auto ends =
                instance.mesh->primitive == Primitive::Triangles ? crossing(corners, plane) : std::nullopt)
            use(instance,
                instance.isMirrored() ? TracePiece{(*ends)[1], (*ends)[0]} : TracePiece{(*ends)[0], (*ends)[1]});
    });
}

} // namespace

Cut cutThrough(const Stage& stage, const Section& section) {
    return std::move(cutsThrough(stage, section, [](const Instance&) { return 0U; })[0]);
}

std::map<uint32_t, Cut> cutsThrough(const Stage& stage, const Section& section,
                                    const std::function<uint32_t(const Instance&)>& groupOf) {
    std::map<uint32_t, Cut> cuts;
    std::map<std::pair<uint32_t, NodeId>, std::vector<TracePiece>> traces;
    forEachPiece(
        stage, section.keptSide(), [](const Box&) { return true; },
        [&](const Instance& instance, const TracePiece& piece) {
            const uint32_t group = groupOf(instance);
            cuts[group].lines.insert(cuts[group].lines.end(), {piece.from, piece.to});
            traces[{group, instance.node}].push_back(piece);
        });
    // Models that are compared lie in one place, and must not be joined to each other.
    std::map<std::pair<uint32_t, uint32_t>, std::vector<std::vector<TracePiece>>> partsOfModel;
    for (auto& [owner, pieces] : traces)
        partsOfModel[{owner.first, owner.second.model}].push_back(std::move(pieces));
    for (const auto& [owner, parts] : partsOfModel)
        std::ranges::move(solidOutlines(parts, section.normal), std::back_inserter(cuts[owner.first].loops));
    return cuts;
}

std::vector<glm::dvec3> traceNear(const Stage& stage, const Section& section, glm::dvec3 point, double radius) {
    std::vector<glm::dvec3> lines;
    forEachPiece(
        stage, section.keptSide(), [&](const Box& box) { return box.distanceTo(point) <= radius; },
        [&](const Instance&, const TracePiece& piece) {
            lines.insert(lines.end(), {piece.from, piece.to});
        });
    return lines;
}

} // namespace oriel
