#include "core/import/viewing/clustering.h"

#include "core/import/viewing/coarsening.h"
#include "core/scene/stage/posed_scene.h"

#include <tbb/parallel_sort.h>

#include <cmath>
#include <map>

namespace oriel {
namespace {

/// More would leave floats too coarse to say which cell they are in.
constexpr double mostCellsAcross = 1 << 19;

/// With the scene's space in place of the grid's. A mesh that is placed several times lies where it is first.
std::vector<ClusteredMesh> membersOfKind(const Scene& scene, Primitive primitive) {
    const PosedScene posed(scene, nullptr, 0);
    std::map<uint32_t, glm::dmat4> places;
    for (size_t node = 0; node < scene.nodes.size(); ++node)
        for (const uint32_t index : scene.nodes[node].meshes) {
            const Mesh& mesh = *scene.meshes[index];
            const glm::dmat4& place = posed.worldFromNode()[node];
            if (mesh.primitive == primitive && mesh.primitiveCount() >= ClusterTree::fewestPrimitivesOfMember &&
                mesh.joints.empty() && mesh.morphTargets.empty() && mesh.splats.empty() && glm::determinant(place) != 0)
                places.try_emplace(index, glm::translate(place, mesh.origin));
        }
    std::vector<ClusteredMesh> members;
    members.reserve(places.size());
    for (const auto& [mesh, place] : places)
        members.push_back({mesh, place});
    return members;
}

/// In the scene's space: a cell of this side holds about a dozen primitives, or in dense places more.
double finestSideOf(const Scene& scene, const std::vector<ClusteredMesh>& members, size_t primitives) {
    const size_t stride = primitives / 1000 + 1;
    std::vector<double> sides;
    for (const ClusteredMesh& member : members) {
        const Mesh& mesh = *scene.meshes[member.mesh];
        const double scale = glm::length(member.gridFromMesh[0]);
        for (size_t index = 0; index < mesh.primitiveCount(); index += stride) {
            const auto at = [&](size_t corner) { return glm::dvec3(mesh.positions[mesh.vertex(index, corner)]); };
            sides.push_back(scale * (mesh.primitive == Primitive::Points
                                         ? 2.0 * member.facts.widths.of(index)
                                         : 3 * std::sqrt(glm::length(glm::cross(at(1) - at(0), at(2) - at(0))))));
        }
    }
    const auto middle = sides.begin() + ptrdiff_t(sides.size() / 2);
    std::ranges::nth_element(sides, middle);
    return *middle;
}

struct CellSum {
    uint64_t key;
    glm::vec3 offsets; ///< Each from 0 to 1 across the cell.
    float count;
};

/// They must come in the order of their keys.
void accumulate(std::vector<CellSum>& sums, const CellSum& more) {
    if (sums.empty() || sums.back().key != more.key)
        return sums.push_back(more);
    sums.back().offsets += more.offsets;
    sums.back().count += more.count;
}

std::vector<CellTable> cellTablesOf(const std::vector<Coarsening>& meshes, size_t levelCount) {
    std::vector<CellSum> finer;
    for (const Coarsening& mesh : meshes)
        for (const Coarsening::Vertex& vertex : mesh.vertices())
            accumulate(finer, {vertex.cell, glm::fract(mesh.placeOf(vertex)), 1});
    tbb::parallel_sort(finer, [](const CellSum& one, const CellSum& other) { return one.key < other.key; });
    std::vector<CellTable> tables;
    while (tables.size() < levelCount) {
        std::vector<CellSum> sums;
        for (const CellSum& sum : finer)
            accumulate(sums, sum);
        std::vector<uint64_t> keys;
        std::vector<glm::vec3> means;
        for (CellSum& sum : sums) {
            keys.push_back(sum.key);
            // Clear of the cell's sides, so that rounding cannot move it into a neighbour.
            means.push_back(glm::clamp(sum.offsets / sum.count, 0.02F, 0.98F));
            const glm::vec3 octant(sum.key & 1, sum.key >> 1 & 1, sum.key >> 2 & 1);
            sum = {sum.key >> 3, (sum.offsets + octant * sum.count) / 2.0F, sum.count};
        }
        tables.push_back({std::move(keys), std::move(means)});
        finer = std::move(sums);
    }
    return tables;
}

/// Turns the members' places in the scene into places on the grid, and decides the number of levels.
void layGrid(ClusterTree& tree, const Scene& scene, size_t primitives) {
    constexpr double fewestCellsAcross = 16;
    Box bounds;
    for (const ClusteredMesh& member : tree.members)
        bounds.add(transformed(member.gridFromMesh, scene.meshes[member.mesh]->bounds()));
    const double side =
        std::max({finestSideOf(scene, tree.members, primitives), bounds.diagonal() / mostCellsAcross, 1e-30});
    const glm::dvec3 corner = bounds.min - side / 2;
    for (ClusteredMesh& member : tree.members)
        member.gridFromMesh =
            glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(1 / side)), -corner) * member.gridFromMesh;
    tree.levelCount = 1 + size_t(std::log2(std::max(bounds.diagonal() / side / fewestCellsAcross, 1.0)));
}

ClusterTree treeOf(const Scene& scene, std::vector<ClusteredMesh> members, size_t primitives,
                   const Progress& progress) {
    ClusterTree tree{.members = std::move(members)};
    const size_t count = tree.members.size();
    for (size_t index = 0; index < count; ++index) {
        tree.members[index].facts = factsOf(scene.meshes[tree.members[index].mesh]);
        report(stepOf(progress, 0, 3), double(index + 1) / double(count));
    }
    layGrid(tree, scene, primitives);
    std::vector<Coarsening> meshes;
    for (const ClusteredMesh& member : tree.members) {
        meshes.emplace_back(scene.meshes[member.mesh], member.gridFromMesh);
        report(stepOf(progress, 1, 3), double(meshes.size()) / double(count));
    }
    if (scene.meshes[tree.members[0].mesh]->primitive == Primitive::Triangles)
        tree.cells = cellTablesOf(meshes, tree.levelCount);
    for (size_t index = 0; index < count; ++index)
        for (size_t level = 0; level < tree.levelCount; ++level) {
            const auto coarse = meshes[index].next(tree);
            if (!coarse)
                break;
            tree.members[index].levels.push_back({coarse, factsOf(coarse)});
            report(stepOf(stepOf(progress, 2, 3), index, count), 1 - std::exp2(-1.0 - double(level)));
        }
    return tree;
}

} // namespace

std::vector<std::shared_ptr<const ClusterTree>> clusterTreesOf(const Scene& scene, const Progress& progress,
                                                               size_t fewest) {
    std::vector<std::shared_ptr<const ClusterTree>> trees;
    for (const Primitive primitive : {Primitive::Triangles, Primitive::Points}) {
        std::vector<ClusteredMesh> members = membersOfKind(scene, primitive);
        size_t primitives = 0;
        for (const ClusteredMesh& member : members)
            primitives += scene.meshes[member.mesh]->primitiveCount();
        if (primitives >= fewest)
            trees.push_back(
                std::make_shared<const ClusterTree>(treeOf(scene, std::move(members), primitives, progress)));
    }
    return trees;
}

} // namespace oriel
