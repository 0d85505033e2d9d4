#include "ui/inspector/saved_views.h"

#include "core/view/framing/framing.h"
#include "ui/common/widgets.h"
#include "ui/viewport/view_commands.h"

#include <QGridLayout>
#include <QListWidget>
#include <QToolButton>

#include <algorithm>

namespace oriel {

SavedViews::SavedViews(ViewportHub& hub) : m_hub(hub), m_list(new QListWidget) {
    m_list->setObjectName("savedViews");
    m_list->setAccessibleName(tr("Saved views"));
    m_list->setToolTip(tr("Click to recall a view, double-click to rename it"));
    m_list->setFixedHeight(fontMetrics().height() * 5);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->addWidget(m_list, 0, 0, 3, 1);
    grid->addWidget(toolButton("plus", tr("Save this view"), [this] { saveActive(m_hub); }), 0, 1);
    grid->addWidget(toolButton("minus", tr("Delete the chosen view"),
                               [this] {
                                   if (const int row = m_list->currentRow(); row >= 0)
                                       m_hub.edit(tr("Delete view"), Weight::Editing, [&](Workspace& workspace) {
                                           workspace.savedViews.erase(workspace.savedViews.begin() + row);
                                       });
                               }),
                    1, 1);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(m_list, signal, this, [this](QListWidgetItem* item) {
            ViewCommands(m_hub, m_hub.document.activeViewport())
                .assign(tr("Recall view"),
                        Overrides().set(&Aim::camera,
                                        m_hub.document.workspace().savedViews.at(size_t(m_list->row(item))).name));
        });
    connect(m_list, &QListWidget::itemChanged, this,
            [this](QListWidgetItem* item) { rename(m_list->row(item), item->text().trimmed().toStdString()); });
    hub.document.observe(Change::SavedViews, this, [this] { refresh(); });
}

void SavedViews::saveActive(ViewportHub& hub) {
    const int viewport = hub.document.activeViewport();
    hub.edit(tr("Save view"), Weight::Editing, [&](Workspace& workspace) {
        std::string name;
        for (int number = 1; name.empty() || std::ranges::count(workspace.savedViews, name, &NamedView::name) > 0;
             ++number)
            name = tr("View %1").arg(number).toStdString();
        workspace.saveView(name, pinned(hub.viewOf(viewport), *hub.placedStageOf(viewport), hub.aspectOf(viewport)));
        emit hub.said(tr("Saved as %1. The camera button and the Camera tab list saved views.").arg(qt(name)));
    });
}

void SavedViews::rename(int row, const std::string& name) {
    m_hub.edit(tr("Rename view"), Weight::Editing, [&](Workspace& workspace) {
        if (name.empty() || std::ranges::count(workspace.savedViews, name, &NamedView::name) > 0)
            throw Error(tr("A view needs a name of its own.").toStdString());
        workspace.savedViews.at(size_t(row)).name = name;
    });
    refresh();
}

void SavedViews::refresh() {
    const std::vector<NamedView>& views = m_hub.document.workspace().savedViews;
    const QSignalBlocker quiet(m_list);
    while (size_t(m_list->count()) > views.size())
        delete m_list->item(m_list->count() - 1);
    for (int row = 0; size_t(row) < views.size(); ++row) {
        QListWidgetItem* item = row < m_list->count() ? m_list->item(row) : new QListWidgetItem(m_list);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setText(qt(views[size_t(row)].name));
    }
}

} // namespace oriel
