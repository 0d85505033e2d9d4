#include "core/drawing/lines/junctions.h"

#include "core/drawing/lines/bounds_tree.h"
#include "core/scene/query/search.h"

namespace oriel {
namespace {

/// With more triangles than this, those below the size are not tried against each other.
constexpr size_t mostTrianglesForAllJunctions = 300'000;
constexpr double smallestJoiningTriangle = 1.5; // Millimetres of paper.

/// In the world, whose axes most large faces follow.
struct JoiningFace {
    Corners corners;
    glm::dvec3 normal; ///< Of unit length.
    uint32_t rank;

    Box bounds(double slack) const {
        return {glm::min(glm::min(corners[0], corners[1]), corners[2]) - slack,
                glm::max(glm::max(corners[0], corners[1]), corners[2]) + slack};
    }
    glm::dvec4 plane() const { return {normal, -glm::dot(normal, corners[0])}; }
};

struct PlaneCrossing {
    std::array<glm::dvec3, 2> ends;
    bool isSide; ///< It is one of the face's own.
};

std::optional<PlaneCrossing> crossingOfPlane(const JoiningFace& face, const JoiningFace& plane, double slack) {
    glm::dvec3 heights;
    for (const int corner : {0, 1, 2}) {
        const double height = glm::dot(plane.normal, face.corners[size_t(corner)] - plane.corners[0]);
        heights[corner] = std::abs(height) <= slack ? 0 : height;
    }
    std::array<glm::dvec3, 3> points{};
    size_t count = 0;
    for (const int corner : {0, 1, 2})
        if (const int next = (corner + 1) % 3; heights[corner] == 0)
            points[count++] = face.corners[size_t(corner)];
        else if (heights[corner] * heights[next] < 0)
            points[count++] = glm::mix(face.corners[size_t(corner)], face.corners[size_t(next)],
                                       heights[corner] / (heights[corner] - heights[next]));
    if (count != 2)
        return std::nullopt;
    return PlaneCrossing{{points[0], points[1]}, std::count(&heights[0], &heights[0] + 3, 0.0) == 2};
}

/// Nothing for faces that meet side to side, as neighbours do.
std::optional<std::array<glm::dvec3, 2>> junctionOf(const JoiningFace& one, const JoiningFace& other, double slack) {
    const auto first = crossingOfPlane(one, other, slack);
    const auto second = first ? crossingOfPlane(other, one, slack) : std::nullopt;
    if (!second || (first->isSide && second->isSide))
        return std::nullopt;
    const glm::dvec3 along = first->ends[1] - first->ends[0];
    const double square = glm::dot(along, along);
    const auto [from, to] = std::minmax({glm::dot(second->ends[0] - first->ends[0], along) / square,
                                         glm::dot(second->ends[1] - first->ends[0], along) / square});
    const LineStretch shared{std::max(from, 0.0), std::min(to, 1.0)};
    if (!(shared.length() * std::sqrt(square) > slack))
        return std::nullopt;
    return std::array{first->ends[0] + along * shared.from, first->ends[0] + along * shared.to};
}

} // namespace

void addJunctions(const Sight& sight, std::span<const SurfaceKind> kinds, std::vector<SightedEdge>& edges,
                  const Progress& progress) {
    const Stage& stage = *sight.frame.stage;
    const double millimetre = 1 / glm::length(sight.sightFromWorld[1]);
    const double slack = sight.grain * millimetre / 2;
    size_t triangles = 0;
    for (const Instance& instance : stage.instances())
        triangles += sight.misses(instance.bounds) ? 0 : instance.mesh->indices.size() / 3;
    const double smallest = triangles > mostTrianglesForAllJunctions ? smallestJoiningTriangle * millimetre : 0;
    const auto forEachFace = [&](bool wantsLarge, auto matters, auto use) {
        searchStage(
            stage, infinity, [&](const Box& box) { return matters(box) && !sight.misses(box) ? 0 : infinity; },
            [&](const Instance& instance, const Corners& corners) {
                JoiningFace face{corners, frontNormal(instance, corners),
                                 kinds[size_t(&instance - stage.instances().data())].rank};
                if (face.normal == glm::dvec3(0) || (face.bounds(0).diagonal() >= smallest) != wantsLarge)
                    return;
                face.normal = glm::normalize(face.normal);
                use(face);
            });
    };

    std::vector<JoiningFace> large;
    std::vector<Box> boxes;
    // Trees keep single floats, so boxes are taken from the stage's centre.
    const auto centred = [centre = stage.bounds().centre()](const Box& box) {
        return Box{box.min - centre, box.max - centre};
    };
    forEachFace(
        true, [&](const Box& box) { return box.diagonal() >= smallest; },
        [&](const JoiningFace& face) {
            large.push_back(face);
            boxes.push_back(centred(face.bounds(slack)));
        });
    const BoundsTree tree(boxes);
    const auto searchNear = [&](const Box& world, auto visit) {
        return tree.search([box = centred(world)](const Box& other) { return boxesMeet(box, other); }, visit);
    };

    const double smoothCosine = std::cos(glm::radians(sight.frame.lineStyle.creaseAngle));
    const auto addWithLarge = [&](const JoiningFace& face, size_t before) {
        searchNear(face.bounds(0), [&](uint32_t index) {
            const JoiningFace& other = large[index];
            if (index >= before || (face.rank == other.rank && glm::dot(face.normal, other.normal) > smoothCosine))
                return false;
            if (const auto ends = junctionOf(face, other, slack))
                if (const auto edge = sight.clipped({sight.fromWorld((*ends)[0]), sight.fromWorld((*ends)[1])}))
                    edges.push_back(*edge);
            return false;
        });
    };
    for (size_t index = 0; index < large.size(); ++index) {
        if (index % 4096 == 0)
            report(progress, double(index) / double(large.size()));
        addWithLarge(large[index], index);
    }
    const auto isCrossed = [&](const Box& box) {
        return searchNear(box, [&](uint32_t index) {
            return !box.isBehind(large[index].plane()) && !box.isBehind(-large[index].plane());
        });
    };
    if (smallest > 0)
        forEachFace(false, isCrossed, [&](const JoiningFace& face) { addWithLarge(face, large.size()); });
}

} // namespace oriel
