#pragma once

#include "ui/viewport/viewport_hub.h"

#include <QAbstractItemModel>

namespace oriel {

/// The document's nodes, with a tick for those that are shown: as their files nest them, or grouped by class. While
/// searching, it is the flat list of those that have the text in their name, class, id or properties.
class NodeTree : public QAbstractItemModel {
    Q_OBJECT

public:
    explicit NodeTree(ViewportHub& hub);

    void search(const QString& text);
    void groupByClass(bool isOn);
    bool hasClasses() const { return m_hasClasses; }
    /// One, or all of a class.
    Selection nodesAt(const QModelIndex& index) const;
    /// Of the node, or of the nearest above it that is listed; invalid if none is.
    QModelIndex indexOf(NodeId node) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& /*parent*/) const override { return 1; }
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    /// Entry 0 is the unseen root.
    struct Entry {
        std::optional<NodeId> node = {}; ///< None for a class.
        size_t parent = 0;
        int row = 0;
        std::vector<size_t> children = {};
    };

    void rebuild();
    size_t addEntry(std::optional<NodeId> node, size_t parent);
    void addClasses();
    QModelIndex indexOfEntry(size_t entry) const;
    const Entry& entryAt(const QModelIndex& index) const { return m_entries[index.isValid() ? index.internalId() : 0]; }

    ViewportHub& m_hub;
    Scenes m_scenes;
    QString m_search;
    bool m_isGrouped = false;
    bool m_hasClasses = false;
    std::vector<Entry> m_entries{1};
    std::vector<std::vector<size_t>> m_entryOfNode; ///< By model and node; 0 for one that is not listed.
};

} // namespace oriel
