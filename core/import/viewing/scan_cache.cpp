#include "core/import/viewing/scan_cache.h"

#include "core/base/text.h"
#include "core/import/isolation/reader_process.h"
#include "core/import/isolation/transfer.h"
#include "core/import/viewing/checked_file.h"
#include "core/import/zip_paths.h"
#include "core/scene/clusters/cluster_tree.h"

#include <glib.h>
#include <sys/stat.h>

#include <chrono>

namespace oriel {
namespace {

namespace fs = std::filesystem;

// An entry is two files: the scene, and a glimpse of it that is quick to check.
constexpr std::string_view sceneEnding = ".scan";
constexpr std::string_view glimpseEnding = ".glimpse";

/// Unlike the time of modification, that of the last change of status cannot be set back.
std::string stampOf(const fs::path& file) {
    struct stat status {};
    stat(file.c_str(), &status);
    return std::to_string(status.st_size) + " " + std::to_string(status.st_ino) + " " +
           std::to_string(status.st_ctim.tv_sec) + " " + std::to_string(status.st_ctim.tv_nsec);
}

bool hasChangedSince(const fs::path& file, fs::file_time_type time) {
    struct stat status {};
    const bool isThere = stat(file.c_str(), &status) == 0;
    const auto changed = std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec);
    return !isThere || changed > std::chrono::file_clock::to_sys(time).time_since_epoch();
}

/// It comes first in both files.
struct Sources {
    std::string reader; ///< Its stamp. Another build may lay out what follows in another way.
    Texts files;
    Texts stamps;

    static Sources of(Texts files) {
        Texts stamps(files.size());
        std::ranges::transform(files, stamps.begin(), stampOf);
        return {stampOf(readerProgram()), std::move(files), std::move(stamps)};
    }
    bool operator==(const Sources&) const = default;
};

struct CacheEntry {
    Sources sources;
    Scene scene;
};

size_t flatLength(CacheEntry entry) {
    transfer::Writer measure;
    measure.pass(entry);
    return measure.length();
}

void writeEntry(const fs::path& file, CacheEntry entry, const Progress& progress) {
    constexpr size_t bytesPerReport = 32 << 20;
    const auto length = double(flatLength(entry));
    CheckedFileWriter writer(file);
    transfer::Writer([&](size_t offset, std::string_view bytes) {
        writer.append(std::string(offset - writer.length(), '\0'));
        for (size_t done = 0; done < bytes.size(); done += bytesPerReport) {
            writer.append(bytes.substr(done, bytesPerReport));
            if (bytes.size() > bytesPerReport)
                report(progress, double(writer.length()) / length);
        }
    }).pass(entry);
    writer.commit();
}

std::optional<Scene> readEntry(const fs::path& file, const Progress& progress) {
    const std::optional<Bytes> bytes = mapCheckedFile(file, progress);
    if (!bytes || unflattened<std::string>(*bytes) != stampOf(readerProgram()))
        return std::nullopt;
    if (const auto sources = unflattened<Sources>(*bytes); sources != Sources::of(sources.files))
        return std::nullopt;
    std::error_code readOnly;
    fs::last_write_time(file, fs::file_time_type::clock::now(), readOnly);
    return unflattened<CacheEntry>(*bytes).scene;
}

/// With their sizes; those that were used longest ago come first.
std::vector<std::tuple<fs::file_time_type, fs::path, size_t>> entriesIn(const fs::path& folder) {
    std::vector<std::tuple<fs::file_time_type, fs::path, size_t>> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        std::error_code gone;
        const size_t bytes = entry->file_size(gone);
        if (!gone && (entry->path().extension() == sceneEnding || entry->path().extension() == glimpseEnding))
            files.emplace_back(entry->last_write_time(gone), entry->path(), bytes);
    }
    std::ranges::sort(files);
    return files;
}

} // namespace

ScanCache ScanCache::ofUser() {
    const char* limit = g_getenv("ORIEL_CACHE_GB");
    const double gigabytes = parseNumber(limit ? limit : "").value_or(20);
    return {fs::path(g_get_user_cache_dir()) / "Oriel" / "scans", size_t(1e9 * std::clamp(gigabytes, 0.0, 1e6))};
}

fs::path ScanCache::entryFor(const fs::path& model, const ImportOptions& options) const {
    std::string request = fs::absolute(model).string();
    for (const fs::path& folder : options.textureFolders)
        request += '\0' + fs::absolute(folder).string();
    return m_folder / std::to_string(std::hash<std::string>()(request));
}

std::optional<Scene> ScanCache::find(const fs::path& model, const ImportOptions& options,
                                     const OnGlimpse& onGlimpse) const {
    shrinkTo(m_mostBytes);
    fs::path file = entryFor(model, options);
    std::optional<Scene> glimpse = readEntry(file.replace_extension(glimpseEnding), {});
    if (!glimpse)
        return std::nullopt;
    if (onGlimpse)
        onGlimpse(std::move(*glimpse));
    return readEntry(file.replace_extension(sceneEnding), options.progress);
}

bool ScanCache::store(const Scene& scene, const fs::path& model, const ImportOptions& options,
                      fs::file_time_type readingBegan) const {
    constexpr size_t spareDiskBytes = 2'000'000'000;
    Texts files = scene.sideFiles;
    files.push_back(fs::absolute(fileHolding(model)).string());
    const CacheEntry whole{Sources::of(files), scene};
    const CacheEntry glimpse{whole.sources, glimpseOf(scene)};
    const size_t bytes = flatLength(whole) + flatLength(glimpse) + 2 * sizeof(uint64_t);
    // A file that is missing now may be there next time.
    if (scene.lacksSideFiles || bytes > m_mostBytes ||
        std::ranges::any_of(files, [&](const std::string& file) { return hasChangedSince(file, readingBegan); }))
        return false;

    fs::path file = entryFor(model, options);
    std::error_code error;
    fs::remove(file.replace_extension(sceneEnding), error);
    fs::create_directories(m_folder, error);
    const size_t room = size() + fs::space(m_folder, error).available;
    if (error || room < bytes + spareDiskBytes)
        return false;
    shrinkTo(std::min(m_mostBytes, room - spareDiskBytes) - bytes);
    try {
        writeEntry(file.replace_extension(sceneEnding), whole, options.progress);
        writeEntry(file.replace_extension(glimpseEnding), glimpse, {});
        return true;
    } catch (const FileError&) {
        return false;
    }
}

size_t ScanCache::size() const {
    size_t total = 0;
    for (const auto& [time, file, bytes] : entriesIn(m_folder))
        total += bytes;
    return total;
}

void ScanCache::shrinkTo(size_t bytes) const {
    for (auto [time, file, length] : entriesIn(m_folder)) {
        if (size() <= bytes)
            return;
        std::error_code gone;
        for (const std::string_view ending : {sceneEnding, glimpseEnding})
            fs::remove(file.replace_extension(ending), gone);
    }
}

} // namespace oriel
