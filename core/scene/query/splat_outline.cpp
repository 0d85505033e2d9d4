#include "core/scene/query/splat_outline.h"

#include "core/scene/query/search.h"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace oriel {
namespace {

/// The value that this share of the points stay below. It reorders them.
template <class Measure>
glm::dvec3 quantileBy(std::vector<glm::dvec3>& points, double share, Measure measure) {
    const auto place = points.begin() + std::ptrdiff_t(std::ceil(share * double(points.size() - 1)));
    std::ranges::nth_element(points, place, {}, measure);
    return *place;
}

/// An even sample of a capture's centres, in world space, without those far from the bulk of them.
std::vector<glm::dvec3> bulkOfSplats(const Instance& instance) {
    constexpr size_t mostSampled = 8192;
    const Mesh& mesh = *instance.mesh;
    std::vector<glm::dvec3> centres;
    for (size_t index = 0; index < mesh.positions.size(); index += mesh.positions.size() / mostSampled + 1)
        centres.push_back(transformed(instance.worldFromMesh, glm::dvec3(mesh.positions[index])));
    glm::dvec3 middle;
    for (int axis = 0; axis < 3; ++axis)
        middle[axis] = quantileBy(centres, 0.5, [&](glm::dvec3 point) { return point[axis]; })[axis];
    // A rod, a disc or a ball of splats lies wholly within 1.25 times the radius that holds four fifths of it.
    const auto away = [&](glm::dvec3 point) { return glm::distance(point, middle); };
    const double fence = 2.5 * away(quantileBy(centres, 0.8, away));
    std::erase_if(centres, [&](glm::dvec3 point) { return away(point) > fence; });
    return centres;
}

} // namespace

std::vector<glm::dvec3> outlineWithoutStrays(const Stage& stage, std::span<const glm::dvec3> directions) {
    std::vector<std::vector<glm::dvec3>> captures;
    for (const Instance& instance : stage.instances())
        if (!instance.mesh->splats.empty())
            captures.push_back(bulkOfSplats(instance));

    std::vector<glm::dvec3> outline(directions.size());
    tbb::parallel_for(size_t(0), outline.size(), [&](size_t index) {
        const auto height = [&](glm::dvec3 point) { return glm::dot(directions[index], point); };
        double best = infinity;
        const auto offer = [&](glm::dvec3 point) {
            if (-height(point) < best) {
                best = -height(point);
                outline[index] = point;
            }
        };
        for (std::vector<glm::dvec3> centres : captures)
            offer(quantileBy(centres, 0.999, height));
        const auto bound = [&](const Box& box) { return -box.reach(directions[index]); };
        const auto visit = [&](const Instance&, const Corners& corners) { std::ranges::for_each(corners, offer); };
        for (const Instance& instance : stage.instances())
            if (instance.mesh->splats.empty() && bound(instance.bounds) < best)
                search::descend(instance, instance.mesh->runs.size() - 1, 0, best, bound, visit);
    });
    return outline;
}

} // namespace oriel
