// A sphere is fitted to the points and normals around each vertex (Guennebaud and Gross, "Algebraic point set
// surfaces", 2007; at several scales, Mellado and others, "Growing least squares", 2012). Its curvature is the
// surface's mean curvature at that scale, and the vertex's distance from it is the relief. The fit needs only five
// integrals over the surface, which add. So they are summed once for each cell of a grid, and a vertex takes a few
// dozen cells however fine the mesh is. Nothing depends on which triangles share a vertex.
#include "core/scene/finds/local_spheres.h"

#include "core/scene/finds/least_squares.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <span>
#include <unordered_map>

namespace oriel {
namespace {

constexpr int cellsPerRadius = 2;

/// Integrals over some surface, with lengths in cells and from some origin.
struct SurfaceSums {
    float area = 0;
    glm::vec3 point{0};
    glm::vec3 normal{0};
    float pointDotNormal = 0;
    float pointSquared = 0;

    /// `offset` is where the other's origin lies.
    void add(const SurfaceSums& other, glm::vec3 offset, float weight) {
        area += weight * other.area;
        point += weight * (other.point + other.area * offset);
        normal += weight * other.normal;
        pointDotNormal += weight * (other.pointDotNormal + glm::dot(offset, other.normal));
        pointSquared += weight * (other.pointSquared + glm::dot(offset, 2.0F * other.point + other.area * offset));
    }
};

/// The surface within a cell that faces one way.
struct CellPatch {
    uint64_t key = 0; ///< The cell, and in the lowest three bits the way it faces.
    SurfaceSums sums; ///< From the cell's corner.
};

/// A patch as a vertex near it needs it.
struct NearPatch {
    glm::vec3 centroid;
    glm::vec3 facing;
    SurfaceSums sums; ///< From the centroid.
};

struct LocalSphere {
    float curvature = 0;
    float height = 0;
    float evenness = 0; ///< 1 where all normals agree.
};

/// As seen from the origin of the sums.
LocalSphere sphereOf(const SurfaceSums& sums) {
    if (!(sums.area > 0))
        return {};
    const glm::vec3 point = sums.point / sums.area;
    const glm::vec3 normal = sums.normal / sums.area;
    const float squared = sums.pointSquared / sums.area;
    const float spread = std::max(squared - glm::dot(point, point), 1e-6F);
    const float bend = (sums.pointDotNormal / sums.area - glm::dot(point, normal)) / spread;
    const glm::vec3 gradient = normal - bend * point;
    const float steepness = std::max(glm::length(gradient), 0.3F);
    return {bend / steepness, -(glm::dot(gradient, point) + bend / 2 * squared) / steepness, glm::length(normal)};
}

class SphereFitter {
public:
    SphereFitter(const Mesh& mesh, double radius)
        : m_mesh(mesh), m_cell(float(std::max(radius / cellsPerRadius, 2e-6 * mesh.bounds().diagonal()))),
          m_corner(mesh.bounds().min - float(cellsPerRadius + 1) * m_cell), m_vertices(mesh.positions.size()) {
        tbb::parallel_for(size_t(0), m_vertices.size(), [&](size_t vertex) {
            m_vertices[vertex] = {keyOf(inCells(mesh.positions[vertex])), uint32_t(vertex)};
        });
        tbb::parallel_sort(m_vertices.begin(), m_vertices.end());
    }

    /// With lengths in the mesh's units. `weights` has one for each vertex, or none.
    std::vector<LocalSphere> fit(std::span<const float> weights) const {
        const std::vector<CellPatch> patches = sumPatches(weights);
        std::vector<LocalSphere> spheres(m_vertices.size());
        tbb::parallel_for(tbb::blocked_range<size_t>(0, m_vertices.size(), 4096), [&](const auto& range) {
            std::vector<NearPatch> near;
            for (size_t index = range.begin(); index < range.end(); ++index) {
                const auto [key, vertex] = m_vertices[index];
                if (index == range.begin() || key != m_vertices[index - 1].first)
                    gather(patches, key, near);
                spheres[vertex] = sphereAt(vertex, near);
            }
        });
        return spheres;
    }

private:
    glm::vec3 inCells(glm::vec3 position) const { return (position - m_corner) / m_cell; }
    static uint64_t keyOf(glm::ivec3 cell) {
        return uint64_t(cell.z) << 43 | uint64_t(cell.y) << 23 | uint64_t(cell.x) << 3;
    }
    static glm::ivec3 cellOf(uint64_t key) { return {key >> 3 & 0xfffff, key >> 23 & 0xfffff, key >> 43}; }

    /// One that is larger than a cell is halved until its pieces are not.
    static void addTriangle(std::array<glm::vec3, 3> corners, float weight,
                            std::unordered_map<uint64_t, SurfaceSums>& cells) {
        const auto squared = [&](size_t edge) {
            const glm::vec3 side = corners[(edge + 1) % 3] - corners[edge];
            return glm::dot(side, side);
        };
        const std::array sides = {squared(0), squared(1), squared(2)};
        const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0F;
        const float area = glm::length(normal);
        if (const auto longest = size_t(std::ranges::max_element(sides) - sides.begin()); sides[longest] > 2) {
            const glm::vec3 middle = (corners[longest] + corners[(longest + 1) % 3]) / 2.0F;
            for (const size_t moved : {longest, (longest + 1) % 3}) {
                std::array<glm::vec3, 3> half = corners;
                half[moved] = middle;
                if (area > 1e-3F)
                    addTriangle(half, weight, cells);
            }
            return;
        }
        const glm::vec3 centroid = (corners[0] + corners[1] + corners[2]) / 3.0F;
        const glm::vec3 size = glm::abs(normal);
        const int axis = size.x > std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
        cells[keyOf(centroid) + uint64_t(2 * axis + int(normal[axis] < 0))].add({area, glm::vec3(0), normal, 0, 0},
                                                                                glm::fract(centroid), weight);
    }

    /// In the order of their keys.
    std::vector<CellPatch> sumPatches(std::span<const float> weights) const {
        constexpr size_t blockLength = 1 << 15;
        std::vector<std::vector<CellPatch>> blocks(m_mesh.primitiveCount() / blockLength + 1);
        tbb::parallel_for(size_t(0), blocks.size(), [&](size_t block) {
            std::unordered_map<uint64_t, SurfaceSums> cells;
            for (size_t index = block * blockLength;
                 index < std::min((block + 1) * blockLength, m_mesh.primitiveCount()); ++index) {
                const uint32_t* corners = &m_mesh.indices[3 * index];
                const auto at = [&](size_t corner) { return inCells(m_mesh.positions[corners[corner]]); };
                addTriangle({at(0), at(1), at(2)},
                            weights.empty() ? 1
                                            : std::min({weights[corners[0]], weights[corners[1]], weights[corners[2]]}),
                            cells);
            }
            for (const auto& [key, sums] : cells)
                blocks[block].push_back({key, sums});
        });
        std::vector<CellPatch> all;
        for (std::vector<CellPatch>& block : blocks)
            std::ranges::copy(std::exchange(block, {}), std::back_inserter(all));
        std::ranges::stable_sort(all, {}, &CellPatch::key);

        // The two faces of a thin wall stay apart.
        std::vector<CellPatch> patches;
        for (const CellPatch& patch : all) {
            auto alike = patches.rbegin();
            const auto isInCell = [&] { return alike != patches.rend() && alike->key >> 3 == patch.key >> 3; };
            while (isInCell() && glm::dot(alike->sums.normal, patch.sums.normal) <=
                                     0.5F * glm::length(alike->sums.normal) * glm::length(patch.sums.normal))
                ++alike;
            if (isInCell())
                alike->sums.add(patch.sums, glm::vec3(0), 1);
            else if (glm::length(patch.sums.normal) > 0)
                patches.push_back(patch);
        }
        return patches;
    }

    static void gather(std::span<const CellPatch> patches, uint64_t key, std::vector<NearPatch>& near) {
        near.clear();
        auto patch = patches.begin();
        for (int z = -cellsPerRadius; z <= cellsPerRadius; ++z)
            for (int y = -cellsPerRadius; y <= cellsPerRadius; ++y) {
                const glm::ivec3 first = cellOf(key) + glm::ivec3(-cellsPerRadius, y, z);
                const uint64_t end = keyOf(first + glm::ivec3(2 * cellsPerRadius + 1, 0, 0));
                for (patch = std::ranges::lower_bound(patch, patches.end(), keyOf(first), {}, &CellPatch::key);
                     patch != patches.end() && patch->key < end; ++patch) {
                    const glm::vec3 centroid = patch->sums.point / patch->sums.area;
                    NearPatch& entry = near.emplace_back(
                        NearPatch{glm::vec3(cellOf(patch->key)) + centroid, glm::normalize(patch->sums.normal), {}});
                    entry.sums.add(patch->sums, -centroid, 1);
                }
            }
    }

    LocalSphere sphereAt(uint32_t vertex, std::span<const NearPatch> near) const {
        const glm::vec3 at = inCells(m_mesh.positions[vertex]);
        const glm::vec3 facing = m_mesh.normals.empty() ? glm::vec3(0) : m_mesh.normals[vertex];
        SurfaceSums sums;
        for (const NearPatch& patch : near) {
            const glm::vec3 offset = patch.centroid - at;
            const float closeness = 1 - glm::dot(offset, offset) / (cellsPerRadius * cellsPerRadius);
            if (closeness > 0 && glm::dot(patch.facing, facing) > -0.5F)
                sums.add(patch.sums, offset, closeness * closeness);
        }
        const LocalSphere sphere = sphereOf(sums);
        return {sphere.curvature / m_cell, sphere.height * m_cell, sphere.evenness};
    }

    const Mesh& m_mesh;
    float m_cell;
    glm::vec3 m_corner;
    std::vector<std::pair<uint64_t, uint32_t>> m_vertices; ///< In the order of their cells.
};

/// Some of the sizes, where the surface is at least this even; or anywhere, if it hardly ever is.
std::vector<double> sizesWhereEven(std::span<const LocalSphere> spheres, float LocalSphere::*value, float evenness) {
    std::vector<double> all;
    std::vector<double> even;
    for (size_t index = 0; index < spheres.size(); index += 1 + 2 * (spheres.size() / 200'000)) {
        all.push_back(std::abs(spheres[index].*value));
        if (spheres[index].evenness >= evenness)
            even.push_back(all.back());
    }
    return 10 * even.size() > all.size() ? even : all;
}

VertexRelief reliefFrom(std::span<const LocalSphere> spheres, float LocalSphere::*value, float evenness) {
    std::vector<float> values(spheres.size());
    std::ranges::transform(spheres, values.begin(), value);
    return {std::move(values), quantile(sizesWhereEven(spheres, value, evenness), 0.995)};
}

} // namespace

VertexRelief curvatureWithin(const Mesh& mesh, double radius) {
    return reliefFrom(SphereFitter(mesh, radius).fit({}), &LocalSphere::curvature, 0.9F);
}

VertexRelief heightAboveSmoothed(const Mesh& mesh, double radius) {
    constexpr float evenness = 0.97F;
    const SphereFitter fitter(mesh, radius);
    std::vector<LocalSphere> spheres = fitter.fit({});
    // A groove draws the surface down towards itself, so it counts for less in the next fit.
    std::vector<float> weights(spheres.size());
    for (int round = 0; round < 2; ++round) {
        const double usual =
            std::max(quantile(sizesWhereEven(spheres, &LocalSphere::height, evenness), 0.8), 1e-3 * radius);
        std::ranges::transform(spheres, weights.begin(), [&](const LocalSphere& sphere) {
            const auto excess = float(sphere.height / (2 * usual));
            return 1 / (1 + excess * excess * excess * excess) + 0.01F;
        });
        spheres = fitter.fit(weights);
    }
    return reliefFrom(spheres, &LocalSphere::height, evenness);
}

} // namespace oriel
