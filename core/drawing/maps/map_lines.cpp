#include "core/drawing/maps/map_lines.h"

#include <algorithm>

namespace oriel {

std::vector<glm::dvec2> thinnedLine(const std::vector<glm::dvec2>& points, double tolerance) {
    std::vector<glm::dvec2> kept = {points.front()};
    std::vector<size_t> ends = {points.size() - 1};
    for (size_t start = 0; !ends.empty();) {
        const glm::dvec2 chord = points[ends.back()] - points[start];
        std::pair<double, size_t> farthest(tolerance, 0);
        for (size_t index = start + 1; index < ends.back(); ++index) {
            const glm::dvec2 offset = points[index] - points[start];
            const double share =
                chord == glm::dvec2(0) ? 0 : std::clamp(glm::dot(offset, chord) / glm::dot(chord, chord), 0.0, 1.0);
            farthest = std::max(farthest, {glm::distance(offset, share * chord), index});
        }
        if (farthest.second > 0) {
            ends.push_back(farthest.second);
        } else {
            start = ends.back();
            kept.push_back(points[start]);
            ends.pop_back();
        }
    }
    return kept;
}

std::vector<DrawnLine> piecesWithin(const DrawnLine& line, glm::dvec2 min, glm::dvec2 max) {
    const auto isInside = [&](glm::dvec2 point) { return glm::clamp(point, min, max) == point; };
    const auto outside = std::ranges::find_if_not(line.points, isInside);
    if (outside == line.points.end())
        return {line};
    DrawnLine blank = line;
    blank.points = {};
    blank.isClosed = false;
    // A loop is opened at a point outside, so that no piece is parted at its start.
    const size_t count = line.points.size();
    const size_t first = line.isClosed ? size_t(outside - line.points.begin()) : 0;
    std::vector<DrawnLine> pieces;
    for (size_t step = 0; step < (line.isClosed ? count : count - 1); ++step) {
        const glm::dvec2 from = line.points[(first + step) % count];
        const glm::dvec2 way = line.points[(first + step + 1) % count] - from;
        double enters = 0;
        double leaves = 1;
        for (const int axis : {0, 1}) {
            if (way[axis] != 0) {
                const glm::dvec2 shares = (glm::dvec2(min[axis], max[axis]) - from[axis]) / way[axis];
                enters = std::max(enters, std::min(shares.x, shares.y));
                leaves = std::min(leaves, std::max(shares.x, shares.y));
            } else if (from[axis] < min[axis] || from[axis] > max[axis]) {
                leaves = 0;
            }
        }
        if (enters >= leaves)
            continue;
        if (pieces.empty() || enters > 0)
            pieces.emplace_back(blank).points = {from + way * enters};
        else if (glm::distance(pieces.back().points.back(), from) > 1e-6 * glm::distance(min, max))
            pieces.emplace_back(blank).points = {from};
        pieces.back().points.push_back(from + way * leaves);
    }
    return pieces;
}

} // namespace oriel
