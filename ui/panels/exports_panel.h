#pragma once

#include "core/workspace/export_queue.h"
#include "ui/common/render_worker.h"
#include "ui/viewport/viewport_hub.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QProgressBar;
class QPushButton;

namespace oriel {
/// The scene's saved exports. It runs them as a queue, and reports under each what came of it.
class ExportsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ExportsPanel(ViewportHub& hub);

    /// Asks for the folder.
    void exportAll() { run(m_hub.document.workspace().savedExports); }
    bool isExporting() const { return m_queue != nullptr; }

signals:
    void newExportWanted();
    void changeWanted(const oriel::SavedExport& saved);

private:
    struct Report {
        QString text;
        bool needsAttention = false;
    };

    QLayout* makeButtons();
    QWidget* makeFooter();
    /// It takes a copy, as the scene may be edited while the folder is being chosen.
    void run(std::vector<SavedExport> exports);
    void runEntry(size_t index);
    void report(const ExportQueue::Outcome& outcome);
    void finish(bool isCancelled);
    void refresh();

    ViewportHub& m_hub;
    QListWidget* m_list;
    QLabel* m_summary;
    QProgressBar* m_progress;
    QPushButton* m_start; ///< It cancels while the queue runs.

    std::shared_ptr<const ExportQueue> m_queue;
    std::filesystem::path m_folder;
    std::map<std::string, Report> m_reports; ///< By the export's name.
    size_t m_written = 0;                    ///< Files.
    size_t m_failed = 0;                     ///< Exports.
    bool m_isCancelling = false;
    std::unique_ptr<RenderWorker> m_worker; ///< Made when first needed.
};

} // namespace oriel
