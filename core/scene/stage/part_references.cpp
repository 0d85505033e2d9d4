#include "core/scene/stage/part_references.h"

#include "core/base/text.h"

#include <algorithm>
#include <charconv>

namespace oriel {
namespace {

struct ModelPrefix {
    uint32_t model;
    std::string_view rest;
};

std::optional<ModelPrefix> modelPrefix(std::string_view reference) {
    if (!reference.starts_with('@'))
        return std::nullopt;
    uint32_t number = 0;
    const char* end = reference.data() + reference.size();
    const char* after = std::from_chars(reference.data() + 1, end, number).ptr;
    if (number == 0)
        return std::nullopt;
    return ModelPrefix{number - 1, {after, end}};
}

void addNamed(const Scenes& scenes, uint32_t model, std::string_view name, std::vector<NodeId>& found) {
    const std::vector<Node>& nodes = scenes[model]->nodes;
    for (uint32_t node = 0; node < nodes.size(); ++node)
        if (!name.empty() && nodes[node].name == name)
            found.push_back({model, node});
}

} // namespace

std::vector<NodeId> findNodes(const Scenes& scenes, std::string_view reference) {
    std::vector<NodeId> found;
    if (const auto prefix = modelPrefix(reference); prefix && prefix->model < scenes.size()) {
        const auto& [model, rest] = *prefix;
        const auto index = rest.starts_with('#') ? parseNumber(rest.substr(1)) : std::nullopt;
        if (rest.empty())
            found.push_back({model, 0});
        else if (rest.starts_with('/'))
            addNamed(scenes, model, rest.substr(1), found);
        else if (index && *index >= 0 && *index < double(scenes[model]->nodes.size()))
            found.push_back({model, uint32_t(*index)});
    }
    if (found.empty())
        for (uint32_t model = 0; model < scenes.size(); ++model)
            addNamed(scenes, model, reference, found);
    return found;
}

std::string referenceTo(const Scenes& scenes, NodeId id) {
    std::string model = "@" + std::to_string(id.model + 1);
    if (id.node == 0)
        return model;
    const std::vector<Node>& nodes = scenes[id.model]->nodes;
    const std::string& name = nodes[id.node].name;
    // Only plain ASCII is sure to come through JSON, a shell and any locale unchanged.
    const bool plain =
        !name.empty() && std::ranges::all_of(name, [](char letter) { return letter >= ' ' && letter <= '~'; });
    if (plain && std::ranges::count(nodes, name, &Node::name) == 1)
        return model + "/" + name;
    return model + "#" + std::to_string(id.node);
}

std::optional<std::string> referenceAfterRemoving(const std::string& reference, uint32_t removed) {
    const auto prefix = modelPrefix(reference);
    if (!prefix || prefix->model < removed)
        return reference;
    if (prefix->model == removed)
        return std::nullopt;
    return "@" + std::to_string(prefix->model) + std::string(prefix->rest);
}

std::string displayName(const Scenes& scenes, NodeId id) {
    const Scene& scene = *scenes[id.model];
    const std::string& name = id.node == 0 ? scene.name : scene.nodes[id.node].name;
    return name.empty() ? "#" + std::to_string(id.node) : withoutControls(name);
}

} // namespace oriel
