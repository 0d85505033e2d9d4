#pragma once

#include "core/base/file_bytes.h"
#include "core/base/output_file.h"
#include "core/base/progress.h"

#include <optional>

/// Large files that end in a checksum of all before it, and are used where they lie on the disk.
namespace oriel {

class CheckedFileWriter {
public:
    /// Throws FileError, as do the other members.
    explicit CheckedFileWriter(const std::filesystem::path& file) : m_file(file) {}

    size_t length() const { return m_length; }
    void append(std::string_view bytes);
    void commit();

private:
    void flush();

    OutputFile m_file;
    std::string m_block;
    size_t m_length = 0;
    uint64_t m_checksum = 0;
};

/// What was written, mapped but not yet in this program's memory. Nothing if it is missing or damaged.
std::optional<Bytes> mapCheckedFile(const std::filesystem::path& file, const Progress& progress = {});

/// If this program holds more than `mostBytes` of memory, gives up its pages of such files. They come back by
/// themselves when they are next read.
void trimCheckedFiles(size_t mostBytes = size_t(1) << 30);

} // namespace oriel
