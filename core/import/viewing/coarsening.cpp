#include "core/import/viewing/coarsening.h"

#include "core/base/z_order.h"
#include "core/scene/model/gathering.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <numeric>

namespace oriel {
namespace {

using SortedVertices = std::span<const Coarsening::Vertex>;

/// For each vertex, the lowest that triangles join it to. A texture's seams split vertices, and so end these charts.
std::vector<uint32_t> chartsOf(const Mesh& mesh) {
    std::vector<uint32_t> lower(mesh.positions.size());
    std::iota(lower.begin(), lower.end(), 0);
    const auto lowest = [&](uint32_t vertex) {
        while (lower[vertex] != vertex)
            vertex = lower[vertex] = lower[lower[vertex]];
        return vertex;
    };
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const uint32_t one = lowest(mesh.indices[corner]);
        const uint32_t other = lowest(mesh.indices[corner - corner % 3]);
        lower[std::max(one, other)] = std::min(one, other);
    }
    for (uint32_t& vertex : lower)
        vertex = lower[vertex];
    return lower;
}

/// Over a unit of the grid, along the steepest of some edges.
float steepestUvSlope(const Mesh& mesh, const glm::dmat4& gridFromMesh) {
    std::vector<float> slopes;
    for (size_t corner = 0; corner < mesh.indices.size(); corner += 3 * (mesh.primitiveCount() / 500) + 1) {
        const uint32_t from = mesh.indices[corner];
        const uint32_t to = mesh.indices[corner - corner % 3 + (corner + 1) % 3];
        const double length =
            glm::length(glm::dmat3(gridFromMesh) * glm::dvec3(mesh.positions[to] - mesh.positions[from]));
        if (const auto slope = float(glm::distance(mesh.uvs[0][from], mesh.uvs[0][to]) / length); std::isfinite(slope))
            slopes.push_back(slope);
    }
    std::ranges::sort(slopes);
    return slopes.empty() ? 0 : slopes[slopes.size() * 9 / 10]; // Slivers aside.
}

/// Which vertices become one.
struct Merging {
    float uvReach = 0;
    std::vector<Coarsening::Vertex> leaders; ///< One of each group, in the order of their cells.
    std::vector<uint32_t> groupOfVertex;

    /// A chart that wraps around, as on a cylinder, meets itself at a seam.
    bool areAcrossSeam(const Mesh& mesh, uint32_t one, uint32_t other) const {
        return !mesh.uvs[0].empty() && glm::distance(mesh.uvs[0][one], mesh.uvs[0][other]) > uvReach;
    }
};

/// One of each cell's points, at random: the first would draw the scanner's rows.
Merging mergePoints(SortedVertices vertices) {
    Merging merging;
    for (size_t first = 0, end = 0; first < vertices.size(); first = end) {
        while (end < vertices.size() && vertices[end].cell == vertices[first].cell)
            ++end;
        const uint64_t scrambled = vertices[first].cell * 0x9E3779B97F4A7C15 >> 40;
        merging.leaders.push_back(vertices[first + scrambled % (end - first)]);
    }
    return merging;
}

/// Within a cell, the charts of a texture and the sides of an edge or a thin wall keep vertices of their own.
Merging mergeCorners(SortedVertices vertices, const Mesh& mesh, float uvReach) {
    // The mean normals of coarser levels are shorter than 1.
    const auto differInSide = [](glm::vec3 one, glm::vec3 other) {
        return glm::dot(one, other) < 0.05F * glm::length(one) * glm::length(other);
    };
    constexpr size_t mostSides = 8;
    Merging merging{uvReach, {}, std::vector<uint32_t>(vertices.size())};
    std::vector<Coarsening::Vertex>& leaders = merging.leaders;
    size_t firstOfChart = 0;
    for (const Coarsening::Vertex& vertex : vertices) {
        if (leaders.empty() || leaders.back().cell != vertex.cell || leaders.back().chart != vertex.chart)
            firstOfChart = leaders.size();
        size_t group = firstOfChart;
        while (group < std::min(leaders.size(), firstOfChart + mostSides) &&
               (differInSide(mesh.normals[leaders[group].index], mesh.normals[vertex.index]) ||
                merging.areAcrossSeam(mesh, leaders[group].index, vertex.index)))
            ++group;
        if (group == leaders.size())
            leaders.push_back(vertex);
        merging.groupOfVertex[vertex.index] = uint32_t(group);
    }
    return merging;
}

template <glm::length_t Length, class Part>
Array<glm::vec<Length, Part>> groupMeans(const Array<glm::vec<Length, Part>>& values, const Merging& merging) {
    using Sum = glm::vec<Length, float>;
    if (values.empty())
        return {};
    std::vector<std::pair<Sum, float>> sums(merging.leaders.size(), {Sum(0), 0});
    for (size_t vertex = 0; vertex < values.size(); ++vertex) {
        auto& [sum, count] = sums[merging.groupOfVertex[vertex]];
        sum += Sum(values[vertex]);
        ++count;
    }
    std::vector<glm::vec<Length, Part>> means;
    means.reserve(sums.size());
    for (const auto& [sum, count] : sums)
        means.emplace_back(sum / count + (std::is_integral_v<Part> ? 0.5F : 0.0F));
    return means;
}

/// Merging turns triangles. Each corner takes that one of its cell's vertices whose normal now suits the triangle best.
void chooseSides(std::array<uint32_t, 3>& corners, const Mesh& coarse, const Merging& merging) {
    const glm::vec3 first = coarse.positions[corners[0]];
    const glm::vec3 face = glm::cross(coarse.positions[corners[1]] - first, coarse.positions[corners[2]] - first);
    for (uint32_t& corner : corners) {
        const Coarsening::Vertex own = merging.leaders[corner];
        const auto isSibling = [&](uint32_t group) {
            return group < merging.leaders.size() && merging.leaders[group].cell == own.cell &&
                   merging.leaders[group].chart == own.chart;
        };
        uint32_t sibling = corner;
        while (isSibling(sibling - 1))
            --sibling;
        for (; isSibling(sibling); ++sibling)
            if (glm::dot(coarse.normals[sibling] - coarse.normals[corner], face) > 0 &&
                !merging.areAcrossSeam(coarse, sibling, corner))
                corner = sibling;
    }
    // One that has folded over would be lit from behind.
    if (glm::dot(coarse.normals[corners[0]] + coarse.normals[corners[1]] + coarse.normals[corners[2]], face) < 0)
        std::swap(corners[1], corners[2]);
}

/// Those whose corners lie in three cells, each once, and in the order of the cells.
std::vector<uint32_t> survivingTriangles(const Mesh& mesh, const Mesh& coarse, const Merging& merging) {
    std::vector<std::array<uint32_t, 3>> triangles;
    const auto cellOf = [&](uint32_t group) { return merging.leaders[group].cell; };
    for (size_t triangle = 0; triangle < mesh.primitiveCount(); ++triangle) {
        const auto groupAt = [&](size_t corner) { return merging.groupOfVertex[mesh.indices[3 * triangle + corner]]; };
        std::array corners = {groupAt(0), groupAt(1), groupAt(2)};
        if (cellOf(corners[0]) == cellOf(corners[1]) || cellOf(corners[1]) == cellOf(corners[2]) ||
            cellOf(corners[2]) == cellOf(corners[0]))
            continue;
        chooseSides(corners, coarse, merging);
        std::rotate(corners.begin(), std::ranges::min_element(corners), corners.end());
        triangles.push_back(corners);
    }
    tbb::parallel_sort(triangles);
    triangles.erase(std::unique(triangles.begin(), triangles.end()), triangles.end());
    std::vector<uint32_t> indices;
    indices.reserve(3 * triangles.size());
    for (const auto& corners : triangles)
        indices.insert(indices.end(), corners.begin(), corners.end());
    return indices;
}

} // namespace

Coarsening::Coarsening(std::shared_ptr<const Mesh> mesh, const glm::dmat4& gridFromMesh)
    : m_mesh(std::move(mesh)), m_gridFromMesh(gridFromMesh), m_vertices(m_mesh->positions.size()) {
    const bool hasCharts = m_mesh->primitive == Primitive::Triangles && !m_mesh->uvs[0].empty();
    const std::vector<uint32_t> charts = hasCharts ? chartsOf(*m_mesh) : std::vector<uint32_t>();
    tbb::parallel_for(size_t(0), m_vertices.size(), [&](size_t index) {
        Vertex& vertex = m_vertices[index] = {0, hasCharts ? charts[index] : 0, uint32_t(index)};
        vertex.cell = zOrderKey(placeOf(vertex));
    });
    tbb::parallel_sort(m_vertices);
    if (hasCharts) // Twice a cell's diagonal.
        m_uvReach = 3.5F * steepestUvSlope(*m_mesh, gridFromMesh) + 1e-6F;
}

std::shared_ptr<const Mesh> Coarsening::next(const ClusterTree& tree) {
    const Mesh& fine = *m_mesh;
    const bool isCloud = fine.primitive == Primitive::Points;
    Merging merging = isCloud ? mergePoints(m_vertices) : mergeCorners(m_vertices, fine, m_uvReach);
    m_vertices = std::vector<Vertex>();
    std::vector<uint32_t> leaders(merging.leaders.size());
    std::ranges::transform(merging.leaders, leaders.begin(), &Vertex::index);
    Mesh coarse = gatheredVertices(fine, leaders);
    if (!isCloud) {
        const glm::dmat4 meshFromGrid = glm::inverse(m_gridFromMesh);
        std::vector<glm::vec3> positions(leaders.size());
        tbb::parallel_for(size_t(0), positions.size(), [&](size_t group) {
            positions[group] = transformed(meshFromGrid, tree.meanOfCell(placeOf(merging.leaders[group]), m_level));
        });
        coarse.positions = std::move(positions);
        coarse.normals = groupMeans(fine.normals, merging);
        coarse.uvs[0] = groupMeans(fine.uvs[0], merging);
        coarse.colours = groupMeans(fine.colours, merging);
        coarse.indices = survivingTriangles(fine, coarse, merging);
        if (coarse.indices.empty())
            return nullptr;
    }
    coarse.buildRuns();

    m_mesh = std::make_shared<const Mesh>(std::move(coarse));
    m_vertices = std::move(merging.leaders);
    for (uint32_t index = 0; index < m_vertices.size(); ++index)
        m_vertices[index] = {m_vertices[index].cell >> 3, m_vertices[index].chart, index};
    tbb::parallel_sort(m_vertices); // Only charts can be out of order.
    ++m_level;
    m_uvReach *= 2;
    return m_mesh;
}

} // namespace oriel
