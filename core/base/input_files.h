#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace oriel {

/// The files that a job reads, which it must not write over. Each is known under any name that leads to it.
class InputFiles {
public:
    /// Passes over one that is not there.
    void add(const std::filesystem::path& file);
    void add(const InputFiles& others);
    /// Throws ModelMismatch for the flag that gave the output's name.
    void protectFrom(const std::filesystem::path& output, const std::string& flag) const;

private:
    std::set<std::pair<uint64_t, uint64_t>> m_files; ///< Device and inode.
};

} // namespace oriel
