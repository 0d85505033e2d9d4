#include "core/scene/query/cuts.h"

#include "core/scene/query/queries.h"
#include "core/scene/query/search.h"

namespace oriel {
namespace {

using Loop = std::vector<glm::dvec3>;
using PointKey = std::array<double, 3>;
/// Directed pieces of a trace, by their start.
using Trace = std::multimap<PointKey, glm::dvec3>;

PointKey keyOf(glm::dvec3 point) {
    return {point.x, point.y, point.z};
}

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

std::vector<Loop> closedLoops(Trace trace) {
    std::vector<Loop> loops;
    while (!trace.empty()) {
        const PointKey start = trace.begin()->first;
        Loop loop;
        for (auto piece = trace.begin(); piece != trace.end(); piece = trace.find(keyOf(loop.back()))) {
            loop.push_back(piece->second);
            trace.erase(piece);
            if (keyOf(loop.back()) == start) {
                loops.push_back(std::move(loop));
                break;
            }
        }
    }
    return loops;
}

double signedArea(const Loop& loop, glm::dvec3 normal) {
    double area = 0;
    for (size_t index = 2; index < loop.size(); ++index)
        area += glm::dot(glm::cross(loop[index - 1] - loop[0], loop[index] - loop[0]), normal) / 2;
    return area;
}

bool encloses(const Loop& loop, glm::dvec3 point, glm::dvec3 normal) {
    double turn = 0;
    for (size_t index = 0; index < loop.size(); ++index) {
        const glm::dvec3 a = loop[index] - point;
        const glm::dvec3 b = loop[(index + 1) % loop.size()] - point;
        turn += std::atan2(glm::dot(glm::cross(a, b), normal), glm::dot(a, b));
    }
    return std::abs(turn) > 3;
}

} // namespace

Cut cutThrough(const Stage& stage, const Section& section) {
    const glm::dvec4 plane = section.keptSide();
    Cut cut;
    std::map<NodeId, Trace> traces;
    const auto bound = [&](const Box& box) { return box.isBehind(plane) || box.isBehind(-plane) ? infinity : 0; };
    searchStage(stage, infinity, bound, [&](const Instance& instance, const Corners& corners) {
        auto ends = instance.mesh->primitive == Primitive::Triangles ? crossing(corners, plane) : std::nullopt;
        if (!ends)
            return;
        if (instance.isMirrored())
            std::ranges::reverse(*ends);
        cut.lines.insert(cut.lines.end(), ends->begin(), ends->end());
        traces[instance.node].emplace(keyOf((*ends)[0]), (*ends)[1]);
    });

    for (auto& [node, trace] : traces) {
        std::vector<Loop> loops = closedLoops(std::move(trace));
        const auto firstHole = std::partition(loops.begin(), loops.end(),
                                              [&](const Loop& loop) { return signedArea(loop, section.normal) > 0; });
        cut.loops.insert(cut.loops.end(), loops.begin(), firstHole);
        // An inward-facing loop with no solid around it is a room whose walls have no thickness: it stays open.
        for (const Loop& hole : std::span(firstHole, loops.end()))
            if (std::any_of(loops.begin(), firstHole,
                            [&](const Loop& solid) { return encloses(solid, hole[0], section.normal); }))
                cut.loops.push_back(hole);
    }
    return cut;
}

} // namespace oriel
