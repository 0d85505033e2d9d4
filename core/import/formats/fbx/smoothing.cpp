#include "core/import/formats/fbx/polygons.h"

#include <cmath>
#include <numeric>
#include <unordered_map>

namespace oriel::fbx {
namespace {

/// Sets of corners that share a normal.
class Fans {
public:
    explicit Fans(size_t corners) : m_leaders(corners) { std::iota(m_leaders.begin(), m_leaders.end(), 0U); }

    uint32_t leaderOf(uint32_t corner) {
        while (m_leaders[corner] != corner) {
            m_leaders[corner] = m_leaders[m_leaders[corner]];
            corner = m_leaders[corner];
        }
        return corner;
    }
    void join(uint32_t one, uint32_t other) { m_leaders[leaderOf(one)] = leaderOf(other); }

private:
    std::vector<uint32_t> m_leaders;
};

/// Each bit is a group. Polygons that meet at a point are smooth there if they share a group.
void joinByGroups(Fans& fans, const Polygons& polygons, const std::vector<double>& groups) {
    std::unordered_map<uint64_t, uint32_t> firstInGroup;
    for (uint32_t polygon = 0; polygon < std::min<size_t>(polygons.count(), groups.size()); ++polygon) {
        const auto bits = std::abs(groups[polygon]) <= UINT32_MAX ? uint32_t(int64_t(groups[polygon])) : 0;
        for (uint32_t group = 0; group < 32; ++group)
            for (uint32_t step = 0; (bits >> group & 1) != 0 && step < polygons.sizeOf(polygon); ++step) {
                const Corner corner = polygons.corner(polygon, step);
                const uint64_t key = uint64_t(corner.point) << 5 | group;
                fans.join(corner.index, firstInGroup.try_emplace(key, corner.index).first->second);
            }
    }
}

/// `edges` gives each edge as a corner at which it starts.
void joinByEdges(Fans& fans, const Polygons& polygons, const std::vector<int32_t>& edges,
                 const std::vector<double>& isSoft) {
    using Ends = std::pair<Corner, Corner>;
    const auto endsOf = [&](uint32_t polygon, uint32_t step) {
        const Corner from = polygons.corner(polygon, step);
        const Corner to = polygons.corner(polygon, step + 1);
        return from.point < to.point ? Ends(from, to) : Ends(to, from);
    };
    const auto keyOfEnds = [](const Ends& ends) { return uint64_t(ends.first.point) << 32 | ends.second.point; };

    std::unordered_map<uint64_t, Ends> softEdges;
    for (size_t edge = 0; edge < std::min(edges.size(), isSoft.size()); ++edge)
        if (const auto corner = uint32_t(edges[edge]); isSoft[edge] != 0 && corner < polygons.corners.size()) {
            const auto polygon =
                uint32_t(std::ranges::upper_bound(polygons.starts, corner) - polygons.starts.begin() - 1);
            const Ends ends = endsOf(polygon, corner - polygons.starts[polygon]);
            softEdges.emplace(keyOfEnds(ends), ends);
        }
    for (uint32_t polygon = 0; polygon < polygons.count(); ++polygon)
        for (uint32_t step = 0; step < polygons.sizeOf(polygon); ++step) {
            const Ends ends = endsOf(polygon, step);
            if (const auto soft = softEdges.find(keyOfEnds(ends)); soft != softEdges.end()) {
                fans.join(ends.first.index, soft->second.first.index);
                fans.join(ends.second.index, soft->second.second.index);
            }
        }
}

glm::dvec3 unitOrZero(glm::dvec3 vector) {
    const double length = glm::length(vector);
    return length > 0 ? vector / length : glm::dvec3(0);
}

} // namespace

std::vector<glm::vec3> smoothedNormals(const Record& mesh, const Polygons& polygons) {
    const Record& element = mesh["LayerElementSmoothing"];
    const std::string_view mapping = element["MappingInformationType"].text();
    const std::vector<double> smoothing = element["Smoothing"].numbers();
    if (smoothing.empty() || (mapping != "ByPolygon" && (mapping != "ByEdge" || !mesh["Edges"].exists())))
        return {};
    Fans fans(polygons.corners.size());
    if (mapping == "ByPolygon")
        joinByGroups(fans, polygons, smoothing);
    else
        joinByEdges(fans, polygons, mesh["Edges"].integers(), smoothing);

    // Each polygon counts by its angle at the corner, so that it does not matter how a surface is divided.
    std::vector<glm::vec3> sums(polygons.corners.size(), glm::vec3(0));
    for (uint32_t polygon = 0; polygon < polygons.count(); ++polygon) {
        const auto at = [&](uint32_t step) {
            return glm::dvec3(polygons.points[polygons.corner(polygon, step).point]);
        };
        const uint32_t size = polygons.sizeOf(polygon);
        glm::dvec3 area(0);
        for (uint32_t step = 2; step < size; ++step)
            area += glm::cross(at(step - 1) - at(0), at(step) - at(0));
        for (uint32_t step = 0; step < size; ++step) {
            const glm::dvec3 ahead = at(step + 1) - at(step);
            const glm::dvec3 behind = at(step + size - 1) - at(step);
            const double angle = std::atan2(glm::length(glm::cross(ahead, behind)), glm::dot(ahead, behind));
            sums[fans.leaderOf(polygons.starts[polygon] + step)] += unitOrZero(area) * std::max(angle, 1e-3);
        }
    }
    std::vector<glm::vec3> normals(sums.size());
    for (uint32_t corner = 0; corner < normals.size(); ++corner)
        normals[corner] = unitOrZero(sums[fans.leaderOf(corner)]);
    return normals;
}

} // namespace oriel::fbx
