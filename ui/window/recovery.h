#pragma once

#include "core/document/document.h"

#include <QLockFile>
#include <QTimer>

namespace oriel {

/// Keeps a copy of unsaved edits until they are saved or the user gives them up. A copy with no living owner was left
/// by a crash.
class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(const Document& document);
    ~Recovery() override;

    struct Orphan {
        std::filesystem::path copy;
        std::filesystem::path original; ///< Empty if the work was never saved.
        std::string digest;             ///< Of the original, as the edits knew it.
    };
    static std::optional<Orphan> findOrphan();
    static void discard(const std::filesystem::path& copy);

    /// Happens by itself a moment after each change. Returns whether the copy is up to date.
    bool write();
    /// For when the user has chosen to close without saving.
    void giveUp();

signals:
    /// Not again until it has worked once more.
    void failed(const QString& cause);

private:
    const Document& m_document;
    QString m_copy;
    QLockFile m_lock;
    QTimer m_writing;
    bool m_hasFailed = false;
};

} // namespace oriel
