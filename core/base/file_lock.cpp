#include "core/base/file_lock.h"

#include "core/base/error.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

namespace oriel {
namespace {

bool stillHasName(const Descriptor& opened, const std::filesystem::path& name) {
    struct stat own {};
    struct stat named {};
    return fstat(opened.get(), &own) == 0 && stat(name.c_str(), &named) == 0 && own.st_dev == named.st_dev &&
           own.st_ino == named.st_ino;
}

} // namespace

FileLock::FileLock(const std::filesystem::path& file, IfHeld ifHeld) {
    // The holder replaces the file, and leaves those who waited with a lock on the old one.
    do {
        m_file = Descriptor(open(file.c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK));
        if (!m_file.isOpen())
            return;
        if (flock(m_file.get(), ifHeld == IfHeld::Wait ? LOCK_EX : LOCK_EX | LOCK_NB) != 0) {
            if (errno == EWOULDBLOCK)
                throw FileError(file, "another Oriel is saving it; try again in a moment");
            return;
        }
    } while (!stillHasName(m_file, file));
}

} // namespace oriel
