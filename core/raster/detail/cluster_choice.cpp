// View-dependent vertex clustering, after Luebke and Erikson.
//
// A cell is folded if it is far enough from the eye for its size; then so are all cells within it, being no nearer.
// Each vertex goes to the mean of the largest folded cell around it. That depends on the vertex alone, so triangles
// that shared an edge still do. A triangle is drawn once, from the mesh of the finest level among its corners: where
// that level has dropped it, it has no area left. Runs that lie wholly within one level are drawn as they are stored.
#include "core/raster/detail/cluster_choice.h"

#include "core/scene/model/gathering.h"
#include "core/view/plan/plan.h"

#include <numbers>
#include <unordered_map>

namespace oriel {

CellAllowance CellAllowance::of(const Frame& frame) {
    constexpr double pixels = 2;
    const Camera& camera = frame.camera;
    const auto frustum = camera.frustum();
    if (!frustum)
        return {camera.placement.location, 0, pixels * pixelAngle(camera, frame.viewSize())};
    const glm::dvec2 sides = pixels * (frustum->max - frustum->min) / glm::dvec2(frame.viewSize());
    if (frustum->parallel)
        return {camera.placement.location, std::min(sides.x, sides.y), 0};
    // In a corner of the picture, things are farther than their depth by this much.
    const glm::dvec2 corner = glm::max(glm::abs(frustum->min), glm::abs(frustum->max));
    return {camera.placement.location, 0, std::min(sides.x, sides.y) / std::sqrt(1 + glm::dot(corner, corner))};
}

ClusterChoice::ClusterChoice(const Instance& instance, const Clusters& clusters, const CellAllowance& allowance,
                             std::span<const glm::dvec4> planes)
    : m_instance(instance), m_clusters(clusters) {
    const glm::dmat4 worldFromGrid = instance.worldFromMesh * glm::inverse(clusters.member.gridFromMesh);
    const glm::dvec3 scales(glm::length(worldFromGrid[0]), glm::length(worldFromGrid[1]),
                            glm::length(worldFromGrid[2]));
    const double largest = std::max({scales.x, scales.y, scales.z});
    const double evenness = std::min({scales.x, scales.y, scales.z}) / largest;
    if (evenness > 0) // A flattened instance is allowed nothing.
        m_allowance = {transformed(glm::inverse(worldFromGrid), allowance.eye), allowance.atEye / largest,
                       allowance.perDistance * evenness};
    for (const glm::dvec4& plane : planes)
        m_planes.push_back(plane * worldFromGrid);
}

const std::shared_ptr<const Mesh>& ClusterChoice::meshOf(int level) const {
    return level < 0 ? m_instance.mesh : m_clusters.member.levels[size_t(level)].mesh;
}

/// The distance from which that level's cells are folded.
double ClusterChoice::reachOf(int level) const {
    if (level >= int(m_clusters.tree.levelCount))
        return infinity;
    const double excess = level < 0 ? 0 : double(1U << level) - m_allowance.atEye;
    return excess <= 0 ? -infinity : (m_allowance.perDistance > 0 ? excess / m_allowance.perDistance : infinity);
}

ClusterChoice::Share ClusterChoice::shareOf(const Box& onGrid, int level) const {
    const glm::dvec3 eye = m_allowance.eye;
    const double nearest = onGrid.distanceTo(eye);
    const double farthest = glm::length(glm::max(eye - onGrid.min, onGrid.max - eye));
    // A cell is nearer than a vertex in it by at most its diagonal.
    const double diagonal = std::numbers::sqrt3 * double(1U << (level + 1)) / 2;
    if (farthest < reachOf(level) || nearest - 2 * diagonal >= reachOf(level + 1))
        return Share::None;
    return nearest - diagonal >= reachOf(level) && farthest < reachOf(level + 1) ? Share::All : Share::Some;
}

bool ClusterChoice::visitRuns(int level, size_t tier, size_t run, const Visit& visit) const {
    const Mesh& mesh = *meshOf(level);
    const Box box = transformed(m_clusters.member.gridFromMesh, mesh.runs[tier][run]);
    const Share share = shareOf(box, level);
    if (share == Share::None)
        return true;
    const bool isInView = !isOutside(box, m_planes);
    const auto holdsAll = [&](const glm::dvec4& plane) { return box.isBehind(-plane); };
    // Out of view, where it only casts shadows and shows in mirrors, it need not be split finely.
    const bool isSettled = isInView ? share == Share::All && (tier <= 1 || std::ranges::all_of(m_planes, holdsAll))
                                    : share == Share::All || tier <= 2;
    if (tier == 0 || isSettled) {
        const size_t first = run * Mesh::runSpan(tier);
        return visit({first, std::min(Mesh::runSpan(tier), mesh.primitiveCount() - first)}, share, isInView);
    }
    const size_t end = std::min((run + 1) * Mesh::runFanOut, mesh.runs[tier - 1].size());
    for (size_t child = run * Mesh::runFanOut; child < end; ++child)
        if (!visitRuns(level, tier - 1, child, visit))
            return false;
    return true;
}

size_t ClusterChoice::count(size_t enough) const {
    size_t total = 0;
    for (int level = int(m_clusters.member.levels.size()) - 1; level >= -1 && total <= enough; --level)
        visitRuns(level, meshOf(level)->runs.size() - 1, 0, [&](PrimitiveRange range, Share, bool isInView) {
            total += isInView ? range.count : 0;
            return total <= enough;
        });
    return total;
}

bool ClusterChoice::isFolded(glm::dvec3 place, int level) const {
    if (level < 0)
        return true;
    const auto side = double(1U << level);
    const glm::dvec3 corner = glm::floor(place / side) * side;
    return Box{corner, corner + side}.distanceTo(m_allowance.eye) >= reachOf(level);
}

/// Those of the triangles that belong to the level, with their corners where they go. Null if there are none.
std::shared_ptr<const Mesh> ClusterChoice::seamOf(int level, std::span<const PrimitiveRange> ranges) const {
    struct Corner {
        int level;
        uint32_t index; ///< In the seam.
    };
    const Mesh& mesh = *meshOf(level);
    const glm::dmat4& gridFromMesh = m_clusters.member.gridFromMesh;
    const glm::dmat4 meshFromGrid = glm::inverse(gridFromMesh);
    std::unordered_map<uint32_t, Corner> corners(primitivesIn(ranges));
    std::vector<uint32_t> vertices;
    std::vector<glm::vec3> positions;
    const auto cornerOf = [&](uint32_t vertex) {
        const auto [entry, isNew] = corners.try_emplace(vertex, Corner{level - 1, uint32_t(vertices.size())});
        int& reached = entry->second.level;
        if (isNew) {
            const glm::dvec3 place = transformed(gridFromMesh, glm::dvec3(mesh.positions[vertex]));
            while (isFolded(place, reached + 1))
                ++reached;
            vertices.push_back(vertex);
            positions.push_back(reached > level ? glm::vec3(transformed(
                                                      meshFromGrid, m_clusters.tree.meanOfCell(place, size_t(reached))))
                                                : mesh.positions[vertex]);
        }
        return entry->second;
    };
    std::vector<uint32_t> indices;
    for (const PrimitiveRange& range : ranges)
        for (size_t triangle = range.first; triangle < range.first + range.count; ++triangle) {
            const std::array at = {cornerOf(mesh.vertex(triangle, 0)), cornerOf(mesh.vertex(triangle, 1)),
                                   cornerOf(mesh.vertex(triangle, 2))};
            if (std::min({at[0].level, at[1].level, at[2].level}) == level)
                indices.insert(indices.end(), {at[0].index, at[1].index, at[2].index});
        }
    if (indices.empty())
        return nullptr;
    Mesh seam = gatheredVertices(mesh, vertices);
    seam.positions = std::move(positions);
    seam.indices = std::move(indices);
    seam.buildRuns();
    return std::make_shared<const Mesh>(std::move(seam));
}

std::vector<Batch> ClusterChoice::batches(bool isSeeThrough) const {
    std::vector<Batch> all;
    const bool hasSeams = m_instance.mesh->primitive == Primitive::Triangles;
    for (int level = -1; level < int(m_clusters.member.levels.size()); ++level) {
        std::vector<PrimitiveRange> whole;
        std::vector<PrimitiveRange> mixed;
        visitRuns(level, meshOf(level)->runs.size() - 1, 0, [&](PrimitiveRange range, Share share, bool isInView) {
            appendRange(share == Share::Some && isInView && hasSeams ? mixed : whole, range);
            return true;
        });
        if (!whole.empty())
            all.push_back({meshOf(level), {&m_instance}, isSeeThrough, nullptr, std::move(whole)});
        if (const auto seam = mixed.empty() ? nullptr : seamOf(level, mixed))
            all.push_back({seam, {&m_instance}, isSeeThrough, nullptr, {{0, seam->primitiveCount()}}});
    }
    return all;
}

} // namespace oriel
