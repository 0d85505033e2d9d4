#include "ui/dialogs/export_dialog.h"

#include "core/document/export_job.h"
#include "core/export/file_format.h"
#include "core/export/sizing.h"
#include "ui/common/widgets.h"
#include "ui/viewport/view_commands.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <QTabWidget>
#include <QToolButton>

namespace oriel {
namespace {

constexpr QSize previewSize(440, 330);

struct ExportPreset {
    const char* label;
    Assignments options;
    const char* viewPreset = nullptr;
    const char* extension = nullptr;
};

const std::vector<ExportPreset> presets = {
    {QT_TRANSLATE_NOOP("oriel::ExportDialog", "Usual size"), {}},
    {QT_TRANSLATE_NOOP("oriel::ExportDialog", "4K"), {{"size", "3840x2160"}}},
    {QT_TRANSLATE_NOOP("oriel::ExportDialog", "8K 360°"), {{"size", "8192x4096"}}, "360", "jpg"},
    {QT_TRANSLATE_NOOP("oriel::ExportDialog", "Dome master"), {{"size", "4096x4096"}}, "dome"},
    {QT_TRANSLATE_NOOP("oriel::ExportDialog", "A4 plate"), {{"size", "3508x2480"}, {"dpi", "300"}}},
    {QT_TRANSLATE_NOOP("oriel::ExportDialog", "A3 plate"), {{"size", "4961x3508"}, {"dpi", "300"}}},
    {QT_TRANSLATE_NOOP("oriel::ExportDialog", "Sheet of six views"), {{"views", "standard"}}, nullptr, "pdf"},
    {QT_TRANSLATE_NOOP("oriel::ExportDialog", "Turntable video"),
     {{"sequence", "turntable"}, {"size", "1280"}},
     nullptr,
     "mp4"}};

QImage imageOf(const Pixels& pixels) {
    return QImage(pixels.rgba.data(), pixels.size.x, pixels.size.y, QImage::Format_RGBA8888).copy();
}

} // namespace

ExportDialog::ExportDialog(ViewportHub& hub, QWidget* parent)
    : QDialog(parent), m_hub(hub), m_preview(plainLabel({}, true)), m_status(plainLabel({}, true)),
      m_file(new QLineEdit), m_progress(new QProgressBar) {
    setWindowTitle(tr("Export View"));
    m_preview->setFixedSize(previewSize);
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setAccessibleName(tr("Preview"));
    m_preview->setObjectName("preview");
    m_preview->setBackgroundRole(QPalette::Base);
    m_preview->setAutoFillBackground(true);
    m_status->setObjectName("status");
    m_file->setObjectName("file");
    m_file->setAccessibleName(tr("File"));
    m_file->setToolTip(tr("The ending chooses the format: png, jpg, tif, webp, exr, jps, mpo, pdf, mp4 or gif"));

    auto* buttons = new QDialogButtonBox;
    connect(buttons->addButton(tr("Copy &Picture"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
            &ExportDialog::copyPicture);
    connect(buttons->addButton(tr("Copy as &Command"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
            &ExportDialog::copyCommand);
    m_export = buttons->addButton(tr("&Export"), QDialogButtonBox::AcceptRole);
    m_close = buttons->addButton(QString(), QDialogButtonBox::RejectRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::exportFile);
    connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);

    auto* fileRow = new QHBoxLayout;
    fileRow->addWidget(plainLabel(tr("File")));
    fileRow->addWidget(m_file);
    fileRow->addWidget(toolButton("open", tr("Choose a file"), [this] { chooseFile(); }));
    auto* grid = new QGridLayout(this);
    grid->addWidget(m_preview, 0, 0);
    grid->addWidget(makeOptions(), 0, 1);
    grid->addLayout(fileRow, 1, 0, 1, 2);
    grid->addWidget(m_status, 2, 0, 1, 2);
    grid->addWidget(m_progress, 3, 0, 1, 2);
    grid->addWidget(buttons, 4, 0, 1, 2);
    m_export->setDefault(true);
    setExporting(false);

    m_previewing.setSingleShot(true);
    m_previewing.setInterval(250);
    connect(&m_previewing, &QTimer::timeout, this, &ExportDialog::preview);
    connect(&hub.document, &Document::changed, this, &ExportDialog::optionsChanged);
}

ExportDialog::~ExportDialog() {
    ++m_currentTask;
    m_worker.post([this] { m_painter.reset(); });
}

QWidget* ExportDialog::makeOptions() {
    auto* chooser = new QComboBox;
    chooser->setObjectName("preset");
    chooser->setAccessibleName(tr("Preset"));
    for (const ExportPreset& preset : presets)
        chooser->addItem(tr(preset.label));
    connect(chooser, &QComboBox::activated, this, &ExportDialog::applyPreset);
    auto* tabs = new QTabWidget;
    for (const auto& [title, member] : {std::pair(tr("Picture"), &ExportOptions::pictureFields),
                                        {tr("Files"), &ExportOptions::fileFields},
                                        {tr("Many"), &ExportOptions::batchFields}}) {
        const auto read = [this, fieldsOf = member](const FieldForm::Use& use) { use((m_options.*fieldsOf)()); };
        FieldForm* form =
            m_forms.emplace_back(new FieldForm(read, [=, this](const FieldForm::Use& use, const QString&, bool) {
                read(use);
                optionsChanged();
            }));
        form->layout()->setContentsMargins(9, 9, 9, 9);
        tabs->addTab(form, title);
    }
    auto* options = new QWidget;
    options->setMinimumWidth(fontMetrics().averageCharWidth() * 46);
    auto* column = new QVBoxLayout(options);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(chooser);
    column->addWidget(tabs);
    return options;
}

ExportJob ExportDialog::job() const {
    const Document& document = m_hub.document;
    ExportJob result = exportJobFor(document.workspace(), document.activeViewport(), document.scenes());
    result.options = m_options;
    result.output = m_file->text().trimmed().replace(QRegularExpression("^~(?=/)"), QDir::homePath()).toStdString();
    return result;
}

void ExportDialog::applyPreset(int index) {
    const ExportPreset& preset = presets.at(size_t(index));
    m_options = {};
    const Fields fields = m_options.fields();
    for (const auto& [key, value] : preset.options)
        findField(fields, key)->setText(value);
    for (const Preset& view : viewPresets())
        if (preset.viewPreset && view.name == preset.viewPreset)
            ViewCommands(m_hub, m_hub.document.activeViewport()).applyPreset(view);
    optionsChanged();
    const std::filesystem::path file = m_file->text().toStdString();
    if (preset.extension || file.extension() == ".pdf" || file.extension() == ".mp4")
        m_file->setText(
            qt(std::filesystem::path(file).replace_extension(preset.extension ? preset.extension : "png").string()));
    for (FieldForm* form : m_forms)
        form->refresh();
}

void ExportDialog::optionsChanged() {
    if (!isVisible() || m_isExporting)
        return;
    const Document& document = m_hub.document;
    View view = m_hub.viewOf(document.activeViewport());
    const QDir folder(QSettings().value("exportFolder", QDir::currentPath()).toString());
    const QString suggested = folder.filePath(qt(suggestedName(document.scenes(), view)));
    if (std::exchange(m_suggestedFile, suggested) == m_file->text())
        m_file->setText(suggested);
    try {
        const auto stage = document.stageOf(document.activeViewport());
        const glm::ivec2 eye = decideSize(view, *stage, m_options);
        const glm::ivec2 size = eye * packingFactor(view.stereo.mode);
        m_hub.exportAspect = double(eye.x) / eye.y;
        const auto assumption =
            m_options.scale || m_options.scaleBar ? unitsWarning(*stage, document.workspace().staging) : std::nullopt;
        m_status->setText(
            tr("%1 × %2 pixels. %3")
                .arg(size.x)
                .arg(size.y)
                .arg(qt(assumption.value_or("")).replace("--units", tr("Scene > Units in the inspector"))));
        emit m_hub.changed();
    } catch (const Error&) {
        m_status->clear(); // The preview says what is wrong.
    }
    m_previewing.start();
}

void ExportDialog::start(bool isExport, Task task) {
    setExporting(isExport);
    m_worker.post([this, isExport, task = std::move(task), number = ++m_currentTask] {
        const auto onOwnThread = [this](auto function) {
            QMetaObject::invokeMethod(this, std::move(function), Qt::QueuedConnection);
        };
        std::function<void()> then;
        bool succeeded = false;
        try {
            if (!m_painter)
                m_painter = std::make_unique<CanvasPainter>();
            then = task(*m_painter, [&](double share) {
                if (isExport)
                    onOwnThread([this, share] { m_progress->setValue(int(100 * share)); });
                return m_currentTask == number;
            });
            succeeded = true;
        } catch (const Cancelled&) {
            then = [=, this] {
                m_status->setText(isExport ? tr("Cancelled; unfinished files were not kept.") : m_status->text());
            };
        } catch (const std::exception& error) {
            then = [this, isExport, message = qt(error.what())] {
                isExport ? showProblem(isVisible() ? this : parentWidget(), tr("Nothing was exported."), message)
                         : m_preview->setText(message);
            };
        }
        onOwnThread([=, this] {
            if (isExport)
                setExporting(false);
            then();
            if (isExport)
                emit exported(succeeded);
        });
    });
}

void ExportDialog::setExporting(bool isExporting) {
    m_isExporting = isExporting;
    m_progress->setValue(0);
    m_progress->setVisible(isExporting);
    m_export->setEnabled(!isExporting);
    m_close->setText(isExporting ? tr("Cancel") : tr("Close"));
}

void ExportDialog::preview() {
    if (m_isExporting || !isVisible())
        return;
    const QSize room = previewSize * devicePixelRatioF();
    start(false, [this, room, wanted = job()](CanvasPainter& painter, const Progress& progress) {
        QImage image = imageOf(renderPixels(wanted, painter, glm::ivec2(room.width(), room.height()), progress));
        return [this, image]() mutable {
            image.setDevicePixelRatio(devicePixelRatioF());
            m_preview->setPixmap(QPixmap::fromImage(image));
        };
    });
}

void ExportDialog::chooseFile() {
    QStringList patterns;
    for (const FileFormat& format : fileFormats())
        for (const std::string_view extension : format.extensions)
            patterns.append("*" + qt(extension));
    const QString file = QFileDialog::getSaveFileName(this, tr("Export To"), m_file->text(),
                                                      tr("Pictures, sheets and videos (%1)").arg(patterns.join(' ')),
                                                      nullptr, QFileDialog::DontConfirmOverwrite);
    if (!file.isEmpty())
        m_file->setText(file);
}

bool ExportDialog::mayReplaceFiles(const ExportJob& wanted) {
    QStringList existing;
    try {
        for (const std::filesystem::path& planned : plannedFiles(wanted))
            if (const QFileInfo file(qt(planned.string())); file.isFile())
                existing.append(file.fileName());
    } catch (const Error& error) {
        showProblem(this, tr("Nothing was exported."), qt(error.what()));
        return false;
    }
    QMessageBox question(QMessageBox::Question, windowTitle(),
                         (existing.size() > 1 ? tr("Replace %n files, starting with %1?", nullptr, int(existing.size()))
                                              : tr("Replace %1?"))
                             .arg(existing.value(0)),
                         QMessageBox::Yes | QMessageBox::No, this);
    question.setTextFormat(Qt::PlainText);
    return existing.isEmpty() || question.exec() == QMessageBox::Yes;
}

void ExportDialog::exportFile() {
    const ExportJob wanted = job();
    if (m_isExporting || !mayReplaceFiles(wanted))
        return;
    const QFileInfo file(qt(wanted.output));
    QSettings().setValue("exportFolder", file.absolutePath());
    start(true, [this, wanted](CanvasPainter& painter, const Progress& progress) {
        return [this, result = runExport(wanted, painter, progress)] {
            QStringList lines = {result.files.size() == 1 ? tr("Wrote %1").arg(qt(result.files[0].string()))
                                                          : tr("Wrote %n files", nullptr, int(result.files.size()))};
            std::ranges::transform(result.warnings, std::back_inserter(lines), qt);
            m_status->setText(lines.join('\n'));
            emit m_hub.said(lines.front());
            if (result.warnings.empty())
                hide();
        };
    });
}

void ExportDialog::copyPicture() {
    if (m_isExporting)
        return;
    start(true, [this, wanted = job()](CanvasPainter& painter, const Progress& progress) {
        return [this, image = imageOf(renderPixels(wanted, painter, std::nullopt, progress))] {
            QApplication::clipboard()->setImage(image);
            emit m_hub.said(tr("Copied a picture of %1 × %2 pixels").arg(image.width()).arg(image.height()));
        };
    });
}

void ExportDialog::copyCommand() {
    const Document& document = m_hub.document;
    const int viewport = document.activeViewport();
    ExportOptions options = isVisible() ? m_options : ExportOptions();
    if (const auto shown = m_hub.shown.find(viewport); !isVisible() && shown != m_hub.shown.end()) {
        options.size = PictureSize{shown->second.frame.eyeSize.x, shown->second.frame.eyeSize.y};
        options.grid = shown->second.frame.grid;
    }
    const std::string output = isVisible() ? job().output : suggestedName(document.scenes(), m_hub.viewOf(viewport));
    try {
        QApplication::clipboard()->setText(qt(renderCommand(document, options, output)));
        emit m_hub.said(tr("Copied the command"));
    } catch (const Error& error) {
        showProblem(this, tr("No command was copied."), qt(error.what()));
    }
}

void ExportDialog::reject() {
    ++m_currentTask;
    if (!m_isExporting)
        QDialog::reject();
}

void ExportDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    m_preview->clear();
    // The options of a batch belong with its kind of file.
    if (m_options.sequence == Sequence::None && m_options.views.empty())
        m_file->setText(m_suggestedFile);
    optionsChanged();
    m_file->setFocus();
    m_file->selectAll();
}

void ExportDialog::hideEvent(QHideEvent*) {
    m_hub.exportAspect.reset();
    emit m_hub.changed();
    m_worker.post([this] { m_painter.reset(); }); // It holds a second copy of the models.
}

} // namespace oriel
