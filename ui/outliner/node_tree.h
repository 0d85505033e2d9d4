#pragma once

#include "ui/viewport/viewport_hub.h"

#include <QAbstractItemModel>

namespace oriel {

/// The document's nodes, with a tick for those that are shown; while searching, the flat list of matches.
class NodeTree : public QAbstractItemModel {
    Q_OBJECT

public:
    explicit NodeTree(ViewportHub& hub);

    void search(const QString& text);
    static NodeId nodeAt(const QModelIndex& index) {
        return {uint32_t(index.internalId() >> 32), uint32_t(index.internalId())};
    }
    /// Invalid when the search leaves it out.
    QModelIndex indexOf(NodeId node) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex&) const override { return 1; }
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    const std::vector<NodeId>& childrenOf(const QModelIndex& parent) const;

    ViewportHub& m_hub;
    Scenes m_scenes;
    QString m_search;
    std::vector<NodeId> m_top;                                ///< Sorted, as are the lists of children.
    std::vector<std::vector<std::vector<NodeId>>> m_children; ///< By model and node.
};

} // namespace oriel
