#pragma once

#include "core/import/viewing/viewing.h"
#include "ui/window/loader.h"
#include "ui/window/model_watcher.h"
#include "ui/window/recovery.h"

namespace oriel {

/// Opens, adds, reloads and saves, asking the user where it must. A failure leaves the document as it was.
class DocumentFiles : public QObject {
    Q_OBJECT

public:
    DocumentFiles(Document& document, QWidget* window);

    /// `adjust` runs on what was read before it is shown, and may throw Error.
    void open(const std::vector<ModelSource>& sources, std::function<void(Opened&)> adjust = {});
    void add(const std::vector<ModelSource>& sources);
    void chooseAndOpen();
    void chooseAndAdd();
    /// Asks where the first model that could not be read has gone.
    void locateModel();
    void locateTextures();
    /// Asks for a revision of the selected model, or of the only one.
    void chooseAndReplace();
    /// Reads a model from another source, keeping all that refers to it.
    void replace(size_t model, const ModelSource& source);
    void reloadAll();
    void closeDocument();
    /// These return whether the document was saved.
    bool save();
    bool saveAs();
    /// Asks about unsaved edits; false if the user would rather keep working.
    bool mayDiscard();
    /// Call when the window closes with the user's consent.
    void forgetEdits() { m_recovery.giveUp(); }
    void offerRecovery();

    Loader& loader() { return m_loader; }
    const ScanCache& scanCache() const { return m_viewing.cache; }

signals:
    void said(const QString& message);
    /// Of what is being opened; it comes from the reading thread.
    void glimpsed(const std::shared_ptr<const oriel::Scene>& glimpse);

private:
    using Reading = std::function<std::function<void()>(const std::vector<ModelSource>&, const Progress&)>;

    /// Runs it as a job of the loader; where a zip holds several models, asks which, and runs it again.
    void read(const std::vector<ModelSource>& sources, const Reading& reading);
    std::vector<ModelSource> chooseModels(const QString& title, bool includesScenes);
    bool saveTo(const std::filesystem::path& file,
                Document::IfChangedOnDisk ifChanged = Document::IfChangedOnDisk::Refuse);
    void tellOfLostEdits();
    bool resolveConflict(const std::filesystem::path& file);
    /// `onFailure` gets the message, on the window's thread.
    void reload(const ModelSource& source, const std::function<void(const std::string&)>& onFailure);

    Document& m_document;
    QWidget* m_window;
    bool m_showsEarlierModel = false; ///< And has said so.
    const Viewing m_viewing;
    Recovery m_recovery;
    ModelWatcher m_watcher;
    Loader m_loader;
};

} // namespace oriel
