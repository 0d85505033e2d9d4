#include "ui/outliner/node_tree.h"

#include "ui/common/widgets.h"
#include "ui/viewport/part_commands.h"

#include <algorithm>

namespace oriel {

NodeTree::NodeTree(ViewportHub& hub) : m_hub(hub) {
    hub.document.observe(Change::Models, this, [this] { search(m_search); });
}

void NodeTree::search(const QString& text) {
    beginResetModel();
    m_search = text;
    m_scenes = m_hub.document.scenes();
    m_top.clear();
    m_children.assign(m_scenes.size(), {});
    for (uint32_t model = 0; model < m_scenes.size(); ++model) {
        const std::vector<Node>& nodes = m_scenes[model]->nodes;
        m_children[model].resize(nodes.size());
        for (uint32_t node = 0; node < nodes.size(); ++node)
            if (text.isEmpty())
                (node == 0 ? m_top : m_children[model][size_t(nodes[node].parent)]).push_back({model, node});
            else if (qt(nodes[node].name).contains(text, Qt::CaseInsensitive))
                m_top.push_back({model, node});
    }
    endResetModel();
}

const std::vector<NodeId>& NodeTree::childrenOf(const QModelIndex& parent) const {
    return parent.isValid() ? m_children[nodeAt(parent).model][nodeAt(parent).node] : m_top;
}

QModelIndex NodeTree::indexOf(NodeId node) const {
    const int parent = m_scenes[node.model]->nodes[node.node].parent;
    const std::vector<NodeId>& siblings =
        parent < 0 || !m_search.isEmpty() ? m_top : m_children[node.model][size_t(parent)];
    const auto found = std::ranges::lower_bound(siblings, node);
    if (found == siblings.end() || *found != node)
        return {};
    return createIndex(int(found - siblings.begin()), 0, quintptr(node.model) << 32 | node.node);
}

QModelIndex NodeTree::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent))
        return {};
    const NodeId node = childrenOf(parent)[size_t(row)];
    return createIndex(row, 0, quintptr(node.model) << 32 | node.node);
}

QModelIndex NodeTree::parent(const QModelIndex& child) const {
    const NodeId node = nodeAt(child);
    if (!child.isValid() || node.node == 0 || !m_search.isEmpty())
        return {};
    return indexOf({node.model, uint32_t(m_scenes[node.model]->nodes[node.node].parent)});
}

int NodeTree::rowCount(const QModelIndex& parent) const {
    return int(childrenOf(parent).size());
}

Qt::ItemFlags NodeTree::flags(const QModelIndex& index) const {
    return QAbstractItemModel::flags(index) | Qt::ItemIsUserCheckable;
}

QVariant NodeTree::data(const QModelIndex& index, int role) const {
    if (role == Qt::DisplayRole)
        return qt(displayName(m_scenes, nodeAt(index)));
    if (role == Qt::CheckStateRole && m_scenes == m_hub.document.scenes())
        return m_hub.document.stage()->isVisible(nodeAt(index)) ? Qt::Checked : Qt::Unchecked;
    return {};
}

bool NodeTree::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role == Qt::CheckStateRole)
        PartCommands(m_hub).setHidden({nodeAt(index)}, value.toInt() == Qt::Unchecked);
    return role == Qt::CheckStateRole;
}

} // namespace oriel
