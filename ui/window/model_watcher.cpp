#include "ui/window/model_watcher.h"

#include "core/import/zip_paths.h"
#include "ui/common/widgets.h"

#include <QFileInfo>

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
    files.push_back(fileHolding(source.file));
    return files;
}

} // namespace

ModelWatcher::ModelWatcher(const Document& document) : m_document(document) {
    m_settling.setSingleShot(true);
    m_settling.setInterval(400);
    document.observe(Change::Models, this, [this] {
        watch();
        m_settling.start();
    });
    for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
        connect(&m_watcher, signal, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_settling, &QTimer::timeout, this, &ModelWatcher::check);
}

/// The folder is watched too, because many programs save by replacing the file.
void ModelWatcher::watch() {
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    for (const ModelSource& source : m_document.workspace().models) {
        if (const auto time = m_document.library().at(source).fileTime)
            m_timesRead.try_emplace(fileHolding(source.file), *time);
        for (const fs::path& path : filesOf(source, m_document.library())) {
            m_timesRead.try_emplace(path, changedAt(path));
            if (const QFileInfo file(qt(path.string())); !path.empty())
                m_watcher.addPaths({file.absoluteFilePath(), file.absolutePath()});
        }
    }
}

void ModelWatcher::check() {
    watch();
    auto timesBefore = m_timesRead; // Several models may share a file, as those of one zip do.
    for (const ModelSource& source : m_document.workspace().models) {
        bool hasChanged = false;
        for (const fs::path& file : filesOf(source, m_document.library()))
            if (const auto time = changedAt(file); time != fs::file_time_type::min()) {
                hasChanged |= timesBefore[file] != time;
                m_timesRead[file] = time;
            }
        if (hasChanged)
            emit changed(source);
    }
}

} // namespace oriel
