#include "ui/dialogs/finds_dialog.h"

#include "core/document/document_exports.h"
#include "core/export/sheet/sheet.h"
#include "core/scene/stage/orienting.h"
#include "core/workspace/find_folders.h"
#include "ui/common/widgets.h"
#include "ui/inspector/field_form.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

#include <algorithm>

namespace oriel {
namespace {

QLayout* pathRow(QLineEdit* line, const QString& name, const QString& chooseText, const std::function<void()>& choose) {
    line->setAccessibleName(name);
    auto* row = new QHBoxLayout;
    row->addWidget(line);
    row->addWidget(toolButton("open", chooseText, choose));
    return row;
}

/// The first few.
QString listOf(const Texts& messages) {
    constexpr size_t most = 6;
    QStringList lines;
    for (const std::string& message : std::span(messages).first(std::min(messages.size(), most)))
        lines.append("\n• " + inWindowTerms(message));
    return lines.join("") + (messages.size() > most ? "\n…" : "");
}

} // namespace

FindsDialog::Choices::Choices() {
    options.sheet.showsFinds = true;
}

Fields FindsDialog::Choices::fields() {
    const Fields all = options.fields() + shot.fields();
    SheetOptions& sheet = options.sheet;
    Fields chosen;
    for (const void* member : std::initializer_list<const void*>{
             &shot.staging.unit, &shot.staging.upAxis, &options.views, &sheet.arrangement, &shot.view.shading,
             &shot.view.vessel.isDrawn, &options.paper, &options.scale, &options.dpi, &sheet.title, &sheet.credit})
        chosen.push_back(*std::ranges::find(all, member, &Field::member));
    chosen[2].choices = {"front", "top", "front,back", "front,right", "front,right,top", "standard"};
    return chosen;
}

Overrides FindsDialog::Choices::overrides() const {
    return Overrides(assignmentsFor(shot));
}

FindsDialog::FindsDialog(const Workspace& workspace, QWidget* parent)
    : QDialog(parent), m_folder(new QLineEdit), m_file(new QLineEdit),
      m_orients(new QCheckBox(tr("Stand each find on its principal &axes"))), m_status(plainLabel({}, true)),
      m_progress(new QProgressBar) {
    setWindowTitle(tr("Export Folder of Finds"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_folder->setMinimumWidth(fontMetrics().averageCharWidth() * 60);
    m_folder->setObjectName("folder");
    m_file->setObjectName("file");
    m_status->setObjectName("status");
    m_status->setText(tr("Each model or scene in the folder is one find. A table of sizes goes into the PDF file, and "
                         "beside it as CSV."));
    m_progress->hide();
    connect(m_folder, &QLineEdit::textChanged, this, [this](const QString& folder) {
        if (!m_file->isModified())
            m_file->setText(folder.isEmpty() ? QString() : QDir::cleanPath(folder) + ".pdf");
    });

    m_choices.shot.staging.unit = workspace.staging.unit;
    if (const auto folders = workspace.modelFolders(); !folders.empty())
        m_folder->setText(qt(folders.front().string()));

    auto* buttons = new QDialogButtonBox;
    m_export = buttons->addButton(tr("&Export"), QDialogButtonBox::AcceptRole);
    m_close = buttons->addButton(tr("Close"), QDialogButtonBox::RejectRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &FindsDialog::measure);
    connect(buttons, &QDialogButtonBox::rejected, this, &FindsDialog::reject);

    auto* form = new QFormLayout(this);
    form->addRow(tr("Folder"), pathRow(m_folder, tr("Folder"), tr("Choose a folder"), [this] { chooseFolder(); }));
    form->addRow(tr("File"), pathRow(m_file, tr("File"), tr("Choose a file"), [this] { chooseFile(); }));
    for (QWidget* part : std::initializer_list<QWidget*>{makeForm(), m_orients, m_status, m_progress, buttons})
        form->addRow(part);
    form->setSizeConstraint(QLayout::SetMinimumSize);
}

QWidget* FindsDialog::makeForm() {
    const auto read = [this](const FieldForm::Use& use) { use(m_choices.fields()); };
    return new FieldForm({read, [read](const FieldForm::Use& use, const QString&, bool) { read(use); },
                          [](const FieldForm::Use& use) { use(Choices().fields()); }});
}

void FindsDialog::chooseFolder() {
    if (const QString folder = QFileDialog::getExistingDirectory(this, tr("Folder of Finds"), m_folder->text());
        !folder.isEmpty())
        m_folder->setText(folder);
}

void FindsDialog::chooseFile() {
    const QString file = QFileDialog::getSaveFileName(this, tr("Export To"), m_file->text(),
                                                      tr("Plates (*.pdf *.svg *.png *.tif *.jpg)"), nullptr,
                                                      QFileDialog::DontConfirmOverwrite);
    if (file.isEmpty())
        return;
    m_file->setText(file);
    m_file->setModified(true);
}

void FindsDialog::run(const QString& activity, const RenderWorker::Task& task) {
    m_status->setText(activity);
    m_export->setEnabled(false);
    m_close->setText(tr("Cancel"));
    m_progress->setValue(0);
    m_progress->show();
    m_worker.add(
        task,
        [this](const std::optional<QString>& failure) {
            finish(failure ? tr("Nothing was exported: %1").arg(*failure) : tr("Cancelled."), false);
        },
        [this](double share) { m_progress->setValue(int(100 * share)); });
}

void FindsDialog::finish(const QString& message, bool succeeded) {
    m_status->setText(message);
    m_export->setEnabled(true);
    m_close->setText(tr("Close"));
    m_progress->hide();
    m_worker.rest();
    emit exported(succeeded);
}

void FindsDialog::measure() {
    const ModelSource folder{m_folder->text().toStdString()};
    const ExportJob common{.options = m_choices.options, .output = m_file->text().trimmed().toStdString()};
    if (!isFolderOfModels(folder) || common.output.empty())
        return m_status->setText(tr("Choose a folder of finds, and a file to write."));
    const auto jobFor = [common, overrides = m_choices.overrides(), orients = m_orients->isChecked()](Opened& opened) {
        for (const auto& [source, model] : opened.library)
            if (!model.problem.empty())
                throw FileError(opened.sceneFile, model.problem);
        ExportJob job = exportJobFor(opened.workspace, opened.activeViewport,
                                     scenesOf(opened.workspace, opened.library), opened.sceneFile);
        Staging& staging = job.shot.staging;
        overrides.assignTo(staging.conventionFields());
        if (orients)
            staging.transforms = Orienter(Stage(job.scenes, staging), {}).onPrincipalAxes().transforms;
        job.overrides = overrides;
        job.options = common.options;
        job.output = common.output;
        return job;
    };
    run(tr("Measuring the finds…"), [=, this](TileRenderer&, const Progress& progress) {
        Texts leftOut;
        const ExportPlan plan = planFindFiles(
            {folder}, common, jobFor, [&](const std::string& cause) { leftOut.push_back(cause); }, progress);
        return [=, this] { draw(plan, leftOut); };
    });
}

void FindsDialog::draw(const ExportPlan& plan, const Texts& leftOut) {
    const auto isGiant = [](const FindSize& find) {
        return find.isUnitAssumed && glm::length(find.millimetres) > 5000;
    };
    const auto giant = std::ranges::find_if(plan.sheet->finds, isGiant);
    if (giant != plan.sheet->finds.end() &&
        !confirm(this, tr("%1 states no unit, and would be %2 m across. Export it so? If not, choose its Units.")
                           .arg(qt(giant->name), QString::number(qRound(glm::length(giant->millimetres) / 1000)))))
        return finish(tr("Choose the finds' units, and export again."), false);
    if (!confirmReplacing(this, plan.existingFiles()))
        return finish(tr("Cancelled."), false);
    run(tr("Drawing the plates…"), [=, this](TileRenderer& renderer, const Progress& progress) {
        return [=, this, result = runExport(plan, renderer, progress)] {
            finish(
                tr("Wrote %1 and %2.").arg(qt(result.files.front().string()), qt(plan.tableFile.filename().string())) +
                    listOf(result.warnings) +
                    (leftOut.empty() ? QString() : "\n" + tr("These were left out:") + listOf(leftOut)),
                leftOut.empty());
        };
    });
}

void FindsDialog::reject() {
    m_worker.cancel();
    if (m_export->isEnabled())
        QDialog::reject();
}

} // namespace oriel
