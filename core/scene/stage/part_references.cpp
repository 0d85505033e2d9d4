#include "core/scene/stage/part_references.h"

#include "core/base/text.h"
#include "core/scene/stage/part_marks.h"
#include "core/scene/stage/posed_scene.h"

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

/// The names from below the root, which is called after the file, down to the node.
Texts pathOf(const Scene& scene, uint32_t node) {
    Texts names;
    for (; node > 0; node = uint32_t(scene.nodes[node].parent))
        names.push_back(scene.nodes[node].name.c_str()); // As far as a reference can spell it.
    std::ranges::reverse(names);
    return names;
}

std::string pathText(Texts path) {
    for (std::string& name : path)
        name = percentEncoded(name, " !#$&'()*+,:;=@[]");
    return joined(path, "/");
}

Texts parsePath(std::string_view text) {
    Texts path;
    for (size_t start = 0; start <= text.size();) { // Not `split`, which would trim the names.
        const size_t end = std::min(text.find('/', start), text.size());
        path.push_back(percentDecoded(text.substr(start, end - start)));
        start = end + 1;
    }
    return path;
}

/// Release 0.1 called an IFC element CLASS_NAME_ID, and scenes and scripts still do. Empty for other names.
std::string_view idInEarlierName(std::string_view name) {
    constexpr size_t idLength = 22;
    return name.starts_with("Ifc") && name.size() > idLength ? name.substr(name.size() - idLength) : std::string_view();
}

/// Whether it comes through a label, the clipboard and a shell unchanged.
bool isTypeable(const std::string& text) {
    return isUtf8(text) && withoutControls(text) == text;
}

} // namespace

const std::vector<uint32_t>& PartFinder::nodesWith(uint32_t model, Label label, std::string_view text) {
    constexpr size_t searchesWorthAnIndex = 16;
    const std::vector<Node>& nodes = m_scenes[model]->nodes;
    const auto labelOf = [&](uint32_t node) -> std::string_view {
        if (label == Label::Spelt)
            return nodes[node].name.c_str();
        return label == Label::Name ? nodes[node].name : nodes[node].id;
    };
    std::vector<uint32_t>& found = m_lastFound;
    found.clear();
    if (text.empty() && label != Label::Spelt)
        return found;
    if (++m_searches < searchesWorthAnIndex) {
        for (uint32_t node = 0; node < nodes.size(); ++node)
            if (labelOf(node) == text)
                found.push_back(node);
        return found;
    }
    const auto [index, isNew] = m_indexes.try_emplace({model, label});
    for (uint32_t node = 0; isNew && node < nodes.size(); ++node)
        index->second[labelOf(node)].push_back(node);
    return index->second.contains(text) ? index->second.at(text) : found;
}

const std::vector<uint32_t>& PartFinder::nodesAt(uint32_t model, const Texts& path) {
    const auto [known, isNew] = m_paths.try_emplace({model, path});
    if (isNew)
        std::ranges::copy_if(nodesWith(model, Label::Spelt, path.back()), std::back_inserter(known->second),
                             [&](uint32_t node) { return pathOf(*m_scenes[model], node) == path; });
    return known->second;
}

const Namesakes& PartFinder::boundsAt(uint32_t model, const Texts& path) {
    if (!m_bounds.contains(model))
        m_bounds[model] = PosedScene(*m_scenes[model], nullptr, 0).branchBounds();
    std::shared_ptr<const Namesakes>& known = m_namesakes[{model, path}];
    if (!known) {
        std::vector<Box> bounds;
        for (const uint32_t node : nodesAt(model, path))
            bounds.push_back(m_bounds[model][node]);
        known = std::make_shared<const Namesakes>(std::move(bounds));
    }
    return *known;
}

std::vector<uint32_t> PartFinder::findWithin(uint32_t model, std::string_view reference) {
    const Scene& scene = *m_scenes[model];
    if (reference.empty())
        return {0};
    const std::string_view text = reference.substr(1);
    if (reference[0] == '/' || reference[0] == '=')
        return nodesWith(model, reference[0] == '/' ? Label::Name : Label::Id, text);
    if (reference[0] == '~') {
        const std::vector<uint32_t>& named = nodesWith(model, Label::Name, text);
        return named.size() == 1 ? named : std::vector<uint32_t>();
    }
    if (const auto index = parseNumber(text);
        reference[0] == '#' && index && *index >= 0 && *index < double(scene.nodes.size()))
        return {uint32_t(*index)};
    if (reference[0] != ':')
        return {};

    const size_t marksStart = text.find('?');
    const Texts path = parsePath(text.substr(0, marksStart));
    const std::vector<uint32_t>& namesakes = nodesAt(model, path);
    if (marksStart == std::string_view::npos)
        return namesakes.size() == 1 ? namesakes : std::vector<uint32_t>();
    const auto marks = PartMarks::parse(text.substr(marksStart + 1));
    const auto found = marks ? marks->findAmong(boundsAt(model, path)) : std::nullopt;
    return found ? std::vector{namesakes[*found]} : std::vector<uint32_t>();
}

std::vector<NodeId> PartFinder::find(std::string_view reference) {
    std::vector<NodeId> found;
    if (const auto prefix = modelPrefix(reference); prefix && prefix->model < m_scenes.size())
        for (const uint32_t node : findWithin(prefix->model, prefix->rest))
            found.push_back({prefix->model, node});
    if (found.empty())
        for (uint32_t model = 0; model < m_scenes.size(); ++model)
            for (const uint32_t node : nodesWith(model, Label::Name, reference))
                found.push_back({model, node});
    if (found.empty())
        for (uint32_t model = 0; model < m_scenes.size(); ++model)
            if (const auto prefix = modelPrefix(reference); !prefix || prefix->model == model)
                for (const uint32_t node :
                     nodesWith(model, Label::Id,
                               idInEarlierName(prefix && !prefix->rest.empty() ? prefix->rest.substr(1) : reference)))
                    found.push_back({model, node});
    return found;
}

std::string PartFinder::referenceTo(NodeId id) {
    std::string model = "@" + std::to_string(id.model + 1);
    if (id.node == 0)
        return model;
    const Scene& scene = *m_scenes[id.model];
    const Node& node = scene.nodes[id.node];
    if (isTypeable(node.id) && nodesWith(id.model, Label::Id, node.id).size() == 1)
        return model + "=" + node.id;
    if (isTypeable(node.name) && nodesWith(id.model, Label::Name, node.name).size() == 1)
        return model + "~" + node.name;

    const Texts path = pathOf(scene, id.node);
    const std::vector<uint32_t>& namesakes = nodesAt(id.model, path);
    std::string reference = model + ":" + pathText(path);
    // Having no name says nothing about a part, even while it is the only such.
    if (namesakes.size() == 1 && !node.name.empty())
        return reference;
    const auto own = size_t(std::ranges::lower_bound(namesakes, id.node) - namesakes.begin());
    return reference + "?" + PartMarks::of(own, boundsAt(id.model, path)).text();
}

std::string PartFinder::lasting(const std::string& reference) {
    const auto prefix = modelPrefix(reference);
    const std::vector<NodeId> found = prefix && prefix->rest.starts_with('#') ? find(reference) : std::vector<NodeId>();
    return found.size() == 1 ? referenceTo(found[0]) : reference;
}

std::string partName(std::string_view reference) {
    const auto prefix = modelPrefix(reference);
    if (!prefix || prefix->rest.size() < 2 || prefix->rest[0] == '#')
        return inQuotes(reference);
    const std::string_view text = prefix->rest.substr(1);
    const size_t marksStart = prefix->rest[0] == ':' ? text.find('?') : std::string_view::npos;
    const auto marks =
        marksStart == std::string_view::npos ? std::nullopt : PartMarks::parse(text.substr(marksStart + 1));
    const std::string name = prefix->rest[0] == ':' ? percentDecoded(text.substr(0, marksStart)) : std::string(text);
    std::string called = name.empty() || name.ends_with('/') ? "the unnamed part" : inQuotes(name);
    if (!marks)
        return called;
    return called + " at " + formatNumber(marks->centre.x) + ", " + formatNumber(marks->centre.y) + ", " +
           formatNumber(marks->centre.z);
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
