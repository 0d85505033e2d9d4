#include "ui/outliner/node_tree.h"

#include "core/scene/query/likeness.h"
#include "ui/common/widgets.h"
#include "ui/viewport/part_commands.h"

#include <algorithm>
#include <map>

namespace oriel {
namespace {

/// A property matches as "name=value", so that either or both may be typed.
bool mentions(const Node& node, const QString& text) {
    const auto holds = [&](const std::string& words) {
        return !words.empty() && qt(words).contains(text, Qt::CaseInsensitive);
    };
    return holds(node.name) || holds(node.category) || qt(node.id) == text ||
           std::ranges::any_of(node.properties,
                               [&](const Property& each) { return holds(each.name + "=" + each.value); });
}

} // namespace

NodeTree::NodeTree(ViewportHub& hub) : m_hub(hub) {
    hub.document.observe(Change::Models, this, [this] { rebuild(); });
}

void NodeTree::search(const QString& text) {
    m_search = text;
    rebuild();
}

void NodeTree::groupByClass(bool isOn) {
    m_isGrouped = isOn;
    rebuild();
}

size_t NodeTree::addEntry(std::optional<NodeId> node, size_t parent) {
    const size_t entry = m_entries.size();
    m_entries.push_back({node, parent, int(m_entries[parent].children.size())});
    m_entries[parent].children.push_back(entry);
    if (node)
        m_entryOfNode[node->model][node->node] = entry;
    return entry;
}

void NodeTree::addClasses() {
    std::map<std::string, Selection> classes;
    for (uint32_t model = 0; model < m_scenes.size(); ++model) {
        const std::vector<Node>& nodes = m_scenes[model]->nodes;
        // Only what has a shape of its own: a tick on a storey would reach the other classes too.
        for (uint32_t node = 0; node < nodes.size(); ++node)
            if (!nodes[node].meshes.empty())
                classes[kindOf(m_scenes, {model, node})].insert(namedNodeOf(m_scenes, {model, node}));
    }
    for (const auto& [name, members] : classes) {
        const size_t group = addEntry(std::nullopt, 0);
        for (const NodeId member : members)
            addEntry(member, group);
    }
}

void NodeTree::rebuild() {
    beginResetModel();
    m_scenes = m_hub.document.scenes();
    m_entries.assign(1, {});
    m_entryOfNode.clear();
    m_hasClasses = false;
    size_t nodeCount = 0;
    for (const auto& scene : m_scenes) {
        m_entryOfNode.emplace_back(scene->nodes.size());
        nodeCount += scene->nodes.size();
        m_hasClasses =
            m_hasClasses || std::ranges::any_of(scene->nodes, [](const Node& node) { return !node.category.empty(); });
    }
    m_entries.reserve(1 + nodeCount);
    const bool showsClasses = m_isGrouped && m_hasClasses && m_search.isEmpty();
    if (showsClasses)
        addClasses();
    for (uint32_t model = 0; model < m_scenes.size() && !showsClasses; ++model) {
        const std::vector<Node>& nodes = m_scenes[model]->nodes;
        for (uint32_t node = 0; node < nodes.size(); ++node)
            if (m_search.isEmpty())
                addEntry(NodeId{model, node}, node == 0 ? 0 : m_entryOfNode[model][size_t(nodes[node].parent)]);
            else if (mentions(nodes[node], m_search))
                addEntry(NodeId{model, node}, 0);
    }
    endResetModel();
}

Selection NodeTree::nodesAt(const QModelIndex& index) const {
    const Entry& entry = entryAt(index);
    if (entry.node)
        return {*entry.node};
    Selection members;
    for (const size_t child : entry.children)
        members.insert(m_entries[child].node.value());
    return members;
}

QModelIndex NodeTree::indexOfEntry(size_t entry) const {
    return entry == 0 ? QModelIndex() : createIndex(m_entries[entry].row, 0, quintptr(entry));
}

QModelIndex NodeTree::indexOf(NodeId node) const {
    if (m_scenes != m_hub.document.scenes())
        return {};
    while (node.node > 0 && m_entryOfNode[node.model][node.node] == 0 &&
           m_scenes[node.model]->nodes[node.node].name.empty())
        node.node = uint32_t(m_scenes[node.model]->nodes[node.node].parent);
    return indexOfEntry(m_entryOfNode[node.model][node.node]);
}

QModelIndex NodeTree::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? indexOfEntry(entryAt(parent).children[size_t(row)]) : QModelIndex();
}

QModelIndex NodeTree::parent(const QModelIndex& child) const {
    return indexOfEntry(entryAt(child).parent);
}

int NodeTree::rowCount(const QModelIndex& parent) const {
    return int(entryAt(parent).children.size());
}

Qt::ItemFlags NodeTree::flags(const QModelIndex& index) const {
    return QAbstractItemModel::flags(index) | Qt::ItemIsUserCheckable;
}

QVariant NodeTree::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Entry& entry = entryAt(index);
    if (role == Qt::DisplayRole && entry.node)
        return qt(displayName(m_scenes, *entry.node));
    if (role == Qt::DisplayRole)
        return QString("%1 (%2)").arg(
            qt(withoutControls(kindOf(m_scenes, m_entries[entry.children.front()].node.value()))),
            QString::number(entry.children.size()));
    if (role == Qt::ToolTipRole)
        return "<p>" + data(index, Qt::DisplayRole).toString().toHtmlEscaped() + "</p>";
    if (role != Qt::CheckStateRole || m_scenes != m_hub.document.scenes())
        return {};
    const Selection nodes = nodesAt(index);
    const auto shown =
        std::ranges::count_if(nodes, [stage = m_hub.document.stage()](NodeId id) { return stage->isVisible(id); });
    return shown == 0 ? Qt::Unchecked : (shown == std::ssize(nodes) ? Qt::Checked : Qt::PartiallyChecked);
}

bool NodeTree::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role == Qt::CheckStateRole)
        PartCommands(m_hub).setHidden(nodesAt(index), value.toInt() == Qt::Unchecked);
    return role == Qt::CheckStateRole;
}

} // namespace oriel
