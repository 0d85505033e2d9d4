#pragma once

#include "ui/window/loader.h"
#include "ui/window/recovery.h"

#include <QFileSystemWatcher>

namespace oriel {

/// Opens, adds, reloads and saves, asking the user where it must. A failure leaves the document as it was.
class DocumentFiles : public QObject {
    Q_OBJECT

public:
    DocumentFiles(Document& document, QWidget* window);

    /// `adjust` runs on what was read before it is shown, and may throw Error.
    void open(std::vector<ModelSource> sources, std::function<void(Opened&)> adjust = {});
    void add(const std::vector<ModelSource>& sources);
    void chooseAndOpen();
    void chooseAndAdd();
    /// Asks where the first model that could not be read has gone.
    void locateModel();
    void locateTextures();
    /// Reads a model from another source, keeping all that refers to it.
    void replace(size_t model, const ModelSource& source);
    void reloadAll();
    void closeDocument();
    /// These return whether the document was saved.
    bool save();
    bool saveAs();
    /// Asks about unsaved edits; false if the user would rather keep working.
    bool mayDiscard();
    void offerRecovery();

    static QStringList recentFiles();
    Loader& loader() { return m_loader; }

private:
    std::vector<ModelSource> chooseModels(const QString& title, bool includesScenes);
    bool saveTo(const std::filesystem::path& file);
    void watchModels();
    void reload(const ModelSource& source);

    Document& m_document;
    QWidget* m_window;
    Recovery m_recovery;
    QFileSystemWatcher m_watcher;
    QTimer m_settling; ///< Waits until a file has stopped changing.
    std::map<std::filesystem::path, std::filesystem::file_time_type> m_timesRead;
    Loader m_loader;
};

} // namespace oriel
