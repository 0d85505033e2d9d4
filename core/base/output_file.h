#pragma once

#include "core/base/descriptor.h"

#include <filesystem>
#include <string_view>

namespace oriel {

/// The one way in which Oriel writes a file. The file takes its name only once it is whole and on the disk; until
/// then an earlier one of that name is untouched. Where the file system allows, the draft has no name at all, so a
/// killed process leaves nothing behind.
class OutputFile {
public:
    /// Makes missing folders. Throws FileError, as do the other members.
    explicit OutputFile(std::filesystem::path file);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    const std::filesystem::path& name() const { return m_name; }
    /// Of the draft, for libraries and programs that write by themselves.
    int descriptor() const { return m_draft.get(); }

    void append(std::string_view bytes);
    /// Refuses if anything has failed before, even where a library has swallowed the exception.
    void commit();
    /// With the cause that `errno` gives.
    [[noreturn]] void fail();

private:
    std::filesystem::path m_name;
    std::filesystem::path m_target;    ///< With links followed.
    std::filesystem::path m_draftName; ///< Empty while it has none.
    Descriptor m_draft;
    int m_failure = 0;
};

/// Through an OutputFile.
void writeFile(const std::filesystem::path& file, std::string_view bytes);

/// Deletes the named drafts that killed processes left in the folder of a file.
void removeAbandonedDrafts(const std::filesystem::path& beside);

} // namespace oriel
