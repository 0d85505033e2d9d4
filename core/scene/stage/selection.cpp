#include "core/scene/stage/selection.h"

#include <algorithm>
#include <utility>

namespace oriel {
namespace {

std::optional<NodeId> parentOf(const Scenes& scenes, NodeId id) {
    const int parent = scenes[id.model]->nodes[id.node].parent;
    return parent < 0 ? std::nullopt : std::optional(NodeId{id.model, uint32_t(parent)});
}

Texts referencesTo(PartFinder& parts, const Selection& selection) {
    Texts references;
    for (const NodeId id : selection)
        references.push_back(parts.referenceTo(id));
    return references;
}

void append(Texts& list, const Texts& more) {
    list.insert(list.end(), more.begin(), more.end());
}

} // namespace

bool covers(const Selection& selection, const Scenes& scenes, NodeId id) {
    for (std::optional<NodeId> above = id; above; above = parentOf(scenes, *above))
        if (selection.contains(*above))
            return true;
    return false;
}

std::optional<Staging> showingOnly(const Stage& stage, const Selection& selection) {
    Staging staging = stage.staging();
    append(staging.revealed, std::exchange(staging.isolated, {}));
    for (uint32_t model = 0; model < stage.scenes().size() && !selection.empty(); ++model) {
        const std::vector<Node>& nodes = stage.scenes()[model]->nodes;
        for (uint32_t node = 0; node < nodes.size(); ++node)
            if (!nodes[node].meshes.empty() && stage.isVisible({model, node}) &&
                covers(selection, stage.scenes(), {model, node}))
                staging.isolated.push_back("@" + std::to_string(model + 1) + "#" + std::to_string(node));
    }
    return staging.isolated.empty() ? std::nullopt : std::optional(staging);
}

Staging withHidden(const Stage& stage, const Selection& selection) {
    Staging staging = stage.staging();
    PartFinder parts(stage.scenes());
    append(staging.hidden, referencesTo(parts, selection));
    return staging;
}

Staging withShown(const Stage& stage, const Selection& selection) {
    const Scenes& scenes = stage.scenes();
    Selection withAncestors;
    for (const NodeId id : selection)
        for (std::optional<NodeId> above = id; above; above = parentOf(scenes, *above))
            withAncestors.insert(*above);

    Staging staging = stage.staging();
    PartFinder parts(scenes);
    for (const std::string& reference : std::exchange(staging.hidden, {})) {
        const std::vector<NodeId> found = parts.find(reference);
        Selection staying(found.begin(), found.end());
        // A plain name stands for all its namesakes, of which the others stay hidden.
        const bool isTouched = std::erase_if(staying, [&](NodeId id) { return withAncestors.contains(id); }) > 0;
        append(staging.hidden, isTouched ? referencesTo(parts, staying) : Texts{reference});
    }
    for (const NodeId id : withAncestors)
        if (scenes[id.model]->nodes[id.node].startsHidden &&
            std::ranges::count(staging.revealed, parts.referenceTo(id)) == 0)
            staging.revealed.push_back(parts.referenceTo(id));
    if (!staging.isolated.empty())
        append(staging.isolated, referencesTo(parts, selection));
    return staging;
}

Staging withIsolated(const Stage& stage, const Selection& selection) {
    Staging staging = stage.staging();
    PartFinder parts(stage.scenes());
    const Texts references = referencesTo(parts, selection);
    staging.isolated = staging.isolated == references ? Texts() : references;
    return staging;
}

Staging withFinish(const Stage& stage, const Selection& selection, Finish finish) {
    Staging staging = stage.staging();
    PartFinder parts(stage.scenes());
    const std::array lists = {&staging.plain, &staging.mirrors, &staging.glass};
    for (Texts* list : lists)
        std::erase_if(*list, [&](const std::string& reference) {
            const std::vector<NodeId> found = parts.find(reference);
            return found.size() == 1 && selection.contains(found[0]);
        });
    append(*lists.at(size_t(finish)), referencesTo(parts, selection));
    return staging;
}

Staging withMoved(const Stage& stage, const Selection& selection, const glm::dmat4& change) {
    const Scenes& scenes = stage.scenes();
    Staging staging = stage.staging();
    PartFinder parts(scenes);
    std::map<NodeId, size_t> placeInList;
    for (size_t index = 0; index < staging.transforms.size(); ++index)
        if (const std::vector<NodeId> found = parts.find(staging.transforms[index].node); found.size() == 1)
            placeInList[found[0]] = index;

    std::map<uint32_t, std::vector<Box>> branchBounds;
    for (const NodeId id : selection) {
        const std::optional<NodeId> parent = parentOf(scenes, id);
        if (parent && covers(selection, scenes, *parent))
            continue; // It goes along.
        if (!branchBounds.contains(id.model))
            branchBounds[id.model] = stage.posed(id.model).branchBounds();
        NodeTransform& own = placeInList.contains(id)
                                 ? staging.transforms[placeInList[id]]
                                 : staging.transforms.emplace_back(NodeTransform{parts.referenceTo(id)});
        const std::optional<glm::dvec3> pivot = own.pivot;
        const glm::dmat4 above = parent ? stage.movedFromPosed(*parent) : glm::dmat4(1);
        own = NodeTransform::of(own.node, glm::inverse(above) * change * stage.movedFromPosed(id),
                                pivot.value_or(branchBounds[id.model][id.node].centre()));
        own.pivot = pivot;
    }
    return staging;
}

} // namespace oriel
