#include "ui/outliner/outliner.h"

#include "ui/common/widgets.h"
#include "ui/viewport/view_commands.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QToolButton>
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
    QToolButton* grouping = toolButton("classes", tr("Group by class"));
    grouping->setCheckable(true);
    connect(grouping, &QToolButton::toggled, &m_tree, &NodeTree::groupByClass);
    connect(&m_tree, &NodeTree::modelReset, grouping, [=, this] { grouping->setVisible(m_tree.hasClasses()); });
    auto* top = new QHBoxLayout;
    top->addWidget(m_search);
    top->addWidget(grouping);
    column->addLayout(top);
    column->addWidget(m_view);

    connect(m_search, &QLineEdit::textChanged, &m_tree, &NodeTree::search);
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        m_view->setCurrentIndex(m_tree.index(0, 0, {}));
        if (!m_search->text().isEmpty())
            m_view->selectAll();
        m_view->setFocus();
    });
    connect(&m_tree, &NodeTree::modelReset, this, [this] {
        // Down to where there is a choice: past the site and the building, to the storeys.
        for (QModelIndex only; m_tree.rowCount(only) == 1 && m_tree.rowCount(m_tree.index(0, 0, only)) < 1000;)
            m_view->expand(only = m_tree.index(0, 0, only));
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
    // Adding to a selection keeps those of its parts that the search leaves out.
    if (QGuiApplication::keyboardModifiers().testFlag(Qt::ControlModifier))
        std::ranges::copy_if(m_hub.document.selection(), std::inserter(parts, parts.end()),
                             [this](NodeId id) { return !m_tree.indexOf(id).isValid(); });
    for (const QModelIndex& index : m_view->selectionModel()->selectedIndexes())
        parts.merge(m_tree.nodesAt(index));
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
