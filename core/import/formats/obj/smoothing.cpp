#include "core/import/formats/obj/smoothing.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_map>

namespace oriel::obj {
namespace {

/// In finer meshes, weighting faces by area is as good as by angle, and faster.
constexpr size_t mostAngleWeightedVertices = 200'000;
/// A larger model with no group at all is a scan, whose `s off` is only its exporter's habit. Flat faces would take six
/// times the vertices, for facets of about a pixel.
constexpr size_t mostFacetedVertices = 500'000;

struct Face {
    std::span<const uint32_t> positions;
    std::span<uint32_t> normals;
    uint32_t group;
};

bool isDirection(glm::vec3 normal) {
    const float square = glm::dot(normal, normal);
    return square > 1e-20F && square < 1e20F;
}

class Smoother {
public:
    Smoother(std::vector<Chunk>& chunks, MeshData& pools)
        : m_chunks(chunks), m_positions(pools.positions), m_normals(pools.normals),
          m_written(uint32_t(pools.normals.size())), m_areAllUsable(std::ranges::all_of(pools.normals, isDirection)) {}

    void run() {
        forEachBareFace([&](const Face& face) { addToSums(face); });
        forEachBareFace([&](const Face& face) { flattenWhereCancelled(face); });
        for (glm::vec3& normal : std::span(m_normals).subspan(m_written))
            if (const double length = glm::length(glm::dvec3(normal)); length > 0)
                normal = glm::dvec3(normal) / length;
    }

private:
    bool isWritten(uint32_t normal) const {
        return normal < m_written && (m_areAllUsable || isDirection(m_normals[normal]));
    }

    /// Visits the faces for which the file has no usable normals. Groups run on across objects and materials.
    template <class Visit>
    void forEachBareFace(Visit visit) {
        uint32_t group = Smoothing::off;
        const auto offer = [&](CornerLists& lists, size_t first, size_t size) {
            const Face face{{&lists.positions[first], size}, {&lists.normals[first], size}, group};
            if (!std::ranges::all_of(face.normals, [&](uint32_t normal) { return isWritten(normal); }))
                visit(face);
        };
        for (Chunk& chunk : m_chunks)
            for (Stretch& stretch : chunk.stretches) {
                for (CornerLists* lists : {&stretch.triangles, &stretch.polygons})
                    lists->normals.resize(lists->positions.size(), CornerLists::none);
                size_t triangle = 0;
                size_t polygon = 0;
                size_t corner = 0;
                const auto advanceTo = [&](size_t triangles, size_t polygons) {
                    for (; triangle < triangles; ++triangle)
                        offer(stretch.triangles, 3 * triangle, 3);
                    for (; polygon < polygons; corner += stretch.polygonSizes[polygon++])
                        offer(stretch.polygons, corner, stretch.polygonSizes[polygon]);
                };
                for (const Smoothing& change : stretch.smoothings) {
                    advanceTo(change.trianglesBefore, change.polygonsBefore);
                    group = change.group;
                }
                advanceTo(stretch.triangles.positions.size() / 3, stretch.polygonSizes.size());
            }
    }

    glm::dvec3 edge(const Face& face, size_t from, size_t to) const {
        return m_positions[face.positions[to]] - m_positions[face.positions[from]];
    }

    /// As long as twice the face's area; zero where its coordinates are not finite.
    glm::dvec3 areaNormal(const Face& face) const {
        glm::dvec3 sum(0);
        for (size_t corner = 2; corner < face.positions.size(); ++corner)
            sum += glm::cross(edge(face, 0, corner - 1), edge(face, 0, corner));
        return glm::dot(sum, sum) < 1e70 ? sum : glm::dvec3(0);
    }

    /// What a face adds to the normal at one of its corners.
    glm::dvec3 share(const Face& face, size_t corner, glm::dvec3 normal) const {
        if (m_positions.size() > mostAngleWeightedVertices || normal == glm::dvec3(0))
            return normal;
        const size_t size = face.positions.size();
        const glm::dvec3 next = edge(face, corner, (corner + 1) % size);
        const glm::dvec3 previous = edge(face, corner, (corner + size - 1) % size);
        return glm::normalize(normal) * std::atan2(glm::length(glm::cross(next, previous)), glm::dot(next, previous));
    }

    uint32_t addNormal(glm::vec3 normal) {
        m_normals.push_back(normal);
        return uint32_t(m_normals.size() - 1);
    }

    /// The first group at each position has its normal in the positions' order. A scan in one group thus has equal
    /// lists of indices, which are the quickest to gather.
    uint32_t sharedNormal(uint32_t position, uint32_t group) {
        uint32_t& first = m_firstGroups[position];
        if (first == Smoothing::off || first == group) {
            first = group;
            return m_written + position;
        }
        const auto [place, isNew] = m_laterNormals.try_emplace(uint64_t(position) << 32 | group);
        return isNew ? place->second = addNormal(glm::vec3(0)) : place->second;
    }

    void addToSums(const Face& face) {
        if (m_firstGroups.empty()) {
            m_firstGroups.resize(m_positions.size(), Smoothing::off);
            m_normals.resize(m_written + m_positions.size(), glm::vec3(0));
        }
        const glm::dvec3 normal = areaNormal(face);
        if (face.group == Smoothing::off) {
            std::ranges::fill(face.normals, addNormal(normal));
            return;
        }
        for (size_t corner = 0; corner < face.positions.size(); ++corner) {
            face.normals[corner] = sharedNormal(face.positions[corner], face.group);
            m_normals[face.normals[corner]] += share(face, corner, normal);
        }
    }

    /// Faces that lie back to back cancel each other, and leave a sum that points anywhere.
    void flattenWhereCancelled(const Face& face) {
        if (face.group == Smoothing::off)
            return;
        const glm::dvec3 normal = areaNormal(face);
        for (size_t corner = 0; corner < face.positions.size(); ++corner) {
            const glm::dvec3 own = share(face, corner, normal);
            if (glm::dot(glm::dvec3(m_normals[face.normals[corner]]), own) < 0.001 * glm::dot(own, own))
                face.normals[corner] = addNormal(normal);
        }
    }

    std::vector<Chunk>& m_chunks;
    const std::vector<glm::vec3>& m_positions;
    std::vector<glm::vec3>& m_normals;
    uint32_t m_written; ///< How many normals the file has; ours follow them.
    bool m_areAllUsable;
    std::vector<uint32_t> m_firstGroups;                   ///< By position.
    std::unordered_map<uint64_t, uint32_t> m_laterNormals; ///< By position and group.
};

} // namespace

void applySmoothingGroups(std::vector<Chunk>& chunks, MeshData& pools) {
    bool hasStatement = false;
    bool hasGroup = false;
    for (const Chunk& chunk : chunks)
        for (const Stretch& stretch : chunk.stretches)
            for (const Smoothing& change : stretch.smoothings) {
                hasStatement = true;
                hasGroup = hasGroup || change.group != Smoothing::off;
            }
    if (hasGroup || (hasStatement && pools.positions.size() <= mostFacetedVertices))
        Smoother(chunks, pools).run();
}

} // namespace oriel::obj
