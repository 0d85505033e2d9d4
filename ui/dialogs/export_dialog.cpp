#include "ui/dialogs/export_dialog.h"

#include "core/document/document_exports.h"
#include "core/export/job/chosen_views.h"
#include "core/export/job/sizing.h"
#include "core/export/sheet/sheet.h"
#include "core/export/writers/file_format.h"
#include "ui/common/settings.h"
#include "ui/common/widgets.h"
#include "ui/dialogs/export_summary.h"
#include "ui/dialogs/info_dialogs.h"
#include "ui/dialogs/sheet_preview.h"
#include "ui/viewport/view_commands.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

#include <algorithm>

namespace oriel {
namespace {

constexpr QSize previewSize(440, 330);

bool isStretchedPanorama(const ExportPlan& plan) {
    const Picture::Part& part = plan.files[0].pictures[0].parts[0];
    const auto natural = part.shot.view.naturalAspect();
    return plan.options.size && plan.options.size->height && natural && part.shot.view.warpFile.empty() &&
           part.shot.view.projection->traits().surrounds &&
           std::abs(double(part.eyeSize.x) / part.eyeSize.y / *natural - 1) > 0.01;
}

/// With a value for those that were automatic.
ExportOptions decidedOptions(const ExportPlan& plan) {
    ExportOptions options = plan.options;
    const Picture& first = plan.files[0].pictures[0];
    const glm::ivec2 size = plan.sheet || first.parts.size() > 1 || first.warp ? plan.size() : first.parts[0].eyeSize;
    options.size = PictureSize{size.x, size.y};
    options.showsLabels = options.showsLabels.value_or(false);
    if (options.scale)
        options.dpi = options.dotsPerInch();
    if (!options.frames)
        options.frameCount = int(plan.frameCount());
    return options;
}

} // namespace

ExportDialog::ExportDialog(ViewportHub& hub, QWidget* parent)
    : QDialog(parent), m_hub(hub), m_choices(hub.document), m_settings(new ExportSettings(hub, m_choices)),
      m_preview(new SheetPreview(m_choices)), m_status(plainLabel({}, true)),
      m_notices(new ExportNotices(hub, m_choices)), m_file(new QLineEdit), m_format(new QComboBox),
      m_progress(new QProgressBar) {
    setWindowTitle(tr("Export View"));
    m_preview->setFixedSize(previewSize);
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setAccessibleName(tr("Preview"));
    m_preview->setObjectName("preview");
    m_preview->setBackgroundRole(QPalette::Base);
    m_preview->setAutoFillBackground(true);
    m_status->setObjectName("status");
    // Both keep their room, so that the buttons stay where they are.
    m_status->setMinimumHeight(fontMetrics().lineSpacing());
    m_status->setAlignment(Qt::AlignTop);
    QSizePolicy policy = m_progress->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    m_progress->setSizePolicy(policy);

    auto* buttons = new QDialogButtonBox;
    connect(buttons->addButton(tr("Copy &Picture"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
            &ExportDialog::copyPicture);
    connect(buttons->addButton(tr("Copy as &Command"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
            &ExportDialog::copyCommand);
    QPushButton* keep = buttons->addButton(tr("&Save in Scene"), QDialogButtonBox::ActionRole);
    keep->setObjectName("saveInScene");
    keep->setToolTip(tr("Keep these views, options and file name for Export All"));
    connect(keep, &QPushButton::clicked, this, &ExportDialog::saveInScene);
    m_export = buttons->addButton(tr("&Export"), QDialogButtonBox::AcceptRole);
    m_close = buttons->addButton(QString(), QDialogButtonBox::RejectRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::exportFile);
    connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);

    auto* grid = new QGridLayout(this);
    grid->addWidget(m_settings->productRow(), 0, 0, 1, 2);
    grid->addWidget(m_preview, 1, 0);
    grid->addWidget(m_settings, 1, 1);
    grid->addLayout(makeFileRow(), 2, 0, 1, 2);
    grid->addWidget(m_status, 3, 0, 1, 2);
    grid->addWidget(m_notices, 4, 0, 1, 2);
    grid->addWidget(m_progress, 5, 0, 1, 2);
    grid->addWidget(buttons, 6, 0, 1, 2);
    grid->setSizeConstraint(QLayout::SetFixedSize);
    m_export->setDefault(true);
    setExporting(false);

    m_previewing.setSingleShot(true);
    m_previewing.setInterval(250);
    connect(&m_previewing, &QTimer::timeout, this, &ExportDialog::preview);
    hub.document.observe(~Changes(Change::Selection), this, [this] { previewSoon(); });
    connect(&hub.flightPlayer, &FlightPlayer::moved, this, &ExportDialog::previewSoon);
    connect(m_settings, &ExportSettings::swapped, this, [this] { m_savedName.clear(); });
    hub.document.observe(Change::Models, this, [this] { m_savedName.clear(); });
    connect(m_notices, &ExportNotices::mended, m_settings, &ExportSettings::refresh);
    connect(m_preview, &SheetPreview::edited, m_settings, &ExportSettings::refresh);
    connect(m_preview, &SheetPreview::pageTurned, this, &ExportDialog::preview);
    connect(m_settings, &ExportSettings::changed, this, [this] {
        if (!m_isExporting) // A traced preview of earlier choices would keep the next one waiting.
            m_worker.cancel();
        previewSoon();
    });
}

void ExportDialog::showFor(const Texts& views) {
    show();
    m_choices.chooseViews({views});
    m_settings->refresh();
}

void ExportDialog::showFor(Product product) {
    show();
    m_settings->choose(product);
}

void ExportDialog::showFor(const ExportPreset& preset) {
    show();
    m_settings->choose(preset);
}

void ExportDialog::showForFlight(const std::string& flight) {
    show();
    m_choices.chooseFlight(flight);
    m_settings->refresh();
}

void ExportDialog::showFor(const SavedExport& saved) {
    if (saved.showsViewport()) {
        if (!m_settings->mayChangeViewport())
            return;
        ViewCommands(m_hub, m_hub.document.activeViewport()).recall(saved);
    }
    show();
    m_choices.takeFrom(saved);
    m_settings->refresh();
    m_savedName = saved.name();
    m_file->setText(qt((m_suggestedFile.parent_path() / m_savedName).string()));
}

QLayout* ExportDialog::makeFileRow() {
    m_file->setObjectName("file");
    m_file->setAccessibleName(tr("File"));
    m_format->setObjectName("format");
    m_format->setAccessibleName(tr("Format"));
    for (const FileFormat& format : fileFormats())
        m_format->addItem(qt(format.name), qt(format.extensions[0].substr(1)));
    connect(m_format, &QComboBox::activated, this, [this] { setEnding(m_format->currentData().toString()); });
    connect(m_file, &QLineEdit::textChanged, this, [this](const QString& file) {
        const std::string ending = lowerCase(endingOf(file.toStdString()));
        for (const FileFormat& format : fileFormats())
            if (std::ranges::count(format.extensions, ending) > 0)
                m_format->setCurrentText(qt(format.name));
        m_choices.noteTypedEnding(ending);
        m_settings->refreshForms();
        m_previewing.start();
    });
    auto* row = new QHBoxLayout;
    row->addWidget(plainLabel(tr("File")));
    row->addWidget(m_file);
    row->addWidget(toolButton("open", tr("Choose a file"), [this] { chooseFile(); }));
    row->addWidget(m_format);
    return row;
}

ExportJob ExportDialog::job() const {
    // A picture of a viewport that shows a moment of a flight is of that moment.
    const auto asShown = [this](ExportJob job) {
        const int viewport = m_hub.document.activeViewport();
        if (m_hub.flightPlayer.shotIn(viewport) && job.options.sequence != Sequence::FlyThrough) {
            const Shot flown = m_hub.pinnedShotOf(viewport);
            std::tie(job.shot.view, job.shot.look, job.shot.staging) = std::tie(flown.view, flown.look, flown.staging);
        }
        return job;
    };
    if (!isVisible())
        return asShown(exportJobFor(m_hub.document));
    std::string output =
        m_file->text().trimmed().replace(QRegularExpression("^~(?=/)"), QDir::homePath()).toStdString();
    // A text field cannot hold a folder's name that is not UTF-8.
    const std::string folder = m_suggestedFile.parent_path().string() + "/";
    if (const std::string shown = qt(folder).toStdString(); output.starts_with(shown))
        output.replace(0, shown.size(), folder);
    if (const std::filesystem::path file = output; file.has_filename() && !file.has_extension())
        output += "." + m_format->currentData().toString().toStdString();
    return asShown(m_choices.job(output));
}

void ExportDialog::setEnding(const QString& ending) {
    const std::string file = m_file->text().toStdString();
    m_file->setText(qt(file.substr(0, file.size() - endingOf(file).size())) + (ending.startsWith('.') ? "" : ".") +
                    ending);
}

void ExportDialog::suggestFile() {
    std::filesystem::path folder = Settings::stored().exportFolder;
    if (std::error_code gone; !std::filesystem::exists(folder, gone)) {
        const auto folders = m_hub.document.workspace().modelFolders();
        folder = std::filesystem::current_path(gone) / (folders.empty() ? "" : folders.front());
    }
    const std::filesystem::path suggested = m_choices.suggestedFile(folder);
    const QString ending = qt(m_choices.ending());
    const bool endingChanged = std::exchange(m_suggestedEnding, ending) != ending;
    if (qt(std::exchange(m_suggestedFile, suggested).string()) == m_file->text())
        m_file->setText(qt(suggested.string()));
    else if (endingChanged)
        setEnding(qt(endingOf(suggested)));
}

void ExportDialog::showFrameGuide() {
    const ExportOptions& options = m_choices.options();
    const int viewport = m_hub.document.activeViewport();
    m_hub.exportAspect.reset();
    try {
        // A plate holds the whole model, whatever the viewport shows.
        if (View view = m_hub.viewOf(viewport); !options.scale && !options.paper) {
            const glm::ivec2 eye = decideSize(view, *m_hub.document.stageOf(viewport), options);
            if (view.warpFile.empty())
                m_hub.exportAspect = view.eyeAspect(eye);
        }
    } catch (const Error&) {
        m_status->clear(); // The preview says what is wrong.
    }
    emit m_hub.changed();
}

void ExportDialog::previewSoon() {
    if (!isVisible() || m_isExporting)
        return;
    suggestFile();
    showFrameGuide();
    if (!m_previewing.isActive())
        m_previewing.start();
}

void ExportDialog::showProgress(double share) {
    const double spent = double(m_sinceStart.elapsed()) / 1000;
    const double left = spent * (1 - share) / std::max(share, 1e-6);
    m_progress->setValue(int(100 * share));
    if (spent > 3 && share > 0.01)
        m_progress->setFormat(left < 90 ? tr("%p%, about %1 s left").arg(qRound(left))
                                        : tr("%p%, about %1 min left").arg(qRound(left / 60)));
}

void ExportDialog::start(bool isExport, const RenderWorker::Task& task) {
    setExporting(isExport);
    m_isBusy = true;
    const auto finish = [this, isExport](const std::function<void()>& then, bool succeeded) {
        m_isBusy = false;
        if (isExport)
            setExporting(false);
        then();
        if (isExport)
            emit exported(succeeded);
    };
    const auto explain = [this, isExport](const std::optional<QString>& failure) {
        if (failure) {
            m_status->clear();
            isExport ? showProblem(isVisible() ? this : parentWidget(), tr("The export was not finished."), *failure)
                     : m_preview->displayText(*failure);
        } else if (isExport) {
            m_status->setText(tr("Cancelled. Finished files stay; the unfinished one was not kept."));
        }
    };
    m_worker.cancel();
    m_worker.add(
        [=](TileRenderer& renderer, const Progress& progress) {
            return [finish, then = task(renderer, progress)] { finish(then, true); };
        },
        [=](const std::optional<QString>& failure) { finish([&] { explain(failure); }, false); },
        [this, isExport](double share) {
            if (isExport)
                showProgress(share);
        });
}

void ExportDialog::setExporting(bool isExporting) {
    m_isExporting = isExporting;
    m_sinceStart.start();
    m_progress->setValue(0);
    m_progress->resetFormat();
    m_progress->setVisible(isExporting);
    m_export->setEnabled(!isExporting);
    m_close->setText(isExporting ? tr("Cancel") : tr("Close"));
}

void ExportDialog::preview() {
    if (m_isExporting || !isVisible())
        return;
    if (m_isBusy) // A playing animation would otherwise never let one finish.
        return m_previewing.start();
    const QSize room = previewSize * devicePixelRatioF();
    start(false,
          [this, room, wanted = job(), wantedPage = m_preview->wantedPage()](
              TileRenderer& renderer, const Progress& progress) -> std::function<void()> {
              ExportPlan plan;
              try {
                  plan = planExport(wanted);
              } catch (const Error& error) {
                  return [this, message = std::string(error.what())] {
                      m_status->clear();
                      m_preview->displayText(tr("This cannot be made yet."));
                      m_notices->display({message});
                  };
              }
              if (isStretchedPanorama(plan))
                  plan.warnings.push_back(ExportNotices::stretchWarning());
              // The figures need not wait for the picture.
              const QString summary = summaryOf(plan);
              QMetaObject::invokeMethod(
                  this,
                  [this, summary, warnings = plan.warnings, options = decidedOptions(plan)] {
                      if (m_isExporting)
                          return;
                      m_status->setText(summary + "  " + tr("Drawing the preview…"));
                      m_notices->display(warnings);
                      m_settings->showInForce(options);
                  },
                  Qt::QueuedConnection);
              const glm::ivec2 most(room.width(), room.height());
              const size_t page = plan.sheet ? std::min(wantedPage, plan.sheet->pages.size() - 1) : 0;
              QImage image = imageOf(plan.sheet ? renderSheetPage(plan, page, renderer, most, progress)
                                                : renderPixels(plan, renderer, most, progress));
              const bool viewsMove =
                  plan.format->kind != FileKind::Dxf && wanted.output.find("{view}") == std::string::npos;
              return [=, this, sheet = plan.sheet]() mutable {
                  m_status->setText(summary);
                  image.setDevicePixelRatio(devicePixelRatioF());
                  if (isVisible())
                      m_preview->display(image, sheet, page, viewsMove);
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

void ExportDialog::saveInScene() {
    ExportJob wanted = job();
    // The folder is chosen anew at each run.
    for (std::string* file : {&wanted.options.depthFile, &wanted.options.cameraFile, &wanted.options.map.heightsFile})
        if (const std::filesystem::path path = *file; path.is_absolute())
            *file = path.filename().string();
    if (std::optional<std::string>& table = wanted.options.sheet.tableFile; table)
        table = std::filesystem::path(*table).filename().string();
    const std::filesystem::path file = std::filesystem::path(wanted.output).filename();
    const std::string name = (file == m_savedName.filename() ? m_savedName : file).string();
    const bool isTaken = std::ranges::count(m_hub.document.workspace().savedExports, name, &SavedExport::name) > 0;
    try {
        planExport(job());
        if (isTaken && name != m_savedName && !confirm(this, tr("Replace the saved export %1?").arg(qt(name))))
            return;
        m_hub.document.edit(tr("Save export"), Weight::Editing,
                            [&](Workspace& workspace) { workspace.saveExport(savedExportOf(wanted, name)); });
    } catch (const Error& error) {
        return showProblem(this, tr("The export was not saved."), inWindowTerms(error.what()));
    }
    if (!m_isExporting)
        hide();
}

void ExportDialog::exportFile() {
    if (m_isExporting)
        return;
    const ExportJob wanted = job();
    ExportPlan plan;
    try {
        plan = planExport(wanted);
    } catch (const Error& error) {
        return showProblem(this, tr("Nothing was exported."), inWindowTerms(error.what()));
    }
    if (!confirmMissingModels(m_hub.document, this) || !confirmReplacing(this, plan.existingFiles()))
        return;
    if (!wanted.output.empty())
        Settings::change([&](Settings& settings) {
            settings.exportFolder = std::filesystem::absolute(wanted.output).parent_path();
        });
    m_suggestedEnding = qt(endingOf(wanted.output)).mid(1);
    m_choices.keepEnding(m_suggestedEnding.toStdString());
    m_status->setText(summaryOf(plan));
    start(true, [this, plan](TileRenderer& renderer, const Progress& progress) {
        return [this, result = runExport(plan, renderer, progress)] {
            if (result.files.empty())
                return m_status->setText(tr("All frames were finished already."));
            const QString first = qt(result.files.front().string());
            QStringList lines = {result.files.size() == 1
                                     ? tr("Wrote %1").arg(first)
                                     : tr("Wrote %1 files, from %2").arg(result.files.size()).arg(first)};
            for (const std::string& warning : result.warnings)
                if (!m_notices->isShowing(warning))
                    lines.append(inWindowTerms(warning));
            m_status->setText(lines.join('\n'));
            emit m_hub.said(lines.front());
            if (lines.size() == 1)
                hide();
        };
    });
}

void ExportDialog::copyPicture() {
    if (m_isExporting)
        return;
    start(true, [this, wanted = job()](TileRenderer& renderer, const Progress& progress) {
        return [this, image = imageOf(renderPixels(planExport(wanted), renderer, std::nullopt, progress))] {
            QApplication::clipboard()->setImage(image);
            emit m_hub.said(tr("Copied a picture of %1 × %2 pixels").arg(image.width()).arg(image.height()));
        };
    });
}

void ExportDialog::copyCommand() {
    const Document& document = m_hub.document;
    ExportJob wanted = job();
    if (const auto shown = m_hub.shown.find(document.activeViewport()); !isVisible() && shown != m_hub.shown.end()) {
        wanted.options.size = PictureSize{shown->second.frame.eyeSize.x, shown->second.frame.eyeSize.y};
        wanted.options.grid = shown->second.frame.grid;
    }
    if (!isVisible())
        wanted.output = suggestedName(wanted);
    try {
        QApplication::clipboard()->setText(qt(renderCommand(document, wanted)));
        emit m_hub.said(tr("Copied the command"));
    } catch (const Error& error) {
        showProblem(this, tr("No command was copied."), inWindowTerms(error.what()));
    }
}

void ExportDialog::reject() {
    m_worker.cancel();
    if (!m_isExporting)
        QDialog::reject();
}

void ExportDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    m_notices->display({});
    m_settings->refresh();
    m_status->clear();
    m_file->setText(qt(m_suggestedFile.string()));
    previewSoon();
    m_file->setFocus();
    m_file->selectAll();
}

bool ExportDialog::focusNextPrevChild(bool isForward) {
    return focusAlongLayouts(*this, isForward);
}

void ExportDialog::hideEvent(QHideEvent*) {
    m_hub.exportAspect.reset();
    emit m_hub.changed();
    m_savedName.clear();
    m_preview->displayText({});
    m_choices.leaveSavedExport();
    m_worker.rest();
}

} // namespace oriel
