#include "ui/panels/marks_panel.h"

#include "core/base/input_files.h"
#include "core/base/output_file.h"
#include "core/export/job/export_plan.h"
#include "ui/common/settings.h"
#include "ui/common/widgets.h"
#include "ui/panels/panel_parts.h"
#include "ui/panels/volume_details.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QHeaderView>
#include <QToolButton>
#include <QTreeWidget>

namespace oriel {
namespace {

constexpr int valueColumn = 0;
constexpr int textColumn = 1;

} // namespace

MarksPanel::MarksPanel(ViewportHub& hub)
    : m_hub(hub), m_list(new QTreeWidget), m_style(makeStyleForm()), m_volumes([this] {
          QMetaObject::invokeMethod(
              this,
              [this] {
                  refresh();
                  emit m_hub.changed();
              },
              Qt::QueuedConnection);
      }) {
    m_list->setObjectName("markList");
    m_list->setAccessibleName(tr("Marks"));
    m_list->setHeaderLabels({tr("Value"), tr("Text")});
    m_list->setRootIsDecorated(false);
    m_list->setEditTriggers(QAbstractItemView::NoEditTriggers); // They would edit the value too.
    m_list->header()->setSectionResizeMode(valueColumn, QHeaderView::ResizeToContents);
    layOutPanel(*this, makeButtons(), *m_list, tr("Choose a tool above, then click in a viewport."), m_style);
    static_cast<QBoxLayout*>(layout())->insertWidget(layout()->indexOf(m_style), new VolumeDetails(hub));

    connect(m_list, &QTreeWidget::itemActivated, this,
            [this](QTreeWidgetItem* item) { m_list->editItem(item, textColumn); });
    connect(m_list, &QTreeWidget::itemChanged, this, &MarksPanel::takeEdit);
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, [this] {
        const std::vector<size_t> rows = selectedRowsOf(*m_list);
        m_hub.selectMark(rows.size() == 1 ? std::optional(rows[0]) : std::nullopt);
    });
    connect(m_list->itemDelegate(), &QAbstractItemDelegate::closeEditor, &hub, &ViewportHub::typingEnded,
            Qt::QueuedConnection);
    connect(&hub, &ViewportHub::changed, this, &MarksPanel::followHub);
    connect(&hub, &ViewportHub::markAdded, this, [this](size_t index) {
        QTreeWidgetItem* item = m_list->topLevelItem(int(index));
        m_list->scrollToItem(item);
        if (m_hub.document.workspace().marks.at(index).kind == MarkKind::Pin) {
            reveal(*this);
            m_list->editItem(item, textColumn);
        } else if (m_hub.document.workspace().marks.at(index).kind == MarkKind::Volume) {
            m_hub.selectMark(index);
        }
    });
    hub.document.observe(Change::Marks | Change::Staging | Change::Models, this, [this] { refresh(); });
}

QLayout* MarksPanel::makeButtons() {
    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    for (const std::string& name : namesOf(MarkKind{})) {
        const auto kind = MarkKind(m_tools.size());
        QToolButton* button = toolButton(qt(name), choiceLabel(name), [this, kind] { m_hub.toggleMarkTool(kind); });
        button->setCheckable(true);
        row->addWidget(m_tools.emplace_back(button));
    }
    row->addSpacing(8);
    row->addLayout(buttonRow(toolButton("export", tr("Export all as CSV…"), [this] { exportTable(); }), *m_list,
                             {toolButton("minus", tr("Delete (Del)"), [this] { deleteSelected(); })}));
    row->insertStretch(int(m_tools.size()), 1);
    return row;
}

FieldForm* MarksPanel::makeStyleForm() {
    const auto read = [this](const FieldForm::Use& use) {
        MarkStyle style = m_hub.document.workspace().markStyle;
        use(style.fields());
    };
    const auto write = [this](const FieldForm::Use& use, const QString& name, bool continues) {
        if (!continues)
            m_gesture = m_hub.document.newGesture();
        m_hub.document.edit(
            name, Weight::Editing, [&](Workspace& workspace) { use(workspace.markStyle.fields()); }, m_gesture);
    };
    return new FieldForm({read, write, [](const FieldForm::Use& use) { use(MarkStyle().fields()); }});
}

void MarksPanel::takeEdit(const QTreeWidgetItem* item, int column) {
    m_hub.edit(column == textColumn ? tr("Change text") : tr("Show or hide mark"), Weight::Editing,
               [&](Workspace& workspace) {
                   Mark& mark = workspace.marks.at(size_t(m_list->indexFromItem(item).row()));
                   if (column == textColumn)
                       mark.note = item->text(textColumn).trimmed().toStdString();
                   else
                       mark.isShown = item->checkState(valueColumn) == Qt::Checked;
               });
}

void MarksPanel::deleteSelected() {
    const std::vector<size_t> rows = selectedRowsOf(*m_list);
    m_list->clearSelection();
    m_hub.edit(tr("Delete mark"), Weight::Editing, [&](Workspace& workspace) { eraseRows(workspace.marks, rows); });
}

void MarksPanel::exportTable() {
    QFileDialog dialog(this, tr("Export Marks"),
                       qt((std::filesystem::path(Settings::stored().exportFolder) / "marks.csv").string()),
                       tr("Tables (*.csv)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("csv");
    if (dialog.exec() != QDialog::Accepted)
        return;
    const Document& document = m_hub.document;
    const std::string file = dialog.selectedFiles().front().toStdString();
    try {
        InputFiles inputs = inputsOf(document.scenes());
        inputs.add(document.file());
        inputs.protectFrom(file, outputFlag);
        const auto stage = document.stage();
        writeFile(file, MeasureFormat(document.workspace().markStyle, *stage).csvOf(document.workspace().marks));
        emit m_hub.said(tr("Wrote %1").arg(qt(file)));
    } catch (const Error& error) {
        showProblem(this, tr("The marks were not exported."), inWindowTerms(error.what()));
    }
}

void MarksPanel::followHub() {
    for (size_t kind = 0; kind < m_tools.size(); ++kind)
        m_tools[kind]->setChecked(m_hub.isMarking(MarkKind(kind)));
    if (const std::optional<size_t> selected = m_hub.selectedMark)
        m_list->setCurrentItem(m_list->topLevelItem(int(*selected)), textColumn,
                               QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    else if (selectedRowsOf(*m_list).size() == 1)
        m_list->clearSelection();
}

void MarksPanel::refresh() {
    const Workspace& workspace = m_hub.document.workspace();
    const QSignalBlocker quiet(m_list);
    while (size_t(m_list->topLevelItemCount()) > workspace.marks.size())
        delete m_list->topLevelItem(m_list->topLevelItemCount() - 1);
    m_style->refresh();
    if (workspace.marks.empty())
        return;
    const auto stage = m_hub.document.stage();
    const MeasureFormat format(workspace.markStyle, *stage);
    for (int row = 0; size_t(row) < workspace.marks.size(); ++row) {
        const Mark& mark = workspace.marks[size_t(row)];
        QTreeWidgetItem* item =
            row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setCheckState(valueColumn, mark.isShown ? Qt::Checked : Qt::Unchecked);
        item->setIcon(valueColumn, icon(qt(nameOf(mark.kind))));
        item->setText(valueColumn, mark.kind == MarkKind::Pin ? tr("Pin") : qt(format.valueOf(mark)));
        if (mark.kind == MarkKind::Volume)
            item->setText(valueColumn, qt(netVolumeText(volumeIfReady(mark, *stage), format)));
        item->setToolTip(valueColumn, qt(format.coordinates(mark.points.front().inWorld(*stage))));
        item->setText(textColumn, qt(mark.note));
    }
}

} // namespace oriel
