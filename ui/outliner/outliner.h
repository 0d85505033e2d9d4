#pragma once

#include "ui/outliner/node_tree.h"

#include <QWidget>

class QLineEdit;
class QTreeView;

namespace oriel {

/// The searchable tree of nodes.
class Outliner : public QWidget {
    Q_OBJECT

public:
    explicit Outliner(ViewportHub& hub);

    void startSearch();

    /// For the tree's context menu.
    void offer(const QList<QAction*>& actions);

private:
    void takeSelection();
    void refresh();

    ViewportHub& m_hub;
    NodeTree m_tree;
    QLineEdit* m_search;
    QTreeView* m_view;
    bool m_isSelecting = false; ///< The tree and the document are being brought in line.
};

} // namespace oriel
