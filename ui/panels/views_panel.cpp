#include "ui/panels/views_panel.h"

#include "core/view/building_views.h"
#include "ui/common/widgets.h"
#include "ui/panels/panel_parts.h"
#include "ui/viewport/view_commands.h"

#include <QApplication>
#include <QCheckBox>
#include <QGridLayout>
#include <QListWidget>
#include <QPainter>
#include <QToolButton>

namespace oriel {
namespace {

/// Where an item keeps its place among the saved views, which outlasts a drag.
constexpr int indexRole = Qt::UserRole;

/// Always of one size, so that the names line up.
QIcon framed(const QPixmap& picture) {
    QPixmap frame(2 * Thumbnails::size);
    frame.fill(QColor(128, 128, 128, picture.isNull() ? 50 : 0));
    QPainter painter(&frame);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    QRect place({}, picture.size().scaled(frame.size(), Qt::KeepAspectRatio));
    place.moveCenter(frame.rect().center());
    painter.drawPixmap(place, picture);
    painter.end();
    QIcon result(frame);
    result.addPixmap(frame, QIcon::Selected); // Or the style would tint it.
    return result;
}

} // namespace

ViewsPanel::ViewsPanel(ViewportHub& hub) : m_hub(hub), m_list(new QListWidget), m_thumbnails(hub.document, *this) {
    m_list->setObjectName("savedViews");
    m_list->setAccessibleName(tr("Saved views"));
    m_list->setIconSize(Thumbnails::size);
    m_list->setSpacing(2);
    m_list->setWordWrap(true);
    m_list->setDragDropMode(QAbstractItemView::InternalMove);
    layOutPanel(*this, makeButtons(), *m_list,
                tr("A saved view keeps its camera, cut, hidden parts, look, time and marks."), makeTicks());

    const auto recall = [this](const QListWidgetItem* item) {
        if (m_list->selectedItems().size() == 1 && QApplication::keyboardModifiers() == Qt::NoModifier)
            ViewCommands(m_hub, m_hub.document.activeViewport())
                .recall(m_hub.document.workspace().savedViews.at(item->data(indexRole).toUInt()));
    };
    connect(m_list, &QListWidget::itemClicked, this, recall);
    connect(m_list, &QListWidget::itemActivated, this, recall);
    connect(m_list, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        m_hub.edit(tr("Rename view"), Weight::Editing, [&](Workspace& workspace) {
            workspace.renameView(item->data(indexRole).toUInt(), item->text().trimmed().toStdString());
        });
        refresh();
    });
    connect(m_list, &QListWidget::itemSelectionChanged, this, &ViewsPanel::refreshControls);
    // Later, because a drag of several moves them one by one.
    connect(m_list->model(), &QAbstractItemModel::rowsMoved, this, &ViewsPanel::followListOrder, Qt::QueuedConnection);
    connect(&m_thumbnails, &Thumbnails::drawn, this, [this] {
        const QSignalBlocker quiet(m_list);
        for (int row = 0; row < m_list->count(); ++row)
            if (QListWidgetItem* item = m_list->item(row); !m_list->isPersistentEditorOpen(item))
                item->setIcon(framed(m_thumbnails.of(item->text().toStdString())));
    });
    connect(
        m_list->itemDelegate(), &QAbstractItemDelegate::closeEditor, this,
        [this] {
            refresh();
            emit m_hub.typingEnded();
        },
        Qt::QueuedConnection);
    hub.document.observe(Change::SavedViews, this, [this] { refresh(); });
    refresh();
}

QLayout* ViewsPanel::makeButtons() {
    const auto update = [this] {
        editSelected(tr("Update view"), [](NamedView& saved, const Shot& present) {
            saved = NamedView::of(saved.name, present, saved.keeps);
        });
    };
    const auto exportSelected = [this] {
        Texts names;
        for (const size_t row : selectedRows())
            names.push_back(m_hub.document.workspace().savedViews.at(row).name);
        emit exportWanted(names);
    };
    return buttonRow(toolButton("plus", tr("Save this view (Ctrl+D)"), [this] { saveActive(); }), *m_list,
                     {toolButton("update", tr("Update from the viewport"), update),
                      toolButton("edit", tr("Rename (F2)"), [this] { m_list->edit(m_list->currentIndex()); }),
                      toolButton("duplicate", tr("Duplicate"), [this] { duplicateSelected(); }),
                      toolButton("export", tr("Export the selected…"), exportSelected),
                      toolButton("minus", tr("Delete (Del)"), [this] { deleteSelected(); })});
}

QWidget* ViewsPanel::makeTicks() {
    m_tickBox = new QWidget;
    auto* grid = new QGridLayout(m_tickBox);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->addWidget(plainLabel(tr("Keeps its own")), 0, 0, 1, 3);
    for (const Keep what : KeepList::all().entries) {
        auto* tick = new QCheckBox(choiceLabel(nameOf(what)));
        tick->setObjectName("keep-" + qt(nameOf(what)));
        tick->setToolTip(tr("A tick takes this from the scene as it is now. Without one, the view follows the scene."));
        connect(tick, &QCheckBox::clicked, this, [this, what](bool isTicked) {
            editSelected(tr("Change what a view keeps"), [&](NamedView& saved, const Shot& present) {
                if (isTicked != saved.keeps.contains(what))
                    saved.keep(what, isTicked ? &present : nullptr);
            });
        });
        grid->addWidget(tick, 1 + int(what) / 3, int(what) % 3);
        m_ticks[what] = tick;
    }
    return m_tickBox;
}

std::vector<size_t> ViewsPanel::selectedRows() const {
    return selectedRowsOf(*m_list);
}

void ViewsPanel::saveActive() {
    const bool isSaved = m_hub.edit(tr("Save view"), Weight::Editing, [&](Workspace& workspace) {
        const Shot shot = m_hub.pinnedShotOf(m_hub.document.activeViewport());
        const auto room =
            shot.view.aim.position ? roomAround(*m_hub.document.stage(), *shot.view.aim.position) : std::nullopt;
        std::string name = room ? room->name : workspace.freeViewName(tr("View").toStdString(), 1);
        if (name.empty() || std::ranges::count(workspace.savedViews, name, &NamedView::name) > 0)
            name = workspace.freeViewName(name, 2);
        workspace.saveView(NamedView::of(name, shot, KeepList::all().entries));
    });
    if (!isSaved)
        return;
    reveal(*this);
    m_list->setCurrentRow(m_list->count() - 1, QItemSelectionModel::ClearAndSelect);
    m_list->editItem(m_list->currentItem());
}

void ViewsPanel::editSelected(const QString& name, const std::function<void(NamedView&, const Shot&)>& change) {
    m_hub.edit(name, Weight::Editing, [&](Workspace& workspace) {
        const Shot present = m_hub.pinnedShotOf(m_hub.document.activeViewport());
        for (const size_t row : selectedRows())
            change(workspace.savedViews.at(row), present);
    });
}

void ViewsPanel::duplicateSelected() {
    m_hub.edit(tr("Duplicate view"), Weight::Editing, [&](Workspace& workspace) {
        size_t added = 0;
        for (const size_t row : selectedRows()) {
            NamedView copy = workspace.savedViews.at(row + added);
            copy.name = workspace.freeViewName(copy.name, 2);
            workspace.savedViews.insert(workspace.savedViews.begin() + std::ptrdiff_t(row + ++added), copy);
        }
    });
}

void ViewsPanel::deleteSelected() {
    const std::vector<size_t> rows = selectedRows();
    m_list->clearSelection();
    m_hub.edit(tr("Delete view"), Weight::Editing, [&](Workspace& workspace) {
        for (size_t erased = 0; erased < rows.size(); ++erased)
            workspace.deleteView(rows[erased] - erased);
    });
}

void ViewsPanel::followListOrder() {
    m_hub.edit(tr("Reorder views"), Weight::Editing, [&](Workspace& workspace) {
        const std::vector<NamedView> before = workspace.savedViews;
        for (int row = 0; row < m_list->count(); ++row)
            workspace.savedViews.at(size_t(row)) = before.at(m_list->item(row)->data(indexRole).toUInt());
    });
}

void ViewsPanel::refresh() {
    const std::vector<NamedView>& views = m_hub.document.workspace().savedViews;
    const QSignalBlocker quiet(m_list);
    setRowCount(*m_list, views.size());
    for (int row = 0; row < m_list->count(); ++row) {
        QListWidgetItem* item = m_list->item(row);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setData(indexRole, row);
        item->setText(qt(views[size_t(row)].name));
        if (!m_list->isPersistentEditorOpen(item))
            item->setIcon(framed(m_thumbnails.of(views[size_t(row)].name)));
    }
    refreshControls();
}

void ViewsPanel::refreshControls() {
    const std::vector<NamedView>& views = m_hub.document.workspace().savedViews;
    const std::vector<size_t> rows = selectedRows();
    m_tickBox->setEnabled(!rows.empty());
    for (const auto& entry : m_ticks)
        entry.second->setChecked(!rows.empty() && std::ranges::all_of(rows, [&](size_t row) {
            return views.at(row).keeps.contains(entry.first);
        }));
}

void ViewsPanel::showEvent(QShowEvent* /*event*/) {
    m_thumbnails.updateSoon();
}

} // namespace oriel
