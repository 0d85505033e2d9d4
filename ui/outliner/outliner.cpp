#include "ui/outliner/outliner.h"

#include "ui/viewport/view_commands.h"

#include <QBoxLayout>
#include <QLineEdit>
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
        m_view->setFocus();
    });
    connect(&m_tree, &NodeTree::modelReset, this, [this] {
        if (const QModelIndex first = m_tree.index(0, 0, {}); m_tree.rowCount({}) == 1 && m_tree.rowCount(first) < 1000)
            m_view->expand(first);
    });
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& chosen) {
                if (!chosen.isEmpty())
                    m_hub.document.select(NodeTree::nodeAt(chosen.indexes().front()));
            });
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

void Outliner::refresh() {
    const auto selection = m_hub.document.selection();
    const QModelIndex index = selection ? m_tree.indexOf(*selection) : QModelIndex();
    if (!index.isValid()) {
        m_view->clearSelection();
    } else if (!m_view->selectionModel()->isSelected(index)) {
        m_view->setCurrentIndex(index);
        m_view->scrollTo(index);
    }
    m_view->viewport()->update();
}

void Outliner::editSelection(const QString& name,
                             const std::function<void(Workspace&, NodeId, const std::string&)>& change) {
    if (const auto node = m_hub.document.selection())
        m_hub.edit(name, Weight::Editing, [&](Workspace& workspace) {
            change(workspace, *node, referenceTo(m_hub.document.scenes(), *node));
        });
}

void Outliner::hideSelection() {
    if (const auto node = m_hub.document.selection())
        m_tree.setHidden(*node, m_hub.document.stage()->isVisible(*node));
}

void Outliner::isolateSelection() {
    editSelection(tr("Isolate"), [](Workspace& workspace, NodeId, const std::string& reference) {
        workspace.staging.isolated = workspace.staging.isolated == Texts{reference} ? Texts() : Texts{reference};
    });
}

void Outliner::showAll() {
    m_hub.edit(tr("Show all"), Weight::Editing,
               [](Workspace& workspace) { workspace.staging.hidden = workspace.staging.isolated = {}; });
}

void Outliner::finishSelection(Finish finish) {
    editSelection(tr("Change finish"), [&](Workspace& workspace, NodeId node, const std::string& reference) {
        const std::array lists = {&workspace.staging.plain, &workspace.staging.mirrors, &workspace.staging.glass};
        for (Texts* list : lists)
            std::erase_if(*list, [&](const std::string& each) {
                return findNodes(m_hub.document.scenes(), each) == std::vector{node};
            });
        lists.at(size_t(finish))->push_back(reference);
    });
}

void Outliner::removeSelectedModel() {
    editSelection(tr("Remove model"),
                  [](Workspace& workspace, NodeId node, const std::string&) { workspace.removeModel(node.model); });
}

} // namespace oriel
