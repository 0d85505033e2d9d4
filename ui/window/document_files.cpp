#include "ui/window/document_files.h"

#include "core/import/import.h"
#include "ui/common/widgets.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>

namespace oriel {
namespace {

namespace fs = std::filesystem;

fs::file_time_type changedAt(const fs::path& file) {
    std::error_code missing;
    return fs::last_write_time(file, missing);
}

std::vector<fs::path> filesOf(const ModelSource& source, const ModelLibrary& library) {
    const Texts& others = library.at(source).scene->sideFiles;
    std::vector<fs::path> files(others.begin(), others.end());
    files.push_back(source.file);
    return files;
}

void remember(const fs::path& file) {
    constexpr int mostRecent = 10;
    if (file.empty())
        return;
    QStringList files = DocumentFiles::recentFiles();
    files.prepend(qt(fs::absolute(file).string()));
    files.removeDuplicates();
    QSettings().setValue("recentFiles", files.mid(0, mostRecent));
}

QString lastFolder() {
    return QFileInfo(DocumentFiles::recentFiles().value(0, "./")).absolutePath();
}

} // namespace

DocumentFiles::DocumentFiles(Document& document, QWidget* window)
    : m_document(document), m_window(window), m_recovery(document) {
    m_settling.setSingleShot(true);
    m_settling.setInterval(400);
    connect(&m_loader, &Loader::failed, this,
            [this](const QString& message) { showProblem(m_window, tr("The file could not be opened."), message); });
    connect(&document, &Document::modelsChanged, this, [this] {
        watchModels();
        m_settling.start();
    });
    for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
        connect(&m_watcher, signal, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_settling, &QTimer::timeout, this, [this] {
        watchModels();
        for (const ModelSource& source : m_document.workspace().models) {
            bool hasChanged = false;
            for (const fs::path& file : filesOf(source, m_document.library()))
                if (const auto time = changedAt(file); time != fs::file_time_type::min())
                    hasChanged |= std::exchange(m_timesRead[file], time) != time;
            if (hasChanged)
                reload(source);
        }
    });
}

QStringList DocumentFiles::recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

/// The folder is watched too, because many programs save by replacing the file.
void DocumentFiles::watchModels() {
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    for (const ModelSource& source : m_document.workspace().models) {
        if (const auto time = m_document.library().at(source).fileTime)
            m_timesRead.try_emplace(source.file, *time);
        for (const fs::path& path : filesOf(source, m_document.library())) {
            m_timesRead.try_emplace(path, changedAt(path));
            if (const QFileInfo file(qt(path.string())); !path.empty())
                m_watcher.addPaths({file.absoluteFilePath(), file.absolutePath()});
        }
    }
}

void DocumentFiles::reload(const ModelSource& source) {
    m_loader.add([this, source](const Progress& progress) {
        return [this, source, model = loadModel(source, progress)] { m_document.provide(source, model); };
    });
}

void DocumentFiles::reloadAll() {
    for (const ModelSource& source : m_document.workspace().models)
        reload(source);
}

void DocumentFiles::open(std::vector<ModelSource> sources, std::function<void(Opened&)> adjust) {
    if (sources.empty() || !mayDiscard())
        return;
    m_loader.cancel();
    m_loader.add([this, sources = std::move(sources), adjust = std::move(adjust),
                  steps = m_document.history().index()](const Progress& progress) {
        Opened opened = openSources(sources, progress);
        if (adjust)
            adjust(opened);
        return [this, opened, steps, first = sources.front().file] {
            if (m_document.history().index() != steps && !mayDiscard())
                return; // Edited while the file was being read.

            m_timesRead.clear();
            m_document.reset(opened);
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
    m_loader.add([=, this](const Progress& progress) {
        return [=, this, loaded = loadModel(source, progress)] {
            m_document.provide(source, loaded);
            m_document.edit(
                model == SIZE_MAX ? tr("Add model") : tr("Locate files"), Weight::Editing, [&](Workspace& workspace) {
                    (model < workspace.models.size() ? workspace.models[model] : workspace.models.emplace_back()) =
                        source;
                });
            remember(source.file);
        };
    });
}

std::vector<ModelSource> DocumentFiles::chooseModels(const QString& title, bool includesScenes) {
    QString patterns = includesScenes ? "*.oriel" : "";
    for (const std::string& extension : modelExtensions())
        patterns += " *." + qt(extension);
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

bool DocumentFiles::saveTo(const fs::path& file) {
    try {
        m_document.save(file);
        remember(file);
        return true;
    } catch (const Error& error) {
        showProblem(m_window, tr("The scene was not saved."), qt(error.what()));
        return false;
    }
}

bool DocumentFiles::save() {
    return m_document.file().empty() ? saveAs() : saveTo(m_document.file());
}

bool DocumentFiles::saveAs() {
    const std::vector<ModelSource>& models = m_document.workspace().models;
    fs::path suggested = m_document.file().empty() && !models.empty() ? models[0].file : m_document.file();
    QFileDialog dialog(m_window, tr("Save Scene"),
                       suggested.empty() ? "scene.oriel" : qt(suggested.replace_extension(".oriel").string()),
                       tr("Oriel scenes (*.oriel)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("oriel");
    if (dialog.exec() != QDialog::Accepted)
        return false;
    const std::string chosen = dialog.selectedFiles().front().toStdString();
    return saveTo(isSceneFile(chosen) ? chosen : chosen + ".oriel");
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
    if (answer != QMessageBox::Open)
        return;
    m_loader.add([this, found = *orphan](const Progress& progress) {
        Opened opened = openSources({{found.copy}}, progress);
        opened.sceneFile = found.original;
        return [this, found, opened] {
            m_document.reset(opened, true);
            m_recovery.write();
            Recovery::discard(found.copy);
        };
    });
}

} // namespace oriel
