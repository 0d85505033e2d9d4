#include "core/import/geometry/mesh_data.h"

#include <meshoptimizer.h>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <numeric>
#include <optional>

namespace oriel {
namespace {

constexpr float creaseCosine = 0.766F;    // Faces more than 40° apart do not share a normal.
constexpr float halfCreaseCosine = 0.94F; // So no face of a smooth vertex is more than 20° from their mean.
/// In finer meshes, weighting faces by area is as good as by angle, and faster.
constexpr size_t mostAngleWeightedCorners = 1'000'000;

glm::vec3 unit(glm::vec3 vector) {
    const float length = glm::length(vector);
    return length > 0 ? vector / length : vector;
}

class NormalMaker {
public:
    explicit NormalMaker(MeshData& mesh) : m_mesh(mesh), m_byAngle(mesh.indices.size() <= mostAngleWeightedCorners) {
        // A closed surface has half as many vertices as triangles; more means that some are split along seams.
        if (double(mesh.positions.size()) > 0.51 * double(mesh.indices.size()) / 3) {
            m_welded.resize(mesh.indices.size());
            meshopt_generateShadowIndexBuffer(m_welded.data(), mesh.indices.data(), mesh.indices.size(),
                                              mesh.positions.data(), mesh.positions.size(), sizeof(glm::vec3),
                                              sizeof(glm::vec3));
        }
        m_spots = m_welded.empty() ? mesh.indices.data() : m_welded.data();
        // Keeps the squares of cross products within a float's range at any scale.
        float longest = 0;
        for (size_t corner = 0; corner < mesh.indices.size(); corner += 3 * (1 + mesh.indices.size() / 300))
            longest = std::max(longest, glm::length(edge(corner, 1)));
        m_scale = longest > 0 ? 1 / longest : 1;
    }

    void run() {
        smooth();
        const std::vector<uint64_t> creased = creasedCorners();
        std::vector<uint32_t> copies;
        for (auto first = creased.begin(); first != creased.end();) {
            const auto end =
                std::find_if(first, creased.end(), [&](uint64_t entry) { return entry >> 32 != *first >> 32; });
            split({first, end}, copies);
            first = end;
        }
        m_mesh.normals.clear();
        m_mesh.forEachList([&](auto& list) {
            list.reserve(list.size() + copies.size());
            for (const uint32_t original : copies)
                list.push_back(list[original]);
        });
        m_mesh.normals = std::move(m_normals);
        // Indices change last, because until now the copied vertices had no positions.
        for (const auto& [corner, vertex] : m_changes)
            m_mesh.indices[corner] = vertex;
    }

private:
    glm::vec3 edge(size_t corner, size_t steps) const {
        const size_t other = corner - corner % 3 + (corner + steps) % 3;
        return (m_mesh.positions[m_mesh.indices[other]] - m_mesh.positions[m_mesh.indices[corner]]) * m_scale;
    }

    /// As long as twice the area of the triangle that starts at `first`.
    glm::vec3 faceNormal(size_t first) const {
        const uint32_t* at = &m_mesh.indices[first];
        const glm::vec3 start = m_mesh.positions[at[0]];
        return glm::cross((m_mesh.positions[at[1]] - start) * m_scale, (m_mesh.positions[at[2]] - start) * m_scale);
    }

    glm::vec3 weighted(glm::vec3 face, size_t corner) const {
        return m_byAngle ? unit(face) * std::atan2(glm::length(face), glm::dot(edge(corner, 1), edge(corner, 2)))
                         : face;
    }

    void smooth() {
        m_normals.resize(m_mesh.positions.size());
        // Each thread owns some vertices, so sums need no locks and do not depend on the number of threads.
        const auto threads = size_t(tbb::this_task_arena::max_concurrency());
        const size_t share = std::max<size_t>(1 << 16, m_normals.size() / threads + 1);
        tbb::parallel_for(size_t(0), m_normals.size(), share, [&](size_t begin) {
            const size_t end = std::min(begin + share, m_normals.size());
            const auto owns = [=, spots = m_spots](size_t corner) { return spots[corner] - begin < end - begin; };
            for (size_t first = 0, corners = m_mesh.indices.size(); first < corners; first += 3) {
                if (!owns(first) && !owns(first + 1) && !owns(first + 2))
                    continue;
                const glm::vec3 face = faceNormal(first);
                for (size_t corner = first; corner < first + 3; ++corner)
                    if (owns(corner))
                        m_normals[m_spots[corner]] += weighted(face, corner);
            }
            for (size_t vertex = begin; vertex < end; ++vertex)
                m_normals[vertex] = unit(m_normals[vertex]);
        });
        for (size_t corner = 0; corner < m_welded.size(); ++corner)
            m_normals[m_mesh.indices[corner]] = m_normals[m_welded[corner]];
    }

    /// Sorted; each has its spot in the upper 32 bits and its corner in the lower.
    std::vector<uint64_t> creasedCorners() const {
        std::vector<std::atomic<bool>> isCreased(m_normals.size());
        std::atomic<bool> any = false;
        tbb::parallel_for(tbb::blocked_range<size_t>(0, m_mesh.indices.size() / 3, 1 << 16), [&](const auto& faces) {
            for (size_t first = 3 * faces.begin(); first < 3 * faces.end(); first += 3) {
                const glm::vec3 face = faceNormal(first);
                const float least = halfCreaseCosine * glm::length(face);
                for (size_t corner = first; corner < first + 3; ++corner)
                    if (glm::dot(face, m_normals[m_spots[corner]]) < least) {
                        isCreased[m_spots[corner]].store(true, std::memory_order_relaxed);
                        any.store(true, std::memory_order_relaxed);
                    }
            }
        });
        std::vector<uint64_t> corners;
        for (size_t corner = 0; any && corner < m_mesh.indices.size(); ++corner)
            if (isCreased[m_spots[corner]].load(std::memory_order_relaxed))
                corners.push_back(uint64_t(m_spots[corner]) << 32 | corner);
        std::ranges::sort(corners);
        return corners;
    }

    /// Gives each corner at one spot the mean of the faces that lie close to its own.
    void split(std::span<const uint64_t> entries, std::vector<uint32_t>& copies) {
        constexpr size_t reach = 48; // Bounds the work at the hub of a huge fan.
        m_fan.clear();
        for (const uint64_t entry : entries) {
            const auto corner = uint32_t(entry);
            const glm::vec3 face = faceNormal(corner - corner % 3);
            m_fan.push_back({corner, m_mesh.indices[corner], unit(face), weighted(face, corner)});
        }
        for (size_t index = 0; index < m_fan.size(); ++index) {
            const size_t first = index > reach ? index - reach : 0;
            glm::vec3 sum(0);
            for (size_t other = first; other < std::min(m_fan.size(), index + reach); ++other)
                if (glm::dot(m_fan[index].face, m_fan[other].face) > creaseCosine)
                    sum += m_fan[other].weighted;
            Corner& corner = m_fan[index];
            const glm::vec3 normal = unit(sum);
            bool isTaken = first > 0;
            for (size_t earlier = first; earlier < index && !corner.given; ++earlier) {
                isTaken = isTaken || m_fan[earlier].vertex == corner.vertex;
                if (m_fan[earlier].vertex == corner.vertex && m_normals[*m_fan[earlier].given] == normal)
                    corner.given = m_fan[earlier].given;
            }
            if (!corner.given && isTaken) {
                corner.given = uint32_t(m_normals.size());
                m_normals.push_back(normal);
                copies.push_back(corner.vertex);
            } else if (!corner.given) {
                corner.given = corner.vertex;
                m_normals[corner.vertex] = normal;
            }
            m_changes.emplace_back(corner.index, *corner.given);
        }
    }

    struct Corner {
        uint32_t index;
        uint32_t vertex;
        glm::vec3 face;
        glm::vec3 weighted;
        std::optional<uint32_t> given = {};
    };

    MeshData& m_mesh;
    bool m_byAngle;
    float m_scale = 1;
    std::vector<uint32_t> m_welded;
    const uint32_t* m_spots = nullptr; ///< For each corner, the first vertex at its position.
    std::vector<glm::vec3> m_normals;
    std::vector<Corner> m_fan;
    std::vector<std::pair<uint32_t, uint32_t>> m_changes;
};

} // namespace

void generateNormals(MeshData& mesh) {
    mesh.tangents.clear();
    NormalMaker(mesh).run();
}

} // namespace oriel
