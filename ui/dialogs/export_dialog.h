#pragma once

#include "core/export/export.h"
#include "ui/common/gl_worker.h"
#include "ui/inspector/field_form.h"
#include "ui/viewport/viewport_hub.h"

#include <QDialog>
#include <QTimer>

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
    using Task = std::function<std::function<void()>(CanvasPainter&, const Progress&)>;

    QWidget* makeOptions();
    ExportJob job() const;
    void applyPreset(int index);
    void optionsChanged();
    void preview();
    void chooseFile();
    bool mayReplaceFiles(const ExportJob& wanted);
    void exportFile();
    /// Runs `task` on the worker, ending any that runs; and then, here, what it returns.
    void start(bool isExport, Task task);
    void setExporting(bool isExporting);

    ViewportHub& m_hub;
    ExportOptions m_options;
    std::vector<FieldForm*> m_forms;
    QLabel* m_preview;
    QLabel* m_status;
    QLineEdit* m_file;
    QProgressBar* m_progress;
    QPushButton* m_export;
    QPushButton* m_close;
    QTimer m_previewing;
    QString m_suggestedFile;
    bool m_isExporting = false;

    std::atomic<int> m_currentTask = 0;
    std::unique_ptr<CanvasPainter> m_painter; ///< Only the worker touches it.
    GlWorker m_worker;
};

} // namespace oriel
