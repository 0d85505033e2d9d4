#pragma once

#include "ui/outliner/node_tree.h"

#include <QWidget>

class QLineEdit;
class QTreeView;

namespace oriel {

/// The searchable tree of nodes, and the commands for the selected one.
class Outliner : public QWidget {
    Q_OBJECT

public:
    explicit Outliner(ViewportHub& hub);

    void startSearch();
    void hideSelection();
    void isolateSelection();
    void showAll();
    void finishSelection(Finish finish);
    void removeSelectedModel();
    /// For the tree's context menu.
    void offer(const QList<QAction*>& actions);

private:
    void editSelection(const QString& name,
                       const std::function<void(Workspace&, NodeId, const std::string& reference)>& change);
    void refresh();

    ViewportHub& m_hub;
    NodeTree m_tree;
    QLineEdit* m_search;
    QTreeView* m_view;
};

} // namespace oriel
