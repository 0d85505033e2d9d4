#pragma once

#include "core/document/document.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace oriel {

/// Notices when the files of a document's models change on disk.
class ModelWatcher : public QObject {
    Q_OBJECT

public:
    explicit ModelWatcher(const Document& document);

    /// For when another document is about to be shown.
    void forgetAll() { m_timesRead.clear(); }

signals:
    /// Once its files have been left alone for a moment.
    void changed(const oriel::ModelSource& source);

private:
    void watch();
    void check();

    const Document& m_document;
    QFileSystemWatcher m_watcher;
    QTimer m_settling;
    std::map<std::filesystem::path, std::filesystem::file_time_type> m_timesRead;
};

} // namespace oriel
