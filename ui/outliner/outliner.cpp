#include "ui/outliner/outliner.h"

#include "ui/viewport/view_commands.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QTreeView>

namespace oriel {

Outliner::Outliner(ViewportHub& hub) : m_hub(hub), m_tree(hub), m_search(new QLineEdit), m_view(new QTreeView) {
    m_search->setObjectName("search");
    m_search->setPlaceholderText(tr("Search"));
    m_search->setAccessibleName(tr("Search nodes"));
    m_search->setClearButtonEnabled(true);
    m_view->setAccessibleName(tr("Nodes"));
    m_view->setModel(&m_tree);
    m_view->setHeaderHidden(true);
    m_view->setUniformRowHeights(true);
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_view->setIndentation(14);
    m_view->setExpandsOnDoubleClick(false);
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 0, 4, 0);
    column->setSpacing(4);
    column->addWidget(m_search);
    column->addWidget(m_view);

    connect(m_search, &QLineEdit::textChanged, &m_tree, &NodeTree::search);
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        m_view->setCurrentIndex(m_tree.index(0, 0, {}));
        if (!m_search->text().isEmpty())
            m_view->selectAll();
        m_view->setFocus();
    });
    connect(&m_tree, &NodeTree::modelReset, this, [this] {
        if (const QModelIndex first = m_tree.index(0, 0, {}); m_tree.rowCount({}) == 1 && m_tree.rowCount(first) < 1000)
            m_view->expand(first);
        refresh();
    });
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &Outliner::takeSelection);
    connect(m_view, &QTreeView::activated, this,
            [this] { ViewCommands(m_hub, m_hub.document.activeViewport()).frameSelection(); });
    hub.document.observe(Change::Models | Change::Staging | Change::Selection, this, [this] { refresh(); });
}

void Outliner::offer(const QList<QAction*>& actions) {
    m_view->addActions(actions);
}

void Outliner::startSearch() {
    m_search->setFocus();
    m_search->selectAll();
}

void Outliner::takeSelection() {
    if (m_isSelecting)
        return;
    const QScopedValueRollback selecting(m_isSelecting, true);
    Selection parts;
    for (const QModelIndex& index : m_view->selectionModel()->selectedIndexes())
        parts.insert(NodeTree::nodeAt(index));
    m_hub.document.select(parts);
}

void Outliner::refresh() {
    m_view->viewport()->update();
    if (m_isSelecting)
        return;
    const QScopedValueRollback selecting(m_isSelecting, true);
    // In runs of neighbours, since Qt's time grows with the square of the ranges.
    QItemSelection rows;
    for (const NodeId node : m_hub.document.selection())
        if (const QModelIndex index = m_tree.indexOf(node); index.isValid()) {
            if (!rows.isEmpty() && rows.back().bottom() + 1 == index.row() && rows.back().parent() == index.parent())
                rows.back() = {rows.back().topLeft(), index};
            else
                rows.append(QItemSelectionRange(index));
        }
    QItemSelectionModel& shown = *m_view->selectionModel();
    if (rows == shown.selection())
        return;
    shown.clearSelection();
    shown.select(rows, QItemSelectionModel::Select);
    if (!rows.isEmpty() && !shown.isSelected(shown.currentIndex())) {
        shown.setCurrentIndex(rows.front().topLeft(), QItemSelectionModel::NoUpdate);
        m_view->scrollTo(shown.currentIndex());
    }
}

} // namespace oriel
