// Pairing the sides of millions of triangles is slow, so one pass first finds the few vertices that an edge can end at.
//
// Each triangle adds to each of its vertices a hash of the next one, less that of the one before, times a factor for
// the way it faces. Around a vertex whose fan is closed and faces one way, these cancel. And if all faces there are
// within half the crease angle of the vertex's normal, no two of them form a crease. Only sides between two vertices
// that fail these tests are paired; by their positions, so that unwelded vertices do not matter.
#include "core/drawing/lines/mesh_edges.h"

#include <array>
#include <bit>

namespace oriel {
namespace {

uint64_t scrambledBits(uint64_t bits) {
    bits *= 0x9e3779b97f4a7c15;
    return (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9;
}

uint64_t hashOfPosition(glm::vec3 position) {
    uint64_t hash = 1;
    for (const int axis : {0, 1, 2})
        hash = scrambledBits(std::rotl(hash, 31) ^ std::bit_cast<uint32_t>(position[axis] + 0.0F));
    return hash;
}

class EdgeFinder {
public:
    EdgeFinder(const Instance& instance, const Sight& sight, std::vector<SightedEdge>& edges)
        : m_instance(instance), m_mesh(*instance.mesh), m_sight(sight), m_edges(edges),
          m_sightFromMesh(sight.sightFromWorld * instance.worldFromMesh),
          m_eye(glm::inverse(m_sightFromMesh)[sight.isParallel ? 2 : 3]),
          m_creaseAngle(glm::radians(sight.frame.lineStyle.creaseAngle)) {
        const glm::dmat3 turn(instance.worldFromMesh);
        m_cofactors = {glm::cross(turn[1], turn[2]), glm::cross(turn[2], turn[0]), glm::cross(turn[0], turn[1])};
        // What is left out leaves false borders, but only where they are clipped away.
        for (size_t run = 0; run < m_mesh.runs[0].size(); ++run)
            if (!sight.misses(transformed(instance.worldFromMesh, m_mesh.runs[0][run])))
                m_runs.push_back(run);
    }

    void addLines() {
        forEachPrimitive([&](size_t line) { add(m_mesh.vertex(line, 0), m_mesh.vertex(line, 1), false); });
    }

    void addTriangleEdges() {
        const std::vector<uint32_t> marks = markVertices();
        std::vector<Side> sides;
        forEachPrimitive([&](size_t triangle) {
            const uint32_t* corners = &m_mesh.indices[3 * triangle];
            for (uint32_t corner = 0; corner < 3; ++corner)
                if (const uint32_t from = corners[corner], to = corners[(corner + 1) % 3];
                    marks[from] != 0 && marks[to] != 0 && normalOf(triangle) != glm::dvec3(0)) {
                    const uint64_t one = hashOfPosition(m_mesh.positions[from]);
                    const uint64_t other = hashOfPosition(m_mesh.positions[to]);
                    sides.push_back({scrambledBits(std::min(one, other)) ^ std::max(one, other), uint32_t(triangle),
                                     uint8_t(corner), one < other});
                }
        });
        std::ranges::sort(sides, {}, &Side::key);
        for (size_t first = 0, end = 0; first < sides.size(); first = end) {
            bool isOnBacks = !m_instance.material().doubleSided;
            for (; end < sides.size() && sides[end].key == sides[first].key; ++end)
                isOnBacks = isOnBacks && facingOf(sides[end].triangle, normalOf(sides[end].triangle)) <= 0;
            if (const Side& side = sides[first]; end - first != 2 || !isSmooth(side, sides[first + 1]))
                add(m_mesh.vertex(side.triangle, side.corner), m_mesh.vertex(side.triangle, (side.corner + 1U) % 3),
                    isOnBacks);
        }
    }

private:
    struct Side {
        uint64_t key;
        uint32_t triangle;
        uint8_t corner;
        bool isForward;
    };

    void forEachPrimitive(auto use) const {
        const size_t count = m_mesh.primitiveCount();
        for (const size_t run : m_runs)
            for (size_t index = run * Mesh::runLength; index < std::min(count, (run + 1) * Mesh::runLength); ++index)
                use(index);
    }

    /// In the mesh's space, and not of unit length.
    glm::dvec3 normalOf(size_t triangle) const {
        const uint32_t* corners = &m_mesh.indices[3 * triangle];
        const glm::dvec3 first(m_mesh.positions[corners[0]]);
        return glm::cross(glm::dvec3(m_mesh.positions[corners[1]]) - first,
                          glm::dvec3(m_mesh.positions[corners[2]]) - first);
    }

    /// 1 from the front, −1 from behind, and 0 edge-on.
    int facingOf(size_t triangle, glm::dvec3 normal) const {
        const glm::dvec3 towardsEye =
            m_sight.isParallel ? m_eye : m_eye - glm::dvec3(m_mesh.positions[m_mesh.indices[3 * triangle]]);
        const double slant = glm::dot(normal, towardsEye);
        if (slant * slant <= 1e-12 * glm::dot(normal, normal) * glm::dot(towardsEye, towardsEye))
            return 0;
        return slant > 0 ? 1 : -1;
    }

    bool keepsAngles() const {
        const glm::dmat3 square = glm::transpose(m_cofactors) * m_cofactors;
        const glm::dmat3 error = square / square[0][0] - glm::dmat3(1);
        return glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) < 1e-3;
    }

    /// Not zero where an edge may end.
    std::vector<uint32_t> markVertices() const {
        const bool marksAll = m_mesh.normals.empty() || !keepsAngles();
        std::vector<uint32_t> marks(m_mesh.positions.size(), marksAll ? 1 : 0);
        if (marksAll)
            return marks;
        const double leastCosine = std::cos(m_creaseAngle / 2);
        forEachPrimitive([&](size_t triangle) {
            const uint32_t* corners = &m_mesh.indices[3 * triangle];
            const glm::dvec3 normal = normalOf(triangle);
            const double least = leastCosine * glm::length(normal);
            // The sums are even, so the lowest bit is free to mark a crease.
            const uint32_t factor = 6 + 4 * uint32_t(facingOf(triangle, normal));
            std::array<uint32_t, 3> hashes{};
            for (size_t corner = 0; corner < 3; ++corner)
                hashes[corner] = factor * uint32_t(scrambledBits(corners[corner]) >> 32);
            for (size_t corner = 0; corner < 3; ++corner) {
                const bool isFlat = glm::dot(normal, glm::dvec3(m_mesh.normals[corners[corner]])) > least;
                uint32_t& mark = marks[corners[corner]];
                mark = (mark + hashes[(corner + 1) % 3] - hashes[(corner + 2) % 3]) | (isFlat ? 0 : 1);
            }
        });
        return marks;
    }

    bool isSmooth(const Side& one, const Side& other) const {
        const glm::dvec3 first = normalOf(one.triangle);
        const glm::dvec3 second = normalOf(other.triangle) * (one.isForward == other.isForward ? -1.0 : 1.0);
        return facingOf(one.triangle, first) == facingOf(other.triangle, second) &&
               glm::dot(glm::normalize(m_cofactors * first), glm::normalize(m_cofactors * second)) >
                   std::cos(m_creaseAngle);
    }

    void add(uint32_t from, uint32_t to, bool isOnBacks) {
        if (isOnBacks && !m_sight.frame.lineStyle.showsHidden)
            return;
        if (const auto edge =
                m_sight.clipped({transformed(m_sightFromMesh, glm::dvec3(m_mesh.positions[from])),
                                 transformed(m_sightFromMesh, glm::dvec3(m_mesh.positions[to])), isOnBacks}))
            m_edges.push_back(*edge);
    }

    const Instance& m_instance;
    const Mesh& m_mesh;
    const Sight& m_sight;
    std::vector<SightedEdge>& m_edges;
    glm::dmat4 m_sightFromMesh;
    glm::dvec3 m_eye; ///< In the mesh's space; the direction towards it, in a parallel view.
    double m_creaseAngle;
    glm::dmat3 m_cofactors; ///< Carry normals into the world.
    std::vector<size_t> m_runs;
};

} // namespace

void addEdgesOf(const Instance& instance, const Sight& sight, std::vector<SightedEdge>& edges) {
    if (instance.mesh->primitive == Primitive::Points || sight.misses(instance.bounds))
        return;
    EdgeFinder finder(instance, sight, edges);
    if (instance.mesh->primitive == Primitive::Lines)
        finder.addLines();
    else
        finder.addTriangleEdges();
}

} // namespace oriel
