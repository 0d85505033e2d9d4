#include "ui/window/recovery.h"

#include "ui/common/widgets.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace oriel {
namespace {

QDir recoveryFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

} // namespace

Recovery::Recovery(const Document& document)
    : m_document(document), m_copy(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".oriel")),
      m_lock(m_copy + ".lock") {
    m_writing.setSingleShot(true);
    m_writing.setInterval(700);
    connect(&m_writing, &QTimer::timeout, this, &Recovery::write);
    connect(&document, &Document::changed, this, [this] {
        if (!m_writing.isActive())
            m_writing.start();
    });
}

Recovery::~Recovery() {
    discard(m_copy.toStdString());
}

void Recovery::write() {
    if (!m_document.hasUnsavedEdits())
        return discard(m_copy.toStdString());
    if (!recoveryFolder().mkpath(".") || !(m_lock.isLocked() || m_lock.tryLock()))
        return;
    try {
        writeSceneFile(m_copy.toStdString(), {m_document.workspace(), m_document.activeViewport()});
        QFile::remove(m_copy + ".original");
        if (!m_document.file().empty())
            QFile::link(qt(std::filesystem::absolute(m_document.file()).string()), m_copy + ".original");
    } catch (const Error& error) {
        qWarning("%s", error.what());
    }
}

std::optional<Recovery::Orphan> Recovery::findOrphan() {
    for (const QFileInfo& copy : recoveryFolder().entryInfoList({"*.oriel"}, QDir::Files, QDir::Time)) {
        QLockFile lock(copy.filePath() + ".lock");
        lock.setStaleLockTime(0); // Only its owner's death makes it stale.
        if (lock.tryLock())
            return Orphan{copy.filePath().toStdString(),
                          QFile::symLinkTarget(copy.filePath() + ".original").toStdString()};
    }
    return std::nullopt;
}

void Recovery::discard(const std::filesystem::path& copy) {
    std::error_code ignored;
    if (std::filesystem::remove(copy, ignored))
        std::filesystem::remove(copy.string() + ".original", ignored);
}

} // namespace oriel
