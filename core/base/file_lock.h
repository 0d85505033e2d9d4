#pragma once

#include "core/base/descriptor.h"

#include <filesystem>

namespace oriel {

/// Keeps other Oriel processes from replacing a file between a reading of it and the writing that builds on that.
class FileLock {
public:
    enum class IfHeld { Wait, Refuse };

    /// Does nothing where the file is not there, cannot be written, or lies on a drive with no locks.
    /// Throws FileError when it refuses.
    FileLock(const std::filesystem::path& file, IfHeld ifHeld);

private:
    Descriptor m_file;
};

} // namespace oriel
