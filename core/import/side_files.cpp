#include "core/import/side_files.h"

#include "core/base/text.h"

#include <array>

namespace oriel {
namespace {

namespace fs = std::filesystem;

/// Keeps a search from crawling through a whole disk.
constexpr size_t mostListedFolders = 2000;

bool isOrdinaryFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

bool isFolder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

} // namespace

SideFiles::SideFiles(const fs::path& model, std::vector<fs::path> extraFolders)
    : m_modelFolder(fs::absolute(model).parent_path()), m_extraFolders(std::move(extraFolders)) {}

const SideFiles::Listing& SideFiles::listing(const fs::path& folder) {
    const auto [place, isNew] = m_listings.try_emplace(folder);
    std::error_code error;
    if (isNew)
        for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
             entry.increment(error))
            place->second.emplace(lowerCase(entry->path().filename().string()), entry->path());
    return place->second;
}

std::optional<fs::path> SideFiles::follow(fs::path folder, const fs::path& steps) {
    if (isOrdinaryFile(folder / steps))
        return folder / steps;
    for (const fs::path& step : steps) {
        const Listing& entries = listing(folder);
        const auto match = entries.find(lowerCase(step.string()));
        folder = match == entries.end() ? folder / step : match->second;
    }
    return isOrdinaryFile(folder) ? std::optional(folder) : std::nullopt;
}

std::optional<fs::path> SideFiles::search(const fs::path& folder, const fs::path& name, int depth) {
    if (auto found = follow(folder, name); found || depth == 0)
        return found;
    for (const auto& [key, entry] : listing(folder))
        if (m_listings.size() < mostListedFolders && !key.starts_with('.') && isFolder(entry))
            if (auto found = search(entry, name, depth - 1))
                return found;
    return std::nullopt;
}

std::optional<fs::path> SideFiles::find(const std::string& name, const fs::path& base, Reach reach) {
    auto file = locate(name, base, reach);
    if (file)
        m_found.insert(*file);
    return file;
}

std::optional<fs::path> SideFiles::locate(const std::string& name, const fs::path& base, Reach reach) {
    const std::string typed = replaced(replaced(std::string(trimmed(name)), "\\", "/"), "file://", "");
    const std::array<fs::path, 2> spellings = {typed, percentDecoded(typed)};
    // Ever shorter tails of the path, which drops drive letters and the author's own folders.
    for (const fs::path& spelling : spellings)
        for (auto first = spelling.begin(); first != spelling.end(); ++first) {
            fs::path tail;
            std::for_each(first, spelling.end(), [&](const fs::path& step) { tail /= step; });
            for (const fs::path& folder : {base, m_modelFolder})
                if (auto found = follow(folder, tail))
                    return found;
        }

    if (reach == Reach::Named)
        return std::nullopt;

    std::vector<std::pair<fs::path, int>> places;
    for (const fs::path& folder : m_extraFolders)
        places.emplace_back(folder, 4);
    places.emplace_back(m_modelFolder, 2);
    // Other folders beside the model's may belong to other models, with textures of the same names.
    for (const auto& [key, sibling] : listing(m_modelFolder.parent_path()))
        for (const char* start : {"tex", "map", "image", "img", "material", "sourceimages"})
            if (key.starts_with(start))
                places.emplace_back(sibling, 1);
    for (const auto& [folder, depth] : places)
        for (const fs::path& spelling : spellings)
            if (auto found = search(folder, spelling.filename(), depth))
                return found;
    return std::nullopt;
}

} // namespace oriel
