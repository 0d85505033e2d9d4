#include "core/import/formats/ifc/boolean.h"
#include "core/import/formats/ifc/box_tree.h"

#include <unordered_set>

namespace oriel::ifc {
namespace {

using Circuit = std::vector<uint32_t>;

BoxTree treeOfPoints(const Polyline& points) {
    std::vector<Box> boxes;
    boxes.reserve(points.size());
    for (const glm::dvec3& point : points)
        boxes.push_back({point, point});
    return BoxTree(boxes);
}

/// Fills `points`, and gives each face's corners among them.
std::vector<Circuit> mergeCorners(const std::vector<ConvexFace>& faces, double tolerance, Polyline& points) {
    Polyline all;
    for (const ConvexFace& face : faces)
        all.insert(all.end(), face.corners.begin(), face.corners.end());
    const BoxTree tree = treeOfPoints(all);
    constexpr uint32_t unplaced = ~0U;
    std::vector<uint32_t> places(all.size(), unplaced);
    std::vector<Circuit> circuits;
    size_t at = 0;
    for (const ConvexFace& face : faces) {
        Circuit& circuit = circuits.emplace_back();
        for (const glm::dvec3& corner : face.corners) {
            if (places[at] == unplaced) {
                tree.forEachOverlap(grown({corner, corner}, tolerance), [&](uint32_t near) {
                    places[near] = std::min(places[near], uint32_t(points.size()));
                });
                points.push_back(corner);
            }
            if (circuit.empty() || circuit.back() != places[at])
                circuit.push_back(places[at]);
            ++at;
        }
        if (circuit.back() == circuit.front())
            circuit.pop_back();
        if (circuit.size() < 3)
            circuit.clear();
    }
    return circuits;
}

/// The points that lie along a side, in order.
Circuit pointsBetween(glm::dvec3 from, glm::dvec3 to, const Polyline& points, const BoxTree& tree, double tolerance) {
    const glm::dvec3 way = glm::normalize(to - from);
    const Box reach = grown({glm::min(from, to), glm::max(from, to)}, tolerance);
    const auto isNear = [&](const Box& box) {
        return overlap(box, reach) &&
               glm::length(glm::cross(box.centre() - from, way)) <= box.diagonal() / 2 + tolerance;
    };
    Circuit between;
    tree.search(isNear, [&](uint32_t index) {
        if (glm::dot(points[index] - from, way) > 0 && glm::dot(points[index] - to, way) < 0)
            between.push_back(index);
    });
    std::ranges::sort(between, {}, [&](uint32_t index) { return glm::dot(points[index] - from, way); });
    return between;
}

/// Clips corners one by one, but never one in a straight run, nor one that would leave only a straight run.
void cover(Circuit circuit, Paint paint, double tolerance, Shell& shell) {
    const auto standsOut = [&](size_t place) {
        const auto at = [&](size_t step) { return shell.points[circuit[(place + step) % circuit.size()]]; };
        const glm::dvec3 base = at(1) - at(circuit.size() - 1);
        const auto isOffBase = [&](size_t step) {
            return glm::length(glm::cross(at(step) - at(1), base)) > tolerance * glm::length(base);
        };
        return isOffBase(0) && isOffBase(2);
    };
    size_t tip = 0;
    for (size_t misses = 0; circuit.size() > 3 && misses < circuit.size(); tip = (tip + 1) % circuit.size()) {
        ++misses;
        if (!standsOut(tip))
            continue;
        const size_t count = circuit.size();
        shell.facets.push_back({{circuit[(tip + count - 1) % count], circuit[tip], circuit[(tip + 1) % count]}, paint});
        circuit.erase(circuit.begin() + std::ptrdiff_t(tip));
        misses = 0;
    }
    for (size_t index = 2; index < circuit.size(); ++index)
        shell.facets.push_back({{circuit[0], circuit[index - 1], circuit[index]}, paint});
}

} // namespace

Shell stitched(const std::vector<ConvexFace>& faces, double tolerance) {
    Shell shell;
    const std::vector<Circuit> circuits = mergeCorners(faces, tolerance, shell.points);
    const auto sideOf = [](uint32_t from, uint32_t to) { return uint64_t(from) << 32 | to; };
    std::unordered_set<uint64_t> sides;
    for (const Circuit& circuit : circuits)
        for (size_t index = 0; index < circuit.size(); ++index)
            sides.insert(sideOf(circuit[index], circuit[(index + 1) % circuit.size()]));
    const BoxTree tree = treeOfPoints(shell.points);
    for (size_t face = 0; face < faces.size(); ++face) {
        const Circuit& corners = circuits[face];
        Circuit whole;
        for (size_t index = 0; index < corners.size(); ++index) {
            const uint32_t from = corners[index];
            const uint32_t to = corners[(index + 1) % corners.size()];
            whole.push_back(from);
            if (!sides.contains(sideOf(to, from)))
                std::ranges::copy(pointsBetween(shell.points[from], shell.points[to], shell.points, tree, tolerance),
                                  std::back_inserter(whole));
        }
        cover(std::move(whole), faces[face].paint, tolerance, shell);
    }
    return shell;
}

} // namespace oriel::ifc
