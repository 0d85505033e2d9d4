// A vector distance transform, after Danielsson's "Euclidean Distance Mapping". Grid points within a cell of a triangle
// learn their exact nearest point on it. Sweeps along each axis then offer every grid point its neighbour's nearest
// point. Since points are handed on and not distances, errors do not add up on the way: each distance is to a real
// point of the surface, and so never too small. It is too large, by a fraction of a cell, only where no neighbour
// shares the nearest point; a second round of sweeps mends most of those.
#include "core/scene/query/distance_field.h"

#include "core/scene/query/queries.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace oriel {
namespace {

using Triangle = std::array<glm::vec3, 3>;

constexpr double wantedCells = 300'000;
constexpr float farAway = 1e6;

float squared(glm::vec3 vector) {
    return glm::dot(vector, vector);
}

glm::vec3 nearestOn(const Triangle& triangle, glm::vec3 normal, glm::vec3 point) {
    glm::vec3 best(farAway);
    bool isOverFace = squared(normal) > 0;
    for (size_t side = 0; side < 3; ++side) {
        const glm::vec3 start = triangle[side];
        const glm::vec3 edge = triangle[(side + 1) % 3] - start;
        if (glm::dot(glm::cross(edge, point - start), normal) > 0)
            continue;
        isOverFace = false;
        const glm::vec3 onEdge =
            start + edge * std::clamp(glm::dot(point - start, edge) / std::max(squared(edge), 1e-12F), 0.0F, 1.0F);
        best = squared(onEdge - point) < squared(best - point) ? onEdge : best;
    }
    return isOverFace ? point - normal * (glm::dot(point - triangle[0], normal) / squared(normal)) : best;
}

/// For each grid point, the nearest surface point known so far; all in grid units.
class NearestPoints {
public:
    explicit NearestPoints(glm::ivec3 size)
        : m_size(size), m_strides(1, size.x, size.x * size.y),
          m_points(size_t(m_strides.z * size.z), glm::vec4(farAway * farAway)) {}

    /// A triangle that is small beside a cell counts as its first corner.
    static bool isSpeck(const Triangle& triangle) {
        const glm::vec3 extent = boxOf(triangle).size();
        return std::max(std::max(extent.x, extent.y), extent.z) < 0.6F;
    }

    void seed(glm::vec3 point) {
        const auto [low, high] = gridPointsAround({point, point});
        for (int z = low.z; z <= high.z; ++z)
            for (int y = low.y; y <= high.y; ++y)
                for (int x = low.x; x <= high.x; ++x)
                    offer(x + y * m_strides.y + z * m_strides.z, glm::vec3(x, y, z), point);
    }

    void seed(const Triangle& triangle) {
        const glm::vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
        const LocalBox box = boxOf(triangle);
        const auto [low, high] = gridPointsAround(box);
        const float reach = glm::length(normal);
        for (int z = low.z; z <= high.z; ++z)
            for (int y = low.y; y <= high.y; ++y)
                for (int x = low.x; x <= high.x; ++x) {
                    const glm::vec3 at(x, y, z);
                    const float height = glm::dot(at - triangle[0], normal);
                    const int index = x + y * m_strides.y + z * m_strides.z;
                    // No point of a triangle is nearer than its plane, or than its box.
                    const float known = 1.001F * m_points[size_t(index)].w;
                    if (std::abs(height) <= reach && height * height <= known * reach * reach &&
                        squared(glm::clamp(at, box.min, box.max) - at) <= known)
                        offer(index, at, nearestOn(triangle, normal, at));
                }
    }

    /// As if the other's seeds had come after its own.
    void add(const NearestPoints& later) {
        for (size_t index = 0; index < m_points.size(); ++index)
            if (later.m_points[index].w < m_points[index].w)
                m_points[index] = later.m_points[index];
    }

    /// Hands points on to the neighbours along each axis, in both directions.
    void spread() {
        for (int axis = 0; axis < 3; ++axis) {
            const int outer = axis == 2 ? 1 : 2;
            const int inner = 3 - axis - outer;
            tbb::parallel_for(size_t(0), size_t(m_size[outer]), [&](size_t slice) {
                glm::ivec3 at(0);
                at[outer] = int(slice);
                for (const int step : {1, -1})
                    for (at[axis] = step > 0 ? 1 : m_size[axis] - 2; at[axis] >= 0 && at[axis] < m_size[axis];
                         at[axis] += step)
                        for (at[inner] = 0; at[inner] < m_size[inner]; ++at[inner]) {
                            const int index = at.x + at.y * m_strides.y + at.z * m_strides.z;
                            offer(index, at, m_points[size_t(index - step * m_strides[axis])]);
                        }
            });
        }
    }

    std::vector<float> distances() const {
        std::vector<float> result(m_points.size());
        std::ranges::transform(m_points, result.begin(),
                               [](glm::vec4 point) { return std::min(std::sqrt(point.w), 1000.0F); });
        return result;
    }

private:
    static LocalBox boxOf(const Triangle& triangle) {
        return {glm::min(glm::min(triangle[0], triangle[1]), triangle[2]),
                glm::max(glm::max(triangle[0], triangle[1]), triangle[2])};
    }

    /// The first and the last. The grid has a margin, so no coordinate is negative, and a cast rounds down.
    std::pair<glm::ivec3, glm::ivec3> gridPointsAround(const LocalBox& box) const {
        const glm::ivec3 below(box.max);
        return {glm::max(glm::ivec3(box.min), 0),
                glm::min(below + glm::ivec3(glm::lessThan(glm::vec3(below), box.max)), m_size - 1)};
    }

    void offer(int index, glm::vec3 at, glm::vec3 point) {
        if (const float square = squared(point - at); square < m_points[size_t(index)].w)
            m_points[size_t(index)] = {point, square};
    }

    glm::ivec3 m_size;
    glm::ivec3 m_strides;
    std::vector<glm::vec4> m_points; ///< With the squared distance in w.
};

/// Some triangles of an instance.
struct SeedPiece {
    const Instance* instance;
    size_t first;
    size_t end;
};

void seedPiece(NearestPoints& nearest, const SeedPiece& piece, const glm::dmat4& gridFromWorld,
               const std::vector<Section>& sections) {
    const Instance& instance = *piece.instance;
    const Mesh& mesh = *instance.mesh;
    const glm::mat4 gridFromMesh = gridFromWorld * instance.worldFromMesh;
    const auto inGrid = [&](glm::vec3 at) {
        return glm::vec3(gridFromMesh[0] * at.x + gridFromMesh[1] * at.y + (gridFromMesh[2] * at.z + gridFromMesh[3]));
    };
    glm::vec3 lastSpeck(farAway);
    const auto seed = [&](const Triangle& triangle) {
        if (!NearestPoints::isSpeck(triangle))
            nearest.seed(triangle);
        else if (std::exchange(lastSpeck, triangle[0]) != triangle[0])
            nearest.seed(triangle[0]);
    };
    std::vector<glm::dvec3> polygon;
    for (size_t index = piece.first; index < piece.end; ++index) {
        const auto corner = [&](size_t which) { return mesh.positions[mesh.indices[3 * index + which]]; };
        if (sections.empty()) {
            seed({inGrid(corner(0)), inGrid(corner(1)), inGrid(corner(2))});
            continue;
        }
        polygon = {corner(0), corner(1), corner(2)};
        for (const Section& section : sections)
            clipPolygon(polygon, section.keptSide() * instance.worldFromMesh);
        for (size_t last = 2; last < polygon.size(); ++last)
            seed({inGrid(polygon[0]), inGrid(polygon[last - 1]), inGrid(polygon[last])});
    }
}

/// The two halves of the triangles are seeded side by side, each into a grid of its own.
NearestPoints seeded(const Stage& stage, glm::ivec3 size, const glm::dmat4& gridFromWorld) {
    constexpr size_t longestPiece = 2048;
    std::vector<SeedPiece> pieces;
    for (const Instance& instance : stage.instances()) {
        const size_t count = instance.mesh->primitiveCount();
        if (instance.mesh->primitive == Primitive::Triangles && instance.material().alphaMode == AlphaMode::Opaque &&
            !instance.material().isSeeThrough())
            for (size_t first = 0; first < count; first += longestPiece)
                pieces.push_back({&instance, first, std::min(first + longestPiece, count)});
    }
    const size_t half = pieces.size() < 8 ? pieces.size() : pieces.size() / 2;
    const std::array shares = {std::span(pieces).first(half), std::span(pieces).subspan(half)};
    std::array<std::optional<NearestPoints>, 2> grids;
    tbb::parallel_for(size_t(0), size_t(shares[1].empty() ? 1 : 2), [&](size_t share) {
        NearestPoints& grid = grids[share].emplace(size);
        for (const SeedPiece& piece : shares[share])
            seedPiece(grid, piece, gridFromWorld, stage.sections());
    });
    if (grids[1])
        grids[0]->add(*grids[1]);
    return std::move(*grids[0]);
}

} // namespace

DistanceField distanceField(const Stage& stage) {
    const Box bounds = stage.bounds().empty() ? Box{glm::dvec3(0), glm::dvec3(1)} : stage.bounds();
    DistanceField field;
    // From a fixed share of the size, so that the grid scales with the model.
    for (field.spacing = stage.size() / 200;; field.spacing *= 1.03) {
        field.size = glm::ivec3(bounds.size() / field.spacing) + 2 * DistanceField::margin + 2;
        if (double(field.size.x) * field.size.y * field.size.z <= wantedCells)
            break;
    }
    field.corner = bounds.centre() - glm::dvec3(field.size - 1) * field.spacing / 2.0;
    const glm::dmat4 gridFromWorld =
        glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(1 / field.spacing)), -field.corner);

    NearestPoints nearest = seeded(stage, field.size, gridFromWorld);
    nearest.spread();
    nearest.spread();
    field.distances = nearest.distances();
    return field;
}

} // namespace oriel
