#include "core/import/geometry/holes.h"

#include "core/import/geometry/mesh_data.h"
#include "core/import/limits.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <tuple>

namespace oriel {
namespace {

/// Joins holes to their outline by cuts of no width, which leaves one ring.
class HoleJoiner {
public:
    using Ring = std::vector<uint32_t>;

    /// The plane's axes make the outline anticlockwise.
    HoleJoiner(std::span<const glm::vec3> corners, size_t outlineSize) : m_ring(outlineSize) {
        std::iota(m_ring.begin(), m_ring.end(), 0);
        glm::dvec3 normal(0);
        for (size_t index = 2; index < outlineSize; ++index)
            normal += glm::cross(glm::dvec3(corners[index - 1] - corners[0]), glm::dvec3(corners[index] - corners[0]));
        const glm::dvec3 size = glm::abs(normal);
        const int dropped = size.x > std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
        for (const glm::vec3& corner : corners)
            m_points.emplace_back(corner[(dropped + 1) % 3],
                                  std::copysign(1.0, normal[dropped]) * corner[(dropped + 2) % 3]);
        dropRepeats(m_ring);
    }

    Ring join(std::vector<Ring> holes) {
        for (Ring& hole : holes) {
            dropRepeats(hole);
            double area = 0;
            for (size_t index = 2; index < hole.size(); ++index)
                area += side(m_points[hole[0]], m_points[hole[index - 1]], m_points[hole[index]]);
            if (area > 0)
                std::ranges::reverse(hole);
            if (!(std::abs(area) > 0))
                hole.clear();
            std::rotate(hole.begin(),
                        std::ranges::max_element(hole, {}, [this](uint32_t at) { return m_points[at].x; }), hole.end());
        }
        std::erase_if(holes, [](const Ring& hole) { return hole.empty(); });
        // From right to left, so that no hole still to come can lie across a cut that leads rightward.
        std::ranges::sort(holes, std::greater(), [this](const Ring& hole) { return m_points[hole[0]].x; });
        for (Ring& hole : holes)
            if (const auto end = endOfCut(m_points[hole[0]])) {
                hole.insert(hole.end(), {hole[0], m_ring[*end]});
                m_ring.insert(m_ring.begin() + std::ptrdiff_t(*end) + 1, hole.begin(), hole.end());
            }
        return m_ring;
    }

private:
    /// Positive where c is left of the line from a to b.
    static double side(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
        return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    }

    void dropRepeats(Ring& ring) const {
        const auto coincide = [this](uint32_t one, uint32_t other) { return m_points[one] == m_points[other]; };
        ring.erase(std::unique(ring.begin(), ring.end(), coincide), ring.end());
        if (ring.size() > 1 && coincide(ring.front(), ring.back()))
            ring.pop_back();
    }

    glm::dvec2 pointAt(size_t place) const { return m_points[m_ring[place % m_ring.size()]]; }

    /// Earlier cuts make the ring pass a point twice; a new cut must leave by the pass that faces it.
    bool opensTowards(size_t place, glm::dvec2 target) const {
        const glm::dvec2 before = pointAt(place + m_ring.size() - 1);
        const glm::dvec2 here = pointAt(place);
        const glm::dvec2 after = pointAt(place + 1);
        const bool isLeftOfIn = side(before, here, target) >= 0;
        const bool isLeftOfOut = side(here, after, target) >= 0;
        return side(before, here, after) > 0 ? isLeftOfIn && isLeftOfOut : isLeftOfIn || isLeftOfOut;
    }

    bool isCrossed(glm::dvec2 from, glm::dvec2 to) const {
        for (size_t place = 0; place < m_ring.size(); ++place) {
            const glm::dvec2 a = pointAt(place);
            const glm::dvec2 b = pointAt(place + 1);
            if (a != to && b != to && side(from, to, a) * side(from, to, b) <= 0 &&
                side(a, b, from) * side(a, b, to) < 0)
                return true;
        }
        return false;
    }

    /// The nearest corner of the ring that a hole's rightmost point sees on its right. None if the hole lies outside.
    std::optional<size_t> endOfCut(glm::dvec2 start) const {
        // A cut straight up or down may run along an edge of this hole or the next, so it is the last resort.
        std::vector<std::tuple<bool, double, size_t>> candidates;
        for (size_t place = 0; place < m_ring.size(); ++place)
            if (const glm::dvec2 end = pointAt(place); end.x >= start.x && opensTowards(place, start))
                candidates.emplace_back(end.x == start.x && end != start, glm::distance(end, start), place);
        std::ranges::sort(candidates);
        for (const auto& [isUpright, distance, place] : candidates)
            if (!isCrossed(start, pointAt(place)))
                return place;
        return std::nullopt;
    }

    std::vector<glm::dvec2> m_points;
    Ring m_ring;
};

} // namespace

void triangulateWithHoles(std::span<const glm::vec3> corners, std::span<const size_t> ringSizes,
                          std::vector<uint32_t>& triangles) {
    const auto isFinite = [](glm::vec3 corner) { return std::isfinite(corner.x + corner.y + corner.z); };
    if (ringSizes.size() == 1 || !std::ranges::all_of(corners, isFinite))
        return triangulate(corners.first(ringSizes[0]), triangles);
    // Beyond this `triangulate` makes a fan, which would cover the holes.
    limits::check(corners.size() + 2 * (ringSizes.size() - 1), 20'000, "corners in one polygon with holes");
    std::vector<HoleJoiner::Ring> holes;
    auto first = uint32_t(ringSizes[0]);
    for (const size_t size : ringSizes.subspan(1)) {
        holes.emplace_back(size);
        std::iota(holes.back().begin(), holes.back().end(), first);
        first += uint32_t(size);
    }
    const HoleJoiner::Ring ring = HoleJoiner(corners, ringSizes[0]).join(std::move(holes));
    std::vector<glm::vec3> joined(ring.size());
    std::ranges::transform(ring, joined.begin(), [&](uint32_t corner) { return corners[corner]; });
    const size_t before = triangles.size();
    triangulate(joined, triangles);
    for (uint32_t& corner : std::span(triangles).subspan(before))
        corner = ring[corner];
}

} // namespace oriel
