#include "ui/window/recovery.h"

#include "core/base/output_file.h"
#include "ui/common/widgets.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include <fstream>

namespace oriel {
namespace {

QDir recoveryFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

Recovery::Orphan orphanAt(const std::string& copy) {
    std::error_code neverSaved;
    Recovery::Orphan orphan{copy, std::filesystem::read_symlink(copy + ".original", neverSaved)};
    std::ifstream(copy + ".digest") >> orphan.digest;
    return orphan;
}

} // namespace

Recovery::Recovery(const Document& document)
    : m_document(document), m_copy(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".oriel")),
      m_lock(m_copy + ".lock") {
    m_writing.setSingleShot(true);
    m_writing.setInterval(700);
    connect(&m_writing, &QTimer::timeout, this, &Recovery::write);
    document.observe(~(Change::Selection | Change::Time), this, [this] {
        if (!m_writing.isActive())
            m_writing.start();
    });
}

Recovery::~Recovery() {
    blockSignals(true);
    if (m_writing.isActive())
        write();
}

void Recovery::giveUp() {
    m_writing.stop();
    discard(m_copy.toStdString());
}

bool Recovery::write() {
    const std::string copy = m_copy.toStdString();
    if (!m_document.hasUnsavedEdits()) {
        discard(copy);
        return true;
    }
    try {
        if (!recoveryFolder().mkpath(".") || !(m_lock.isLocked() || m_lock.tryLock()))
            throw FileError(recoveryFolder().path().toStdString(), "cannot be written");
        writeSceneFile(copy, {m_document.workspace(), m_document.activeViewport()});
        writeFile(copy + ".digest", m_document.digest());
        std::filesystem::remove(copy + ".original");
        if (!m_document.file().empty())
            std::filesystem::create_symlink(std::filesystem::absolute(m_document.file()), copy + ".original");
        m_hasFailed = false;
    } catch (const std::exception& error) {
        if (!std::exchange(m_hasFailed, true))
            emit failed(qt(messageOf(error)));
    }
    return !m_hasFailed;
}

std::optional<Recovery::Orphan> Recovery::findOrphan() {
    for (const QFileInfo& copy : recoveryFolder().entryInfoList({"*.oriel"}, QDir::Files, QDir::Time)) {
        QLockFile lock(copy.filePath() + ".lock");
        lock.setStaleLockTime(0); // Only its owner's death makes it stale.
        if (lock.tryLock())
            return orphanAt(copy.filePath().toStdString());
    }
    return std::nullopt;
}

void Recovery::discard(const std::filesystem::path& copy) {
    std::error_code ignored;
    if (std::filesystem::remove(copy, ignored))
        for (const char* ending : {".original", ".digest"})
            std::filesystem::remove(copy.string() + ending, ignored);
}

} // namespace oriel
