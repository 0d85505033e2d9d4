#pragma once

#include "core/document/document.h"

#include <QLockFile>
#include <QTimer>

namespace oriel {

/// Keeps a copy of unsaved edits for as long as it lives. A copy with no living owner was left by a crash.
class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(const Document& document);
    ~Recovery() override;

    struct Orphan {
        std::filesystem::path copy;
        std::filesystem::path original; ///< Empty if the work was never saved.
    };
    static std::optional<Orphan> findOrphan();
    static void discard(const std::filesystem::path& copy);

    /// Happens by itself a moment after each change.
    void write();

private:
    const Document& m_document;
    QString m_copy;
    QLockFile m_lock;
    QTimer m_writing;
};

} // namespace oriel
