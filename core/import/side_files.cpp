#include "core/import/side_files.h"

#include "core/base/error.h"
#include "core/base/file_bytes.h"
#include "core/import/name_forms.h"
#include "core/import/stand_ins.h"

#include <algorithm>
#include <array>

namespace oriel {
namespace {

namespace fs = std::filesystem;

/// Keeps a search from crawling through a whole disk.
constexpr size_t mostIndexedFolders = 10'000;

bool isOrdinaryFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

bool isNamedLikePicture(const fs::path& file) {
    constexpr std::array endings = {".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".tga",  ".bmp",
                                    ".gif", ".psd", ".exr",  ".hdr",  ".dds", ".ktx",  ".ktx2", ".avif"};
    return std::ranges::count(endings, lowerCase(file.extension().string())) > 0;
}

} // namespace

SideFiles::SideFiles(const fs::path& model, std::vector<fs::path> extraFolders)
    : m_modelFolder(fs::absolute(model).parent_path()), m_extraFolders(std::move(extraFolders)) {}

const SideFiles::Listing& SideFiles::listing(const fs::path& folder) {
    const auto [place, isNew] = m_listings.try_emplace(folder.string());
    std::error_code error;
    std::error_code ignored;
    if (isNew)
        for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
             entry.increment(error)) {
            const std::string name = entry->path().filename().string();
            place->second.emplace(foldedName(name), Entry{name, entry->is_directory(ignored)});
        }
    return place->second;
}

std::optional<fs::path> SideFiles::follow(fs::path folder, const fs::path& steps) {
    if (isOrdinaryFile(folder / steps))
        return folder / steps;
    for (const fs::path& step : steps) {
        if (step == "/" || step == "." || step == "..") {
            folder /= step;
            continue;
        }
        const auto [first, last] = listing(folder).equal_range(foldedName(step.string()));
        if (first == last)
            return std::nullopt;
        const bool isExact = std::any_of(first, last, [&](const auto& entry) { return entry.second.name == step; });
        folder /= isExact ? step : fs::path(first->second.name);
    }
    return isOrdinaryFile(folder) ? std::optional(folder) : std::nullopt;
}

std::vector<SideFiles::Place>& SideFiles::places() {
    if (!m_places.empty())
        return m_places;
    for (const fs::path& folder : m_extraFolders)
        m_places.push_back({folder, 4});
    m_places.push_back({m_modelFolder, 2});
    // Other folders beside the model's may belong to other models, with textures of the same names.
    for (const auto& [key, sibling] : listing(m_modelFolder.parent_path()))
        for (const char* start : {"tex", "map", "image", "img", "material", "sourceimages"})
            if (sibling.isFolder && key.starts_with(start))
                m_places.push_back({m_modelFolder.parent_path() / sibling.name, 1});
    return m_places;
}

void SideFiles::addToIndex(Index& index, const fs::path& folder, int depth) {
    ++m_indexedFolders;
    const Listing& entries = listing(folder);
    for (const auto& [key, entry] : entries)
        if (!entry.isFolder)
            index[key].push_back(folder);
    for (const auto& [key, entry] : entries)
        if (entry.isFolder && depth > 0 && m_indexedFolders < mostIndexedFolders && !key.starts_with('.'))
            addToIndex(index, folder / entry.name, depth - 1);
}

std::optional<fs::path> SideFiles::search(Place& place, const fs::path& name) {
    if (!place.index)
        addToIndex(place.index.emplace(), place.folder, place.depth);
    if (const auto holders = place.index->find(foldedName(name.string())); holders != place.index->end())
        for (const fs::path& folder : holders->second)
            if (auto found = follow(folder, name))
                return found;
    return std::nullopt;
}

std::optional<fs::path> SideFiles::find(const std::string& name, const fs::path& base, Reach reach) {
    auto file = findAny(name, base, reach);
    m_hasMissed = m_hasMissed || !file;
    if (file && !isNamedLikePicture(*file))
        if (const auto standIn = standInKind(mapFile(*file).view))
            throw Error(inQuotes(file->filename().string()) + " is " + *standIn + ", not the file itself");
    return file;
}

std::optional<fs::path> SideFiles::findAny(const std::string& name, const fs::path& base, Reach reach) {
    auto file = locate(name, base, reach);
    if (!file) {
        // The file whose name has exactly these bytes in some code page; of several, none is known to be the one.
        std::set<fs::path> matches;
        for (const std::string& reading : codePageReadings(name))
            if (const auto match = locate(reading, base, reach))
                matches.insert(*match);
        if (matches.size() == 1)
            file = *matches.begin();
    }
    if (file)
        m_found.insert(*file);
    return file;
}

std::optional<fs::path> SideFiles::locate(const std::string& name, const fs::path& base, Reach reach) {
    const std::string typed = replaced(replaced(std::string(trimmed(name)), "\\", "/"), "file://", "");
    std::vector<fs::path> spellings = {typed};
    if (const std::string decoded = percentDecoded(typed); decoded != typed)
        spellings.emplace_back(decoded);
    // Ever shorter tails of the path, which drops drive letters and the author's own folders.
    for (const fs::path& spelling : spellings)
        for (auto first = spelling.begin(); first != spelling.end(); ++first) {
            fs::path tail;
            std::for_each(first, spelling.end(), [&](const fs::path& step) { tail /= step; });
            if (auto found = follow(base, tail))
                return found;
            if (auto found = base == m_modelFolder ? std::nullopt : follow(m_modelFolder, tail))
                return found;
        }

    if (reach == Reach::Search)
        for (Place& place : places())
            for (const fs::path& spelling : spellings)
                if (auto found = search(place, spelling.filename()))
                    return found;
    return std::nullopt;
}

} // namespace oriel
