#pragma once

#include <filesystem>
#include <string_view>

namespace oriel {

/// A file that takes its name only once it is whole; until then an earlier one of that name is untouched.
class OutputFile {
public:
    /// Makes missing folders. Throws FileError, as do the other members.
    explicit OutputFile(std::filesystem::path file);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    const std::filesystem::path& name() const { return m_name; }
    /// Where to write. It has the same extension.
    const std::filesystem::path& draft() const { return m_draft; }
    void append(std::string_view bytes);
    void commit();
    /// With the cause that `errno` gives.
    [[noreturn]] void fail() const;

private:
    std::filesystem::path m_name;
    std::filesystem::path m_target; ///< With links followed.
    std::filesystem::path m_draft;
    int m_descriptor = -1;
};

} // namespace oriel
