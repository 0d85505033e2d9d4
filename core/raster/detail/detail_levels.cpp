#include "core/raster/detail/detail_levels.h"
#include "core/scene/clusters/cluster_tree.h"
#include "core/scene/model/gathering.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <chrono>
#include <random>
#include <set>
#include <utility>

namespace oriel {
namespace {

constexpr size_t mostUnreducedInAll = 60'000;
constexpr size_t smallestLevel = 300;
/// Edge collapses look better than clustering, and take fifteen times as long.
constexpr size_t mostCollapsedTriangles = 700'000;

std::vector<uint32_t> fewerTriangles(const Mesh& mesh, size_t wanted) {
    // The simplifiers need room for all indices but touch only those they keep, so the rest is never paged in.
    const auto room = std::make_unique_for_overwrite<uint32_t[]>(mesh.indices.size()); // NOLINT(*-avoid-c-arrays)
    const float* positions = &mesh.positions[0].x;
    size_t count = mesh.indices.size();
    if (mesh.primitiveCount() <= mostCollapsedTriangles)
        count = meshopt_simplify(room.get(), mesh.indices.data(), mesh.indices.size(), positions, mesh.positions.size(),
                                 sizeof(glm::vec3), 3 * wanted, 0.05F, 0, nullptr);
    // Seams and borders can hold collapses back.
    if (count > 5 * wanted)
        count = meshopt_simplifySloppy(room.get(), mesh.indices.data(), mesh.indices.size(), positions,
                                       mesh.positions.size(), sizeof(glm::vec3), 3 * wanted, 1, nullptr);
    return {room.get(), room.get() + count};
}

/// One at random from each run, as a regular stride would draw stripes.
std::vector<uint32_t> fewerPoints(const Mesh& mesh, size_t wanted) {
    const size_t run = (mesh.positions.size() + wanted - 1) / wanted;
    std::minstd_rand random(1);
    std::vector<uint32_t> kept;
    for (size_t first = 0; first + run <= mesh.positions.size(); first += run)
        kept.push_back(uint32_t(first + random() % run));
    return kept;
}

/// Numbers the vertices in the order of their use, and returns their old numbers.
std::vector<uint32_t> renumber(std::vector<uint32_t>& indices, size_t vertexCount) {
    constexpr uint32_t unused = ~0U;
    std::vector<uint32_t> places(vertexCount, unused);
    std::vector<uint32_t> vertices;
    for (uint32_t& index : indices) {
        if (places[index] == unused) {
            places[index] = uint32_t(vertices.size());
            vertices.push_back(index);
        }
        index = places[index];
    }
    return vertices;
}

} // namespace

std::shared_ptr<const Mesh> simplified(const Mesh& mesh, size_t primitives) {
    std::vector<uint32_t> indices =
        mesh.primitive == Primitive::Points ? fewerPoints(mesh, primitives) : fewerTriangles(mesh, primitives);
    if (indices.empty())
        return nullptr;
    const std::vector<uint32_t> vertices =
        mesh.primitive == Primitive::Points ? indices : renumber(indices, mesh.positions.size());
    auto result = std::make_shared<Mesh>(gatheredVertices(mesh, vertices));
    if (mesh.primitive == Primitive::Triangles)
        result->indices = std::move(indices);
    result->buildRuns();
    return result;
}

DetailLevels::Levels DetailLevels::of(const std::shared_ptr<const Mesh>& mesh) {
    const std::scoped_lock lock(m_mutex);
    const Levels* levels = m_levels.find(mesh);
    return levels ? *levels : Levels();
}

void DetailLevels::prepare(const std::shared_ptr<const Stage>& stage) {
    if (m_work.valid() && m_work.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return;
    if (std::exchange(m_lastPrepared, stage) == stage)
        return;
    const std::scoped_lock lock(m_mutex);
    m_levels.dropOrphans();
    size_t total = 0;
    std::set<std::shared_ptr<const Mesh>> waiting;
    for (const Instance& instance : stage->instances()) {
        const Mesh& mesh = *instance.mesh;
        total += mesh.primitiveCount();
        const bool isRigid = mesh.joints.empty() && mesh.morphTargets.empty();
        if (isRigid && mesh.primitive != Primitive::Lines && mesh.splats.empty() &&
            mesh.primitiveCount() > smallestLevel && !m_levels.find(instance.mesh) &&
            !clustersOf(*instance.scene, mesh))
            waiting.insert(instance.mesh);
    }
    if (total <= mostUnreducedInAll || waiting.empty())
        return;
    m_work = std::async(std::launch::async, [this, waiting = std::move(waiting)] {
        for (const auto& mesh : waiting) {
            Levels levels;
            // A huge mesh's first level leaps ahead: one with millions of triangles could never be drawn in time.
            for (auto level = mesh; !m_isClosing && level->primitiveCount() > smallestLevel; levels.push_back(level))
                if (level = simplified(*level, std::min(level->primitiveCount() / 3, mostCollapsedTriangles)); !level)
                    break;
            const std::scoped_lock storing(m_mutex);
            m_levels.get(mesh, [&] { return levels; });
        }
    });
}

} // namespace oriel
