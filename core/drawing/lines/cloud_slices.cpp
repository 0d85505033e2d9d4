// Points are gathered in cells as wide as the pen, and the cells' centres of mass are joined by their shortest links
// (Kruskal's spanning forest). The few links that would close a long loop are added back.
#include "core/drawing/lines/cloud_slices.h"

#include "core/drawing/lines/bounds_tree.h"
#include "core/scene/query/clouds.h"
#include "core/scene/query/search.h"

#include <map>
#include <numeric>
#include <tuple>

namespace oriel {
namespace {

FlatPath gatheredSlicePoints(const Sight& sight, double cell) {
    const Stage& stage = *sight.frame.stage;
    const double thickness = stage.staging().slice.value_or(sliceThickness(stage));
    const std::vector<glm::dvec4> planes = planesAroundSlice(stage, thickness);
    const Camera& camera = sight.frame.camera;
    std::map<std::pair<double, double>, glm::dvec3> sums; // With the count in z.
    const auto bound = [&](const Box& box) {
        return std::ranges::any_of(planes, [&](const glm::dvec4& plane) { return box.isBehind(plane); }) ? infinity : 0;
    };
    searchStage(stage, infinity, bound, [&](const Instance& instance, const Corners& corners) {
        if (!isCloud(*instance.mesh) || isCutFromCloud(stage, corners[0], thickness))
            return;
        const double depth = camera.depthOf(corners[0]);
        const glm::dvec2 point = sight.onPaper(sight.fromWorld(corners[0]));
        if (depth >= camera.range.hither && depth <= camera.range.yon &&
            glm::clamp(point, sight.min, sight.max) == point)
            sums.try_emplace({std::floor(point.x / cell), std::floor(point.y / cell)}, 0).first->second +=
                glm::dvec3(point, 1);
    });
    FlatPath points;
    for (const auto& [place, sum] : sums)
        points.push_back(glm::dvec2(sum) / sum.z);
    return points;
}

/// Lengths and ends, the shortest first.
std::vector<std::tuple<double, size_t, size_t>> linksWithin(const FlatPath& points, double reach) {
    std::vector<Box> boxes;
    for (const glm::dvec2& point : points)
        boxes.push_back(flatBounds(point, point));
    const BoundsTree tree(boxes);
    std::vector<std::tuple<double, size_t, size_t>> links;
    for (size_t one = 0; one < points.size(); ++one)
        tree.search(
            [&](const Box& box) {
                return box.distanceTo({points[one], 0}) <= reach;
            },
            [&](uint32_t other) {
                if (other < one)
                    links.emplace_back(glm::distance(points[one], points[other]), one, other);
                return false;
            });
    std::ranges::sort(links);
    return links;
}

} // namespace

std::vector<PenStroke> strokesOfSlices(const Sight& sight) {
    constexpr double cell = 0.5;
    constexpr double longestLink = 2;
    const Stage& stage = *sight.frame.stage;
    if (stage.sections().empty() || !hasClouds(stage.scenes()))
        return {};
    const FlatPath points = gatheredSlicePoints(sight, cell);
    const auto links = linksWithin(points, longestLink);

    std::vector<size_t> groups(points.size());
    std::iota(groups.begin(), groups.end(), 0);
    const auto groupOf = [&](size_t point) {
        while (groups[point] != point)
            point = groups[point] = groups[groups[point]];
        return point;
    };
    std::vector<PenStroke> strokes;
    std::vector<int> degrees(points.size());
    const auto join = [&](size_t one, size_t other) {
        strokes.push_back({points[one], points[other], StrokeKind::Cut});
        ++degrees[one];
        ++degrees[other];
    };
    for (const auto& [length, one, other] : links)
        if (groupOf(one) != groupOf(other)) {
            groups[groupOf(one)] = groupOf(other);
            join(one, other);
        }
    for (const auto& [length, one, other] : links)
        if (degrees[one] == 1 && degrees[other] == 1)
            join(one, other);
    for (size_t point = 0; point < points.size(); ++point)
        if (degrees[point] == 0)
            strokes.push_back({points[point], points[point] + glm::dvec2(12 * sight.grain, 0), StrokeKind::Cut});
    return strokes;
}

} // namespace oriel
