#include "core/import/formats/ifc/shell.h"

#include "core/import/geometry/holes.h"

#include <meshoptimizer.h>

namespace oriel::ifc {

glm::dvec3 areaVectorOf(const Polyline& ring) {
    glm::dvec3 sum(0);
    for (size_t index = 2; index < ring.size(); ++index)
        sum += glm::cross(ring[index - 1] - ring[0], ring[index] - ring[0]);
    return sum;
}

std::vector<uint32_t> trianglesOf(const std::vector<Polyline>& rings) {
    if (rings.size() == 1 && rings[0].size() == 3)
        return {0, 1, 2};
    std::vector<glm::vec3> corners;
    std::vector<size_t> sizes;
    for (const Polyline& ring : rings) {
        sizes.push_back(ring.size());
        for (const glm::dvec3& point : ring)
            corners.emplace_back(point - rings[0][0]);
    }
    if (corners.size() + 2 * rings.size() > 20'000)
        throw Error("a face has over 20,000 corners");
    std::vector<uint32_t> triangles;
    triangulateWithHoles(corners, sizes, triangles);
    return triangles;
}

Box Shell::bounds() const {
    Box box;
    for (const glm::dvec3& point : points)
        box.add(point);
    return box;
}

bool Shell::isClosed() const {
    glm::dvec3 balance(0);
    double area = 0;
    for (const Facet& facet : facets) {
        balance += areaVector(facet);
        area += glm::length(areaVector(facet));
    }
    if (glm::length(balance) < 1e-3 * area)
        return true;
    Shell joined = *this;
    joined.weld();
    std::map<std::pair<uint32_t, uint32_t>, int> uses;
    for (const Facet& facet : joined.facets)
        for (size_t side = 0; side < 3; ++side)
            ++uses[std::minmax(facet.corners[side], facet.corners[(side + 1) % 3])];
    return std::ranges::all_of(uses, [](const auto& edge) { return edge.second % 2 == 0; });
}

void Shell::addFace(std::vector<Polyline> rings, Paint paint) {
    std::erase_if(rings, [](const Polyline& ring) { return ring.size() < 3; });
    if (rings.empty())
        return;
    if (rings.size() > 1)
        std::iter_swap(rings.begin(), std::ranges::max_element(rings, {}, [](const Polyline& ring) {
                           return glm::length(areaVectorOf(ring));
                       }));
    const auto first = uint32_t(points.size());
    const std::vector<uint32_t> triangles = trianglesOf(rings);
    for (const Polyline& ring : rings)
        points.insert(points.end(), ring.begin(), ring.end());
    for (size_t at = 0; at < triangles.size(); at += 3)
        facets.push_back({{first + triangles[at], first + triangles[at + 1], first + triangles[at + 2]}, paint});
}

void Shell::append(const Shell& other) {
    const auto first = uint32_t(points.size());
    points.insert(points.end(), other.points.begin(), other.points.end());
    for (const Facet& facet : other.facets)
        facets.push_back({{first + facet.corners[0], first + facet.corners[1], first + facet.corners[2]}, facet.paint});
}

void Shell::transform(const glm::dmat4& change) {
    for (glm::dvec3& point : points)
        point = transformed(change, point);
    if (glm::determinant(glm::dmat3(change)) < 0)
        turnOver();
}

void Shell::turnOver() {
    for (Facet& facet : facets)
        std::swap(facet.corners[1], facet.corners[2]);
}

void Shell::alignFacets() {
    Shell joined = *this;
    joined.weld();
    std::vector<std::tuple<uint32_t, uint32_t, uint32_t, bool>> sides; // Both ends, the facet, and whether it runs up.
    for (uint32_t facet = 0; facet < facets.size(); ++facet)
        for (size_t side = 0; side < 3; ++side) {
            const auto [from, to] =
                std::pair(joined.facets[facet].corners[side], joined.facets[facet].corners[(side + 1) % 3]);
            sides.emplace_back(std::min(from, to), std::max(from, to), facet, from < to);
        }
    std::ranges::sort(sides);
    const auto sharesEdge = [&](size_t one, size_t other) {
        return other < sides.size() && std::get<0>(sides[one]) == std::get<0>(sides[other]) &&
               std::get<1>(sides[one]) == std::get<1>(sides[other]);
    };
    // Two facets that have an edge to themselves agree if they run along it in opposite ways.
    std::vector<std::vector<std::pair<uint32_t, bool>>> neighbours(facets.size());
    for (size_t side = 0; side < sides.size(); ++side)
        if (sharesEdge(side, side + 1) && !sharesEdge(side, side + 2) && (side == 0 || !sharesEdge(side, side - 1))) {
            const bool disagrees = std::get<3>(sides[side]) == std::get<3>(sides[side + 1]);
            neighbours[std::get<2>(sides[side])].emplace_back(std::get<2>(sides[side + 1]), disagrees);
            neighbours[std::get<2>(sides[side + 1])].emplace_back(std::get<2>(sides[side]), disagrees);
        }

    std::vector<std::optional<bool>> differsFromSeed(facets.size());
    for (uint32_t seed = 0; seed < facets.size(); ++seed) {
        if (differsFromSeed[seed])
            continue;
        differsFromSeed[seed] = false;
        std::vector<uint32_t> patch = {seed};
        double lead = 0; // Of the area that agrees with the seed.
        for (size_t next = 0; next < patch.size(); ++next) {
            const bool differs = differsFromSeed[patch[next]] == true;
            lead += (differs ? -1 : 1) * glm::length(areaVector(facets[patch[next]]));
            for (const auto& [other, disagrees] : neighbours[patch[next]])
                if (!differsFromSeed[other]) {
                    differsFromSeed[other] = differs != disagrees;
                    patch.push_back(other);
                }
        }
        for (const uint32_t facet : patch)
            if (differsFromSeed[facet] == (lead >= 0))
                std::swap(facets[facet].corners[1], facets[facet].corners[2]);
    }
}

void Shell::faceOutwards() {
    double volume = 0;
    for (const Facet& facet : facets)
        volume += glm::dot(areaVector(facet), points[facet.corners[0]] - points[0]);
    if (volume < 0)
        turnOver();
}

void Shell::prime(Paint paint) {
    for (Facet& facet : facets)
        if (!facet.paint)
            facet.paint = paint;
}

void Shell::weld() {
    if (points.empty())
        return;
    for (glm::dvec3& point : points)
        point += 0.0; // Turns −0 into 0, as bytes are compared.
    std::vector<uint32_t> places(points.size());
    const size_t count = meshopt_generateVertexRemap(places.data(), nullptr, points.size(), points.data(),
                                                     points.size(), sizeof(glm::dvec3));
    std::vector<glm::dvec3> kept(count);
    for (size_t index = 0; index < points.size(); ++index)
        kept[places[index]] = points[index];
    points = std::move(kept);
    for (Facet& facet : facets)
        for (uint32_t& corner : facet.corners)
            corner = places[corner];
}

} // namespace oriel::ifc
