#pragma once

#include "core/import/import.h"
#include "core/import/viewing/glimpse.h"

namespace oriel {

/// Huge scans as they were read, with their ClusterTrees, so that they open again at once and stay on the disk.
/// An entry counts only while its checksum holds, and Oriel's reader and all files that it read are unchanged.
class ScanCache {
public:
    ScanCache(std::filesystem::path folder, size_t mostBytes) : m_folder(std::move(folder)), m_mostBytes(mostBytes) {}
    /// In the user's cache folder, with the limit that ORIEL_CACHE_GB gives, or 20 GB.
    static ScanCache ofUser();

    /// `onGlimpse` is called before the long check. Throws Cancelled.
    std::optional<Scene> find(const std::filesystem::path& model, const ImportOptions& options,
                              const OnGlimpse& onGlimpse = {}) const;
    /// Drops the entries that were used longest ago to make room. False if it cannot be kept, as when one of its files
    /// has changed since `readingBegan`. Throws Cancelled.
    bool store(const Scene& scene, const std::filesystem::path& model, const ImportOptions& options,
               std::filesystem::file_time_type readingBegan) const;

    size_t size() const;
    /// Models that are open stay so.
    void clear() const { shrinkTo(0); }

private:
    std::filesystem::path entryFor(const std::filesystem::path& model, const ImportOptions& options) const;
    void shrinkTo(size_t bytes) const;

    std::filesystem::path m_folder;
    size_t m_mostBytes;
};

} // namespace oriel
