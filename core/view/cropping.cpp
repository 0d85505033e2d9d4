#include "core/view/cropping.h"

#include "core/view/finds/find_framing.h"
#include "core/view/framing/framing.h"

#include <algorithm>

namespace oriel {
namespace {

bool isTerrain(const Instance& instance) {
    const std::vector<Node>& nodes = instance.scene->nodes;
    int node = int(instance.node.node);
    while (node > 0 && nodes[size_t(node)].category.empty())
        node = nodes[size_t(node)].parent;
    const std::string& category = nodes[size_t(node)].category;
    return category == "IfcSite" || category == "IfcGeographicElement" || category.starts_with("IfcEarthworks");
}

std::vector<glm::dvec3> outlineWhere(const Stage& stage, const std::function<bool(const Instance&)>& counts) {
    std::vector<Instance> chosen;
    std::ranges::copy_if(stage.instances(), std::back_inserter(chosen), counts);
    return Stage(stage, std::move(chosen)).outline();
}

/// `min` and `max` are in the camera's space.
View withBox(View view, glm::dvec2 min, glm::dvec2 max) {
    view = withEdges(view, {min.x, max.y, max.x, min.y});
    view.aspect.reset();
    return view;
}

} // namespace

std::vector<glm::dvec3> buildingOutline(const Stage& stage) {
    return outlineWhere(stage, [](const Instance& instance) {
        return !instance.scene->building.storeys.empty() && !isTerrain(instance);
    });
}

std::vector<glm::dvec3> outlineOfParts(const Stage& stage, std::span<const NodeId> parts) {
    return outlineWhere(stage, [&](const Instance& instance) {
        return std::ranges::any_of(parts, [&](NodeId part) { return stage.isWithin(instance.node, part); });
    });
}

View croppedAround(View view, const Stage& stage, std::span<const glm::dvec3> points) {
    view = pinned(view, stage, 1);
    const Placement placement = cameraFor(view, stage, 1).placement;
    Box box;
    for (const glm::dvec3& point : points)
        box.add(placement.toCamera(point));
    const double margin = std::max(0.03 * box.diagonal(), 1e-6 * stage.size());
    return withBox(view, glm::dvec2(box.min) - margin, glm::dvec2(box.max) + margin);
}

View croppedBetween(View view, const Stage& stage, glm::dvec2 min, glm::dvec2 max) {
    view = pinned(view, stage, 1);
    const Placement placement = cameraFor(view, stage, 1).placement;
    const glm::dvec2 origin = placement.location * placement.axes();
    return withBox(view, min - origin, max - origin);
}

} // namespace oriel
