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

    void seed(const Triangle& triangle) {
        LocalBox box;
        for (const glm::vec3 corner : triangle)
            box.add(corner);
        const glm::vec3 extent = box.size();
        const glm::vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
        const bool isSpeck = std::max({extent.x, extent.y, extent.z}) < 0.6F;
        if (isSpeck)
            box = {triangle[0], triangle[0]};
        const glm::ivec3 low = glm::max(glm::ivec3(glm::floor(box.min)), 0);
        const glm::ivec3 high = glm::min(glm::ivec3(glm::ceil(box.max)), m_size - 1);
        const float reach = glm::length(normal);
        for (int z = low.z; z <= high.z; ++z)
            for (int y = low.y; y <= high.y; ++y)
                for (int x = low.x; x <= high.x; ++x) {
                    const glm::vec3 at(x, y, z);
                    if (isSpeck || std::abs(glm::dot(at - triangle[0], normal)) <= reach)
                        offer(x + y * m_strides.y + z * m_strides.z, at,
                              isSpeck ? triangle[0] : nearestOn(triangle, normal, at));
                }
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
    void offer(int index, glm::vec3 at, glm::vec3 point) {
        if (const float square = squared(point - at); square < m_points[size_t(index)].w)
            m_points[size_t(index)] = {point, square};
    }

    glm::ivec3 m_size;
    glm::ivec3 m_strides;
    std::vector<glm::vec4> m_points; ///< With the squared distance in w.
};

void seedInstance(NearestPoints& nearest, const Instance& instance, const glm::dmat4& gridFromWorld,
                  const std::vector<Section>& sections) {
    const Mesh& mesh = *instance.mesh;
    const glm::mat4 gridFromMesh = gridFromWorld * instance.worldFromMesh;
    std::vector<glm::dvec3> polygon;
    for (size_t index = 0; index < mesh.primitiveCount(); ++index) {
        const auto corner = [&](size_t which) { return mesh.positions[mesh.vertex(index, which)]; };
        if (sections.empty()) {
            nearest.seed({gridFromMesh * glm::vec4(corner(0), 1), gridFromMesh * glm::vec4(corner(1), 1),
                          gridFromMesh * glm::vec4(corner(2), 1)});
            continue;
        }
        polygon = {corner(0), corner(1), corner(2)};
        for (const Section& section : sections)
            clipPolygon(polygon, section.keptSide() * instance.worldFromMesh);
        for (size_t last = 2; last < polygon.size(); ++last)
            nearest.seed({gridFromMesh * glm::vec4(polygon[0], 1), gridFromMesh * glm::vec4(polygon[last - 1], 1),
                          gridFromMesh * glm::vec4(polygon[last], 1)});
    }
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

    NearestPoints nearest(field.size);
    for (const Instance& instance : stage.instances())
        if (instance.mesh->primitive == Primitive::Triangles && instance.material().alphaMode == AlphaMode::Opaque &&
            !instance.material().isSeeThrough())
            seedInstance(nearest, instance, gridFromWorld, stage.sections());
    nearest.spread();
    nearest.spread();
    field.distances = nearest.distances();
    return field;
}

} // namespace oriel
