#include "core/import/geometry/mesh_data.h"

namespace oriel {
namespace {

/// Ear clipping takes quadratic time; polygons with more corners become fans.
constexpr size_t mostClippedCorners = 20'000;

struct FlatCorner {
    glm::dvec2 point;
    uint32_t index;
};

double turn(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Anticlockwise in the plane, with no corner repeated at once.
void flatten(std::span<const glm::vec3> corners, std::vector<FlatCorner>& ring) {
    glm::dvec3 normal(0);
    for (size_t index = 2; index < corners.size(); ++index)
        normal += glm::cross(glm::dvec3(corners[index - 1] - corners[0]), glm::dvec3(corners[index] - corners[0]));
    const glm::dvec3 size = glm::abs(normal);
    const int dropped = size.x > std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
    for (uint32_t index = 0; index < corners.size(); ++index)
        if (corners[index] != corners[(index + 1) % corners.size()])
            ring.push_back({{corners[index][(dropped + 1) % 3],
                             std::copysign(1.0, normal[dropped]) * corners[index][(dropped + 2) % 3]},
                            index});
}

bool isEar(const std::vector<FlatCorner>& ring, size_t tip) {
    const glm::dvec2 a = ring[(tip + ring.size() - 1) % ring.size()].point;
    const glm::dvec2 b = ring[tip].point;
    const glm::dvec2 c = ring[(tip + 1) % ring.size()].point;
    return turn(a, b, c) > 0 && std::ranges::none_of(ring, [&](const FlatCorner& corner) {
               const glm::dvec2 p = corner.point;
               return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
           });
}

} // namespace

void triangulate(std::span<const glm::vec3> corners, std::vector<uint32_t>& triangles) {
    thread_local std::vector<FlatCorner> ring;
    ring.clear();
    flatten(corners, ring);
    size_t tip = 1;
    // A whole round without an ear means that the outline crosses itself; a fan then covers the rest.
    for (size_t misses = 0; ring.size() > 3 && ring.size() <= mostClippedCorners && misses < ring.size();
         tip %= ring.size()) {
        if (isEar(ring, tip)) {
            for (const size_t step : {ring.size() - 1, size_t(0), size_t(1)})
                triangles.push_back(ring[(tip + step) % ring.size()].index);
            ring.erase(ring.begin() + std::ptrdiff_t(tip));
            misses = 0;
        } else {
            ++misses;
            ++tip;
        }
    }
    for (size_t index = 2; index < ring.size(); ++index)
        triangles.insert(triangles.end(), {ring[0].index, ring[index - 1].index, ring[index].index});
}

} // namespace oriel
