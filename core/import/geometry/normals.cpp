#include "core/import/geometry/mesh_data.h"

#include <glm/gtc/constants.hpp>
#include <meshoptimizer.h>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

namespace oriel {
namespace {

constexpr float creaseCosine = 0.766F;    // Faces more than 40° apart do not share a normal.
constexpr float halfCreaseCosine = 0.94F; // So no face of a smooth vertex is more than 20° from their mean.
/// In finer meshes, weighting faces by area is as good as by angle, and faster.
constexpr size_t mostAngleWeightedCorners = 1'000'000;

inline glm::vec3 unit(glm::vec3 vector) {
    const float length = glm::length(vector);
    return length > 0 ? vector * (1 / length) : vector;
}

/// atan2 for a sine that is not negative, within 2e-5, by Abramowitz and Stegun's 4.4.47. The exact one would take as
/// long as all the rest.
inline float angleOf(float sine, float cosine) {
    const float ratio = (std::abs(cosine) - sine) / (std::abs(cosine) + sine + 1e-37F); // The tangent of 45° less it.
    const float square = ratio * ratio;
    const float arc =
        ratio *
        (0.999866F + square * (-0.3302995F + square * (0.180141F + square * (-0.085133F + square * 0.0208351F))));
    // The error must not make a needle's tip count backwards.
    return std::max(glm::half_pi<float>() - std::copysign(glm::quarter_pi<float>() + arc, cosine), 1e-6F);
}

/// Copied into each loop, where the compiler can then keep it in registers.
struct FaceList {
    const glm::vec3* positions;
    const uint32_t* indices;
    float scale = 1; ///< Keeps the squares of cross products within a float's range.

    /// From the first corner of the triangle that starts at `first`.
    glm::vec3 edge(size_t first, size_t other) const {
        return (positions[indices[first + other]] - positions[indices[first]]) * scale;
    }
    /// As long as twice the triangle's area.
    glm::vec3 normal(size_t first) const { return glm::cross(edge(first, 1), edge(first, 2)); }
};

class NormalMaker {
public:
    explicit NormalMaker(MeshData& mesh) : m_mesh(mesh), m_faces{mesh.positions.data(), mesh.indices.data()} {
        // A closed surface has half as many vertices as triangles; more means that some are split along seams.
        if (double(mesh.positions.size()) > 0.51 * double(mesh.indices.size()) / 3) {
            m_welded.resize(mesh.indices.size());
            meshopt_generateShadowIndexBuffer(m_welded.data(), mesh.indices.data(), mesh.indices.size(),
                                              mesh.positions.data(), mesh.positions.size(), sizeof(glm::vec3),
                                              sizeof(glm::vec3));
        }
        m_spots = m_welded.empty() ? mesh.indices.data() : m_welded.data();
        float longest = 0;
        for (size_t first = 0; first < mesh.indices.size(); first += 3 * (1 + mesh.indices.size() / 300))
            longest = std::max(longest, glm::length(m_faces.edge(first, 1)));
        m_faces.scale = longest > 0 ? 1 / longest : 1;
    }

    void run() {
        if (m_mesh.indices.size() <= mostAngleWeightedCorners)
            measureAngles();
        smooth();
        const std::vector<uint32_t> creased = creasedCorners();
        std::vector<uint32_t> copies;
        copies.reserve(creased.size());
        m_changes.reserve(creased.size());
        m_normals.reserve(m_normals.size() + creased.size());
        for (auto first = creased.begin(); first != creased.end();) {
            const auto end =
                std::find_if(first, creased.end(), [&](uint32_t corner) { return m_spots[corner] != m_spots[*first]; });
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
    void measureAngles() {
        m_measured.resize(m_mesh.indices.size() / 3);
        const FaceList faces = m_faces;
        for (size_t face = 0; face < m_measured.size(); ++face) {
            const glm::vec3 toSecond = faces.edge(3 * face, 1);
            const glm::vec3 toThird = faces.edge(3 * face, 2);
            const glm::vec3 normal = glm::cross(toSecond, toThird);
            const glm::vec3 between = toThird - toSecond;
            const float sine = glm::length(normal);
            m_measured[face] = {unit(normal),
                                {angleOf(sine, glm::dot(toSecond, toThird)),
                                 angleOf(sine, -glm::dot(toSecond, between)),
                                 angleOf(sine, glm::dot(toThird, between))}};
        }
    }

    void smooth() {
        m_normals.resize(m_mesh.positions.size());
        for (size_t corner = 0; corner < 3 * m_measured.size(); ++corner)
            m_normals[m_spots[corner]] += m_measured[corner / 3].weighted(corner % 3);
        // Each thread owns some vertices, so sums need no locks and do not depend on the number of threads.
        const auto threads = size_t(tbb::this_task_arena::max_concurrency());
        const size_t share = std::max<size_t>(1 << 16, m_normals.size() / threads + 1);
        tbb::parallel_for(size_t(0), m_normals.size(), share, [&](size_t begin) {
            const size_t end = std::min(begin + share, m_normals.size());
            if (m_measured.empty())
                addByArea(begin, end);
            for (size_t vertex = begin; vertex < end; ++vertex)
                m_normals[vertex] = unit(m_normals[vertex]);
        });
        for (size_t corner = 0; corner < m_welded.size(); ++corner)
            m_normals[m_mesh.indices[corner]] = m_normals[m_welded[corner]];
    }

    /// To the normals of these vertices.
    void addByArea(size_t begin, size_t end) {
        const FaceList faces = m_faces;
        const uint32_t* spots = m_spots;
        glm::vec3* normals = m_normals.data();
        const auto owns = [=](size_t corner) { return spots[corner] - begin < end - begin; };
        for (size_t first = 0, corners = m_mesh.indices.size(); first < corners; first += 3) {
            if (!owns(first) && !owns(first + 1) && !owns(first + 2))
                continue;
            const glm::vec3 face = faces.normal(first);
#pragma GCC unroll 3
            for (size_t corner = 0; corner < 3; ++corner)
                if (owns(first + corner))
                    normals[spots[first + corner]] += face;
        }
    }

    /// All corners at the spots where a face leans far from the mean, ordered by spot.
    std::vector<uint32_t> creasedCorners() const {
        std::vector<std::atomic<bool>> isCreased(m_normals.size());
        std::atomic<bool> any = false;
        const auto markCreases = [&](const tbb::blocked_range<size_t>& some) {
            const FaceList faces = m_faces;
            const uint32_t* spots = m_spots;
            const glm::vec3* normals = m_normals.data();
            for (size_t first = 3 * some.begin(), end = 3 * some.end(); first < end; first += 3) {
                const glm::vec3 face = faces.normal(first);
                const float least = halfCreaseCosine * glm::length(face);
#pragma GCC unroll 3
                for (size_t corner = 0; corner < 3; ++corner)
                    if (const uint32_t spot = spots[first + corner]; glm::dot(face, normals[spot]) < least) {
                        isCreased[spot].store(true, std::memory_order_relaxed);
                        any.store(true, std::memory_order_relaxed);
                    }
            }
        };
        tbb::parallel_for(tbb::blocked_range<size_t>(0, m_mesh.indices.size() / 3, 1 << 16), markCreases);
        std::vector<uint32_t> corners;
        const std::span spots(m_spots, any ? m_mesh.indices.size() : 0);
        for (const std::atomic<bool>* marks = isCreased.data(); const uint32_t& spot : spots)
            if (marks[spot].load(std::memory_order_relaxed))
                corners.push_back(uint32_t(&spot - spots.data()));
        return sortedBySpot(std::move(corners));
    }

    std::vector<uint32_t> sortedBySpot(std::vector<uint32_t> corners) const {
        if (corners.size() < m_normals.size() / 16) {
            std::ranges::stable_sort(corners, {}, [this](uint32_t corner) { return m_spots[corner]; });
            return corners;
        }
        std::vector<uint32_t> places(m_normals.size());
        for (const uint32_t corner : corners)
            ++places[m_spots[corner]];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        std::vector<uint32_t> sorted(corners.size());
        for (const uint32_t corner : corners)
            sorted[places[m_spots[corner]]++] = corner;
        return sorted;
    }

    /// Gives each corner at one spot the mean of the faces that lie close to its own.
    void split(std::span<const uint32_t> corners, std::vector<uint32_t>& copies) {
        constexpr size_t reach = 48; // Bounds the work at the hub of a huge fan.
        m_fan.resize(corners.size());
        const std::span fan(m_fan);
        for (size_t index = 0; index < fan.size(); ++index) {
            const size_t corner = corners[index];
            Corner& each = fan[index];
            each.vertex = m_mesh.indices[corner];
            each.weighted =
                m_measured.empty() ? m_faces.normal(corner - corner % 3) : m_measured[corner / 3].weighted(corner % 3);
            each.face = m_measured.empty() ? unit(each.weighted) : m_measured[corner / 3].normal;
        }
        for (size_t index = 0; index < fan.size(); ++index) {
            const size_t first = index > reach ? index - reach : 0;
            Corner& corner = fan[index];
            corner.sum = glm::vec3(0);
            for (const Corner& other : fan.subspan(first, std::min(fan.size(), index + reach) - first))
                if (glm::dot(corner.face, other.face) > creaseCosine)
                    corner.sum += other.weighted;
            bool isTaken = first > 0;
            size_t twin = first; // An earlier corner of the same vertex that has the same normal.
            for (; twin < index && !(fan[twin].vertex == corner.vertex && fan[twin].sum == corner.sum); ++twin)
                isTaken = isTaken || fan[twin].vertex == corner.vertex;
            if (twin < index) {
                corner.given = fan[twin].given;
            } else if (isTaken) {
                corner.given = uint32_t(m_normals.size());
                m_normals.push_back(unit(corner.sum));
                copies.push_back(corner.vertex);
            } else {
                corner.given = corner.vertex;
                m_normals[corner.vertex] = unit(corner.sum);
            }
            m_changes.emplace_back(corners[index], corner.given);
        }
    }

    struct MeasuredFace {
        glm::vec3 normal; ///< Of unit length.
        std::array<float, 3> angles;

        glm::vec3 weighted(size_t corner) const { return normal * angles[corner]; }
    };

    struct Corner {
        uint32_t vertex;
        uint32_t given; ///< The vertex that it has from now on.
        glm::vec3 face;
        glm::vec3 weighted;
        glm::vec3 sum;
    };

    MeshData& m_mesh;
    FaceList m_faces;
    std::vector<MeasuredFace> m_measured; ///< Empty where faces are weighted by area.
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
