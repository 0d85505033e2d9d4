#pragma once

#include "core/export/export.h"
#include "core/workspace/workspace.h"
#include "ui/common/render_worker.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;

namespace oriel {

/// Makes plates and a table of sizes of a folder of finds, none of which need be open. They are read one at a time, on
/// a thread of their own.
class FindsDialog : public QDialog {
    Q_OBJECT

public:
    /// Starts from the folder and the unit of the find that is open, if any. Deletes itself when it is closed.
    FindsDialog(const Workspace& workspace, QWidget* parent);

    /// Cancels the work, or else closes.
    void reject() override;

signals:
    void exported(bool succeeded);

private:
    struct Choices {
        ExportOptions options;
        Shot shot;

        Choices();
        Fields fields();
        /// The shot's options that have left their defaults.
        Overrides overrides() const;
    };

    QWidget* makeForm();
    void chooseFolder();
    void chooseFile();
    void measure();
    /// `leftOut` has the reason for each find that is missing from the plan.
    void draw(const ExportPlan& plan, const Texts& leftOut);
    void run(const QString& activity, const RenderWorker::Task& task);
    void finish(const QString& message, bool succeeded);

    Choices m_choices;
    QLineEdit* m_folder;
    QLineEdit* m_file;
    QCheckBox* m_orients;
    QLabel* m_status;
    QProgressBar* m_progress;
    QPushButton* m_export = nullptr;
    QPushButton* m_close = nullptr;
    RenderWorker m_worker;
};

} // namespace oriel
