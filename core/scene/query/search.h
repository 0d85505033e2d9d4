#pragma once

#include "core/scene/stage/stage.h"

#include <algorithm>

namespace oriel {

/// The world-space corners of one primitive; a point or a line repeats its last corner.
using Corners = std::array<glm::dvec3, 3>;

namespace search {

template <class Bound, class Visit>
void descend(const Instance& instance, size_t level, size_t run, const double& best, Bound& bound, Visit& visit) {
    const Mesh& mesh = *instance.mesh;
    if (level == 0) {
        const size_t end = std::min(mesh.primitiveCount(), (run + 1) * Mesh::runLength);
        for (size_t index = run * Mesh::runLength; index < end; ++index) {
            Corners corners;
            for (size_t corner = 0; corner < 3; ++corner)
                corners[corner] =
                    corner < mesh.corners()
                        ? transformed(instance.worldFromMesh, glm::dvec3(mesh.positions[mesh.vertex(index, corner)]))
                        : corners[corner - 1];
            visit(instance, corners);
        }
        return;
    }
    const Array<LocalBox>& below = mesh.runs[level - 1];
    std::array<std::pair<double, size_t>, Mesh::runFanOut> children;
    for (size_t child = 0; child < children.size(); ++child) {
        const size_t index = run * Mesh::runFanOut + child;
        children[child] = {index < below.size() ? bound(transformed(instance.worldFromMesh, below[index])) : infinity,
                           index};
    }
    std::ranges::sort(children);
    for (const auto& [least, index] : children)
        if (least < best)
            descend(instance, level - 1, index, best, bound, visit);
}

} // namespace search

/// Branch and bound over every primitive of a stage. `bound(Box)` is the least value that anything within a world box
/// could have; `visit(Instance, Corners)` sees each primitive that might beat `best`, and lowers `best` if it does.
template <class Bound, class Visit>
void searchStage(const Stage& stage, const double& best, Bound bound, Visit visit) {
    std::vector<std::pair<double, const Instance*>> heap;
    heap.reserve(stage.instances().size());
    for (const Instance& instance : stage.instances())
        if (const double least = bound(instance.bounds); least < best)
            heap.emplace_back(least, &instance);
    const auto searchLast = [&] {
        const Instance& instance = *heap.back().second;
        heap.pop_back();
        search::descend(instance, instance.mesh->runs.size() - 1, 0, best, bound, visit);
    };
    if (heap.empty())
        return;
    // The likeliest instance rules out most others before they are put in order.
    std::swap(*std::ranges::min_element(heap), heap.back());
    searchLast();
    std::erase_if(heap, [&](const auto& entry) { return entry.first >= best; });
    std::ranges::make_heap(heap, std::greater());
    while (!heap.empty() && heap.front().first < best) {
        std::ranges::pop_heap(heap, std::greater());
        searchLast();
    }
}

/// Not of unit length; points to the side that counts as the front.
inline glm::dvec3 frontNormal(const Instance& instance, const Corners& corners) {
    const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    return instance.isMirrored() ? -normal : normal;
}

} // namespace oriel
