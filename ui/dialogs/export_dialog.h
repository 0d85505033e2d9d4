#pragma once

#include "core/export/export.h"
#include "ui/common/render_worker.h"
#include "ui/dialogs/export_notices.h"
#include "ui/dialogs/export_settings.h"
#include "ui/viewport/viewport_hub.h"

#include <QDialog>
#include <QElapsedTimer>
#include <QTimer>

class QLineEdit;
class QProgressBar;
class QPushButton;

namespace oriel {

class SheetPreview;

/// Exports the active viewport on a thread of its own, while the window stays usable.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(ViewportHub& hub, QWidget* parent);

    /// Opens with these saved views chosen.
    void showFor(const Texts& views);
    /// Opens with a saved export's view, options and name.
    void showFor(const SavedExport& saved);

    /// Opens for a film of one of the scene's flights.
    void showFor(Product product);
    /// One of exportPresets.
    void showFor(const ExportPreset& preset);
    void showForFlight(const std::string& flight);
    /// Works whether or not the dialog is open.
    void copyPicture();
    void copyCommand();
    bool isExporting() const { return m_isExporting; }
    /// Cancels an export, or else closes.
    void reject() override;
    /// What Export would make now; while the dialog is closed, a picture of the active viewport.
    ExportJob job() const;

signals:
    void exported(bool succeeded);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    bool focusNextPrevChild(bool isForward) override;

private:
    QLayout* makeFileRow();
    void setEnding(const QString& ending);
    void suggestFile();
    /// Gives the viewport the shape of the picture.
    void showFrameGuide();
    void previewSoon();
    void preview();
    void showProgress(double share);
    void chooseFile();
    void saveInScene();
    void exportFile();
    /// Runs `task` on the worker, ending any that runs; and then, here, what it returns.
    void start(bool isExport, const RenderWorker::Task& task);
    void setExporting(bool isExporting);

    ViewportHub& m_hub;
    ExportChoices m_choices;
    ExportSettings* m_settings;
    SheetPreview* m_preview;
    QLabel* m_status;
    ExportNotices* m_notices;
    QLineEdit* m_file;
    QComboBox* m_format;
    QProgressBar* m_progress;
    QPushButton* m_export;
    QPushButton* m_close;
    QTimer m_previewing;
    QElapsedTimer m_sinceStart;
    std::filesystem::path m_suggestedFile;
    QString m_suggestedEnding;
    std::filesystem::path m_savedName; ///< Of the saved export that is being changed.
    bool m_isExporting = false;
    bool m_isBusy = false; ///< With an export or a preview.

    RenderWorker m_worker;
};

} // namespace oriel
