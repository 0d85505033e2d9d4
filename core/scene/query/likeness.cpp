#include "core/scene/query/likeness.h"

#include "core/scene/query/queries.h"
#include "core/scene/query/search.h"

#include <algorithm>
#include <map>

namespace oriel {
namespace {

/// The visible parts whose key is that of a selected one.
template <class KeyOf>
Selection partsSharing(const Stage& stage, const Selection& selection, KeyOf keyOf) {
    std::set<std::invoke_result_t<KeyOf, const Instance&>> keys;
    for (const Instance& instance : stage.instances())
        if (covers(selection, stage.scenes(), instance.node))
            keys.insert(keyOf(instance));
    Selection found;
    for (const Instance& instance : stage.instances())
        if (keys.contains(keyOf(instance)))
            found.insert(instance.node);
    return found;
}

std::optional<NodeId> namedStoreyOf(const Scenes& scenes, NodeId id) {
    const Scene& scene = *scenes[id.model];
    const auto isStorey = [&](uint32_t node) {
        if (!scene.building.storeys.empty())
            return std::ranges::count(scene.building.storeys, node, &Storey::node) > 0;
        const std::string name = lowerCase(scene.nodes[node].name);
        return scene.nodes[node].meshes.empty() &&
               (name.find("storey") != std::string::npos || name.starts_with("level"));
    };
    for (; id.node > 0; id.node = uint32_t(scene.nodes[id.node].parent))
        if (isStorey(id.node))
            return id;
    return std::nullopt;
}

/// The area of what faces straight up, by its height in steps of `step`.
std::map<int64_t, double> levelAreas(const Stage& stage, double step) {
    const glm::dvec3 up = upVector(stage.upAxis());
    std::map<int64_t, double> areas;
    searchStage(
        stage, infinity, [](const Box&) { return 0.0; },
        [&](const Instance& instance, const Corners& corners) {
            const glm::dvec3 normal = frontNormal(instance, corners);
            if (const double rise = glm::dot(normal, up); rise > 0.99 * glm::length(normal))
                areas[std::llround(glm::dot(corners[0], up) / step)] += rise / 2;
        });
    return areas;
}

} // namespace

NodeId namedNodeOf(const Scenes& scenes, NodeId id) {
    const std::vector<Node>& nodes = scenes[id.model]->nodes;
    while (id.node > 0 && nodes[id.node].name.empty() && nodes[id.node].category.empty())
        id.node = uint32_t(nodes[id.node].parent);
    return id;
}

std::string kindOf(const Scenes& scenes, NodeId id) {
    const std::vector<Node>& nodes = scenes[id.model]->nodes;
    id = namedNodeOf(scenes, id);
    if (!nodes[id.node].category.empty())
        return replaced(nodes[id.node].category, "StandardCase", "");
    const std::string& name = nodes[id.node].name;
    // Exporters put an IFC element's class first, and its name and id after.
    if (name.starts_with("Ifc"))
        return name.substr(0, name.find_first_of("_/ :"));
    const size_t last = name.find_last_not_of("0123456789 ._-#:()[]<>");
    return last == std::string::npos ? name : name.substr(0, last + 1);
}

Selection partsOfSameKind(const Stage& stage, const Selection& selection) {
    const Scenes& scenes = stage.scenes();
    Selection found = partsSharing(stage, selection, [](const Instance& each) { return each.mesh.get(); });
    found.merge(partsSharing(stage, selection, [&](const Instance& each) {
        // The file's name, which is all that nameless parts would share, says nothing about them.
        const std::string kind = kindOf(scenes, each.node);
        return std::pair(kind, kind == kindOf(scenes, {each.node.model, 0}) ? each.node : NodeId());
    }));
    return found;
}

Selection partsWithMaterial(const Stage& stage, MaterialId material) {
    Selection found;
    for (const Instance& instance : stage.instances())
        if (MaterialId{instance.node.model, instance.materialIndex} == material)
            found.insert(instance.node);
    return found;
}

std::vector<double> floorLevels(const Stage& stage) {
    const double metre = 1 / stage.metresPerUnit();
    const double step = 0.05 * metre;
    std::multimap<double, double, std::greater<>> heightsByArea;
    for (const auto& [height, area] : levelAreas(stage, step))
        heightsByArea.emplace(area, double(height) * step);

    // Tables, landings and the tops of walls are smaller than the floor that they are near.
    std::vector<double> levels;
    for (const auto& entry : heightsByArea)
        if (entry.first > 0.1 * heightsByArea.begin()->first &&
            std::ranges::none_of(levels, [&](double level) { return std::abs(level - entry.second) < 2 * metre; }))
            levels.push_back(entry.second);
    std::ranges::sort(levels);
    return levels;
}

Selection partsOfSameStorey(const Stage& stage, const Selection& selection) {
    const Scenes& scenes = stage.scenes();
    if (std::ranges::all_of(selection, [&](NodeId id) { return namedStoreyOf(scenes, id).has_value(); }))
        return partsSharing(stage, selection, [&](const Instance& each) { return namedStoreyOf(scenes, each.node); });

    const glm::dvec3 up = upVector(stage.upAxis());
    const std::vector<double> levels = floorLevels(stage);
    std::map<NodeId, Box> bounds;
    for (const Instance& instance : stage.instances())
        bounds[instance.node].add(instance.bounds);
    return partsSharing(stage, selection, [&](const Instance& each) {
        // A slab belongs to the storey that stands on it, and so does a wall that starts at its underside; a lamp
        // under the ceiling does not.
        const Box& box = bounds[each.node];
        const double height =
            std::min(box.reach(up) + 0.04 / stage.metresPerUnit(), 1 / stage.metresPerUnit() - box.reach(-up));
        return std::max<std::ptrdiff_t>(std::ranges::upper_bound(levels, height) - levels.begin(), 1);
    });
}

} // namespace oriel
