#include "ui/window/document_files.h"

#include "core/import/import.h"
#include "core/import/zip_paths.h"
#include "ui/common/settings.h"
#include "ui/common/widgets.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

#include <QInputDialog>
#include <algorithm>

namespace oriel {
namespace {

namespace fs = std::filesystem;

void remember(const fs::path& file) {
    static constexpr size_t mostRecent = 10;
    if (file.empty())
        return;
    Settings::change([newest = fs::absolute(file).string()](Settings& settings) {
        Texts& files = settings.recentFiles;
        std::erase(files, newest);
        files.insert(files.begin(), newest);
        files.resize(std::min(files.size(), mostRecent));
    });
}

QString lastFolder() {
    const Texts files = Settings::stored().recentFiles;
    return QFileInfo(files.empty() ? "./" : qt(fileHolding(files.front()).string())).absolutePath();
}

/// Empty if the user cancels.
fs::path chooseMember(const SeveralModels& zip, QWidget* window) {
    QStringList names;
    for (const std::string& member : zip.members())
        names.append(qt(member));
    QInputDialog dialog(window);
    dialog.setWindowTitle(qt(zip.archive().filename().string()));
    dialog.setLabelText(DocumentFiles::tr("This zip holds several models. Which do you want?"));
    dialog.setOption(QInputDialog::UseListViewForComboBoxItems);
    dialog.setComboBoxItems(names);
    dialog.setOkButtonText(DocumentFiles::tr("Open"));
    return dialog.exec() == QDialog::Accepted ? zip.archive() / dialog.textValue().toStdString() : fs::path();
}

} // namespace

DocumentFiles::DocumentFiles(Document& document, QWidget* window)
    : m_document(document), m_window(window), m_recovery(document), m_watcher(document) {
    connect(&m_loader, &Loader::failed, this,
            [this](const QString& message) { showProblem(m_window, tr("The file could not be opened."), message); });
    connect(&m_recovery, &Recovery::failed, this,
            [this](const QString& cause) { emit said(tr("Unsaved edits would not survive a crash: %1").arg(cause)); });
    // It may still be being written, and is read again at its next change.
    connect(&m_watcher, &ModelWatcher::changed, this, [this](const ModelSource& source) {
        reload(source, [this](const std::string& problem) {
            m_showsEarlierModel = true;
            emit said(tr("The earlier model is still shown. %1").arg(qt(problem)));
        });
    });
    connect(&document, &Document::modelWanted, this, [this](const ModelSource& source) {
        reload(source, [=, this](const std::string& problem) {
            m_document.provide(source, LoadedModel::standIn(source, problem));
        });
    });
}

void DocumentFiles::reload(const ModelSource& source, const std::function<void(const std::string&)>& onFailure) {
    m_loader.add([=, this](const Progress& progress) -> std::function<void()> {
        try {
            const Viewing afresh{m_viewing.cache, true};
            return [this, source, model = loadModel(source, progress, &afresh)] {
                if (std::exchange(m_showsEarlierModel, false))
                    emit said({});
                m_document.provide(source, model);
            };
        } catch (const FileError& error) {
            return [onFailure, problem = std::string(error.what())] { onFailure(problem); };
        }
    });
}

void DocumentFiles::reloadAll() {
    for (const ModelSource& source : m_document.workspace().models)
        reload(source, [this](const std::string& problem) { emit m_loader.failed(qt(problem)); });
}

void DocumentFiles::read(const std::vector<ModelSource>& sources, const Reading& reading) {
    m_loader.add([=, this](const Progress& progress) -> std::function<void()> {
        try {
            return reading(sources, progress);
        } catch (const SeveralModels& zip) {
            return [=, this] {
                std::vector<ModelSource> chosen = sources;
                const auto open = std::ranges::find(chosen, zip.asked(), &ModelSource::file);
                if (open == chosen.end())
                    return;
                open->file = chooseMember(zip, m_window);
                if (!open->file.empty())
                    read(chosen, reading);
            };
        }
    });
}

void DocumentFiles::open(const std::vector<ModelSource>& sources, std::function<void(Opened&)> adjust) {
    if (sources.empty() || !mayDiscard())
        return;
    m_loader.cancel();
    read(sources, [this, adjust = std::move(adjust),
                   revision = m_document.revision()](const std::vector<ModelSource>& chosen, const Progress& progress) {
        const Viewing viewing{m_viewing.cache, false, [this](Scene glimpse) {
                                  emit glimpsed(std::make_shared<const Scene>(std::move(glimpse)));
                              }};
        Opened opened = openSources(chosen, progress, &viewing);
        if (adjust)
            adjust(opened);
        // With very many parts, the window would stall while it placed them.
        const auto stage =
            std::make_shared<const Stage>(scenesOf(opened.workspace, opened.library), opened.workspace.staging);
        stage->outline();
        return [this, opened, stage, revision, first = chosen.front().file] {
            if (m_document.revision() != revision && !mayDiscard())
                return; // Edited while the file was being read.

            m_watcher.forgetAll();
            m_document.reset(opened, false, stage);
            remember(first);
        };
    });
}

void DocumentFiles::add(const std::vector<ModelSource>& sources) {
    if (m_document.workspace().models.empty() || std::ranges::any_of(sources, isSceneFile, &ModelSource::file))
        return open(sources);
    for (const ModelSource& source : sources)
        replace(SIZE_MAX, source);
}

void DocumentFiles::replace(size_t model, const ModelSource& source) {
    read({source}, [=, this](const std::vector<ModelSource>& chosen, const Progress& progress) {
        return [=, this, loaded = loadModel(chosen[0], progress, &m_viewing)] {
            m_document.setModel(model == SIZE_MAX ? tr("Add model") : tr("Locate files"), model, chosen[0], loaded);
            remember(chosen[0].file);
        };
    });
}

std::vector<ModelSource> DocumentFiles::chooseModels(const QString& title, bool includesScenes) {
    QString patterns = includesScenes ? "*.oriel" : "";
    for (const std::string& extension : modelExtensions())
        patterns += " *." + qt(extension);
    patterns += " meta.json"; // Of a SOG capture in a folder.
    std::vector<ModelSource> sources;
    for (const QString& file : QFileDialog::getOpenFileNames(m_window, title, lastFolder(),
                                                             tr("Models (%1);;All files (*)").arg(patterns.trimmed()),
                                                             nullptr, QFileDialog::HideNameFilterDetails))
        sources.push_back({file.toStdString()});
    return sources;
}

void DocumentFiles::chooseAndOpen() {
    open(chooseModels(tr("Open"), true));
}

void DocumentFiles::chooseAndAdd() {
    add(chooseModels(tr("Add Model"), false));
}

void DocumentFiles::chooseAndReplace() {
    QStringList names;
    for (const auto& scene : m_document.scenes())
        names.append(QString("%1. %2").arg(names.size() + 1).arg(qt(scene->name)));

    QString name = names.value(m_document.selectedModel().value_or(0));
    bool isChosen = true;
    if (names.size() > 1)
        name = QInputDialog::getItem(m_window, tr("Replace Model"), tr("Which model has been revised?"), names,
                                     int(names.indexOf(name)), false, &isChosen);
    const std::vector<ModelSource> chosen =
        isChosen ? chooseModels(tr("Replace Model"), false) : std::vector<ModelSource>();
    if (chosen.empty())
        return;
    const auto model = size_t(names.indexOf(name));
    const ModelSource source{chosen[0].file, m_document.workspace().models.at(model).textureFolders};
    read({source}, [=, this](const std::vector<ModelSource>& revised, const Progress& progress) {
        return [=, this, loaded = loadModel(revised[0], progress, &m_viewing)] {
            m_document.setModel(tr("Replace model"), model, revised[0], loaded);
            remember(revised[0].file);
            tellOfLostEdits();
        };
    });
}

void DocumentFiles::tellOfLostEdits() {
    constexpr size_t mostListed = 12;
    const Texts lost = lostEdits(m_document.workspace(), m_document.scenes());
    if (lost.empty())
        return emit said(tr("The model was replaced, and every edit found its part."));
    QStringList lines;
    for (size_t index = 0; index < std::min(lost.size(), mostListed); ++index)
        lines.append("• " + inWindowTerms(lost[index]));
    if (lost.size() > mostListed)
        lines.append(tr("File > Model Facts lists all %1.").arg(lost.size()));
    showProblem(m_window, tr("The model was replaced, but some edits no longer match a part."), lines.join('\n'));
}

void DocumentFiles::locateModel() {
    const std::vector<ModelSource> models = m_document.workspace().models;
    const auto missing = std::ranges::find_if(
        models, [this](const ModelSource& source) { return !m_document.library().at(source).problem.empty(); });
    if (missing == models.end())
        return;
    if (const auto chosen = chooseModels(tr("Locate %1").arg(qt(missing->file.filename().string())), false);
        !chosen.empty())
        replace(size_t(missing - models.begin()), {chosen[0].file, missing->textureFolders});
}

void DocumentFiles::locateTextures() {
    const QString folder =
        QFileDialog::getExistingDirectory(m_window, tr("Folder with the Missing Textures"), lastFolder());
    for (size_t model = 0; model < m_document.scenes().size() && !folder.isEmpty(); ++model)
        if (ModelSource source = m_document.workspace().models[model];
            !m_document.scenes()[model]->missingTextures.empty()) {
            source.textureFolders.emplace_back(folder.toStdString());
            replace(model, source);
        }
}

void DocumentFiles::closeDocument() {
    if (!mayDiscard())
        return;
    m_loader.cancel();
    m_document.reset({});
}

bool DocumentFiles::resolveConflict(const fs::path& file) {
    QMessageBox question(
        QMessageBox::Warning, "Oriel",
        tr("Another program has changed %1 since it was opened here.\n\nSaving over it would discard those changes.")
            .arg(qt(file.filename().string())),
        QMessageBox::Cancel, m_window);
    question.setTextFormat(Qt::PlainText);
    QPushButton* elsewhere = question.addButton(tr("Save As…"), QMessageBox::AcceptRole);
    const QPushButton* overwrite = question.addButton(tr("Overwrite"), QMessageBox::DestructiveRole);
    question.setDefaultButton(elsewhere);
    question.exec();
    if (question.clickedButton() == overwrite)
        return saveTo(file, Document::IfChangedOnDisk::Overwrite);
    return question.clickedButton() == elsewhere && saveAs();
}

bool DocumentFiles::saveTo(const fs::path& file, Document::IfChangedOnDisk ifChanged) {
    try {
        m_document.save(file, ifChanged);
        m_recovery.write();
        remember(file);
        return true;
    } catch (const ChangedOnDisk&) {
        return resolveConflict(file);
    } catch (const Error& error) {
        showProblem(m_window, tr("The scene was not saved."), inWindowTerms(error.what()));
        return false;
    }
}

bool DocumentFiles::save() {
    return m_document.file().empty() ? saveAs() : saveTo(m_document.file());
}

bool DocumentFiles::saveAs() {
    const std::vector<ModelSource>& models = m_document.workspace().models;
    fs::path suggested = m_document.file().empty() && !models.empty() ? fileHolding(models[0].file) : m_document.file();
    QFileDialog dialog(m_window, tr("Save Scene"),
                       suggested.empty() ? "scene.oriel" : qt(suggested.replace_extension(".oriel").string()),
                       tr("Oriel scenes (*.oriel)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("oriel");
    if (dialog.exec() != QDialog::Accepted)
        return false;
    const std::string chosen = dialog.selectedFiles().front().toStdString();
    if (isSceneFile(chosen))
        return saveTo(chosen);
    // The dialog takes "site.v2" for a whole name, and so has not asked about this one.
    const QFileInfo file(qt(chosen + ".oriel"));
    return (!file.exists() || confirm(m_window, tr("Replace %1?").arg(file.fileName()))) && saveTo(chosen + ".oriel");
}

bool DocumentFiles::mayDiscard() {
    if (!m_document.hasUnsavedEdits())
        return true;
    const auto answer =
        QMessageBox::question(m_window, "Oriel", tr("Save your edits as a scene file first?"),
                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void DocumentFiles::offerRecovery() {
    const auto orphan = Recovery::findOrphan();
    if (!orphan)
        return;
    const auto answer =
        QMessageBox::question(m_window, "Oriel", tr("Oriel ended with unsaved edits. Open them again?"),
                              QMessageBox::Open | QMessageBox::Discard | QMessageBox::Ignore, QMessageBox::Open);
    if (answer == QMessageBox::Discard)
        Recovery::discard(orphan->copy);
    if (answer != QMessageBox::Open || !mayDiscard())
        return;
    m_loader.add([this, found = *orphan, revision = m_document.revision()](const Progress& progress) {
        Opened opened = openSources({{found.copy}}, progress, &m_viewing);
        opened.sceneFile = found.original;
        opened.digest = found.digest;
        return [this, found, opened, revision] {
            if (m_document.revision() != revision && !mayDiscard())
                return;
            m_document.reset(opened, true);
            if (m_recovery.write())
                Recovery::discard(found.copy);
        };
    });
}

} // namespace oriel
