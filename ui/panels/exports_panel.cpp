#include "ui/panels/exports_panel.h"

#include "core/document/document_exports.h"
#include "ui/common/settings.h"
#include "ui/common/widgets.h"
#include "ui/dialogs/info_dialogs.h"
#include "ui/panels/panel_parts.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

namespace oriel {
ExportsPanel::ExportsPanel(ViewportHub& hub)
    : m_hub(hub), m_list(new QListWidget), m_summary(plainLabel({}, true)), m_progress(new QProgressBar),
      m_start(new QPushButton) {
    m_list->setObjectName("savedExports");
    m_list->setAccessibleName(tr("Saved exports"));
    m_list->setWordWrap(true);
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setSpacing(3);
    layOutPanel(*this, makeButtons(), *m_list,
                tr("“Save in Scene” in the export dialog keeps an export here, to be made again at any time."),
                makeFooter());
    connect(m_list, &QListWidget::itemActivated, this, [this](const QListWidgetItem* item) {
        emit changeWanted(SavedExport(m_hub.document.workspace().savedExports.at(size_t(m_list->row(item)))));
    });
    hub.document.observe(Change::SavedExports | Change::Models, this, [this] {
        if (!isExporting()) {
            m_reports.clear();
            m_summary->clear();
        }
        refresh();
    });
    refresh();
}

QLayout* ExportsPanel::makeButtons() {
    const auto selected = [this] {
        std::vector<SavedExport> exports;
        for (const size_t row : selectedRowsOf(*m_list))
            exports.push_back(m_hub.document.workspace().savedExports.at(row));
        return exports;
    };
    const auto change = [=, this] {
        if (const std::vector<SavedExport> exports = selected(); !exports.empty())
            emit changeWanted(exports.front());
    };
    const auto remove = [this] {
        const std::vector<size_t> rows = selectedRowsOf(*m_list);
        m_list->clearSelection();
        m_hub.edit(tr("Delete export"), Weight::Editing,
                   [&](Workspace& workspace) { eraseRows(workspace.savedExports, rows); });
    };
    return buttonRow(toolButton("plus", tr("Set up an export…"), [this] { emit newExportWanted(); }), *m_list,
                     {toolButton("edit", tr("Change…"), change),
                      toolButton("export", tr("Export the selected…"), [=, this] { run(selected()); }),
                      toolButton("minus", tr("Delete (Del)"), remove)});
}

QWidget* ExportsPanel::makeFooter() {
    m_summary->setObjectName("summary");
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred); // A long folder must not widen the panel.
    m_progress->setAccessibleName(tr("Exporting"));
    m_start->setObjectName("exportAll");
    connect(m_start, &QPushButton::clicked, this, [this] {
        if (!isExporting())
            return exportAll();
        m_isCancelling = true;
        m_worker->cancel();
    });
    auto* footer = new QWidget;
    auto* column = new QVBoxLayout(footer);
    column->setContentsMargins(0, 0, 0, 0);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_summary, m_progress, m_start})
        column->addWidget(widget);
    return footer;
}

void ExportsPanel::run(std::vector<SavedExport> exports) {
    if (isExporting() || exports.empty() || !confirmMissingModels(m_hub.document, this))
        return;
    reveal(*this);
    const QString folder =
        QFileDialog::getExistingDirectory(this, tr("Export Into"), qt(Settings::stored().exportFolder));
    if (folder.isEmpty())
        return;
    m_folder = folder.toStdString();
    auto queue = std::make_shared<const ExportQueue>(exportJobFor(m_hub.document), exports, m_folder);
    if (!confirmReplacing(this, queue->existingFiles()))
        return;
    Settings::change([this](Settings& settings) { settings.exportFolder = m_folder; });
    m_queue = std::move(queue);
    m_reports.clear();
    for (const SavedExport& saved : exports)
        m_reports[saved.name()] = {tr("Not made yet")};
    m_written = m_failed = 0;
    m_isCancelling = false;
    m_summary->clear();
    if (!m_worker)
        m_worker = std::make_unique<RenderWorker>();
    runEntry(0);
}

void ExportsPanel::runEntry(size_t index) {
    if (index == m_queue->size() || m_isCancelling)
        return finish(index < m_queue->size());
    m_progress->setValue(0);
    m_progress->setFormat(tr("%1 of %2: %p%").arg(index + 1).arg(m_queue->size()));
    refresh();
    m_worker->add(
        [this, index, queue = m_queue](TileRenderer& renderer, const Progress& progress) {
            return [this, index, outcome = queue->run(index, renderer, progress)] {
                report(outcome);
                runEntry(index + 1);
            };
        },
        [this](const std::optional<QString>& failure) {
            finish(true);
            if (failure)
                showProblem(this, tr("The exports were not finished."), *failure);
        },
        [this](double share) { m_progress->setValue(int(100 * share)); });
}

void ExportsPanel::report(const ExportQueue::Outcome& outcome) {
    const auto& [files, warnings] = outcome.result;
    m_written += files.size();
    m_failed += outcome.failure.empty() ? 0 : 1;
    QStringList lines = {!outcome.failure.empty()
                             ? tr("Failed: %1").arg(inWindowTerms(outcome.failure))
                             : (files.size() == 1 ? tr("Written") : tr("%1 files written").arg(files.size()))};
    for (const std::string& warning : warnings)
        lines.append(inWindowTerms(warning));
    m_reports[outcome.name] = {lines.join('\n'), !outcome.failure.empty() || !warnings.empty()};
}

void ExportsPanel::finish(bool isCancelled) {
    m_queue.reset();
    m_worker->rest();
    QStringList parts;
    if (isCancelled)
        parts.append(tr("Cancelled; finished files stay."));
    else
        parts.append(
            (m_written == 1 ? tr("Wrote 1 file into %1.") : tr("Wrote %n files into %1.", nullptr, int(m_written)))
                .arg(qt(m_folder.filename().string())));
    if (m_failed > 0)
        parts.append(m_failed == 1 ? tr("1 export failed.") : tr("%1 exports failed.").arg(m_failed));
    m_summary->setText(parts.join(' '));
    emit m_hub.said(m_summary->text());
    refresh();
}

void ExportsPanel::refresh() {
    const std::vector<SavedExport>& exports = m_hub.document.workspace().savedExports;
    setRowCount(*m_list, exports.size());
    for (int row = 0; row < m_list->count(); ++row) {
        const SavedExport& saved = exports[size_t(row)];
        const auto reported = m_reports.find(saved.name());
        const Report shown = reported != m_reports.end()
                                 ? reported->second
                                 : Report{saved.options.views.empty()
                                              ? QString()
                                              : tr("Views: %1").arg(qt(joined(saved.options.views.entries, ", ")))};
        m_list->item(row)->setText((qt(saved.name()) + "\n" + shown.text).trimmed());
        m_list->item(row)->setIcon(icon(shown.needsAttention ? "warning" : "export"));
    }
    m_progress->setVisible(isExporting());
    m_start->setText(isExporting() ? tr("Cancel") : tr("Export All…"));
    m_start->setEnabled(isExporting() || !exports.empty());
}

} // namespace oriel
