#pragma once

#include "core/export/export.h"
#include "ui/common/gl_worker.h"
#include "ui/dialogs/export_settings.h"
#include "ui/viewport/viewport_hub.h"

#include <QDialog>
#include <QElapsedTimer>
#include <QTimer>

#include <atomic>

class QLineEdit;
class QProgressBar;
class QPushButton;

namespace oriel {

/// Exports the active viewport on a thread of its own, while the window stays usable.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(ViewportHub& hub, QWidget* parent);
    ~ExportDialog() override;

    /// Works whether or not the dialog is open.
    void copyPicture();
    void copyCommand();
    bool isExporting() const { return m_isExporting; }
    /// Cancels an export, or else closes.
    void reject() override;

signals:
    void exported(bool succeeded);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    using Task = std::function<std::function<void()>(TileRenderer&, const Progress&)>;

    QLayout* makeFileRow();
    ExportJob job() const;
    void setEnding(const QString& ending);
    void suggestFile();
    /// Gives the viewport the shape of the picture.
    void showFrameGuide();
    void previewSoon();
    void preview();
    static QString summaryOf(const ExportPlan& plan);
    void showProgress(double share);
    void chooseFile();
    bool mayReplaceFiles(const ExportPlan& plan);
    void exportFile();
    /// Runs `task` on the worker, ending any that runs; and then, here, what it returns.
    void start(bool isExport, Task task);
    void setExporting(bool isExporting);

    ViewportHub& m_hub;
    ExportChoices m_choices;
    ExportSettings* m_settings;
    QLabel* m_preview;
    QLabel* m_status;
    QLineEdit* m_file;
    QComboBox* m_format;
    QProgressBar* m_progress;
    QPushButton* m_export;
    QPushButton* m_close;
    QTimer m_previewing;
    QElapsedTimer m_sinceStart;
    std::filesystem::path m_suggestedFile;
    QString m_suggestedEnding;
    bool m_isExporting = false;
    bool m_isBusy = false; ///< With an export or a preview.

    std::atomic<int> m_currentTask = 0;
    std::unique_ptr<TileRenderer> m_renderer; ///< Only the worker touches it.
    GlWorker m_worker;
};

} // namespace oriel
