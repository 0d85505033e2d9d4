#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace oriel {

/// Finds the files that a model names, though the names were written on another machine.
class SideFiles {
public:
    SideFiles(const std::filesystem::path& model, std::vector<std::filesystem::path> extraFolders);

    enum class Reach {
        Named,  ///< Where the name points, or beside the model.
        Search, ///< Also in the folders around it.
    };

    const std::filesystem::path& modelFolder() const { return m_modelFolder; }
    /// `base` is the folder of the file that gave the name. Finds only ordinary files. Throws Error for a Git LFS
    /// pointer or a web page, unless it is named like a picture: those are left for their decoding to explain.
    std::optional<std::filesystem::path> find(const std::string& name, const std::filesystem::path& base,
                                              Reach reach = Reach::Search);
    /// Like `find`, whatever the file holds.
    std::optional<std::filesystem::path> findAny(const std::string& name, const std::filesystem::path& base,
                                                 Reach reach = Reach::Search);
    /// For a file that the model names, whether or not it is drawn: it joins `found`, and so is never written over.
    void note(const std::string& name, const std::filesystem::path& base) { findAny(name, base, Reach::Named); }
    const std::set<std::filesystem::path>& found() const { return m_found; }
    /// Whether `find` has ever failed.
    bool hasMissedAny() const { return m_hasMissed; }

private:
    struct Entry {
        std::string name;
        bool isFolder = false;
    };
    using Listing = std::multimap<std::string, Entry>; ///< By folded name.
    /// For each folded name, the folders that hold a file of that name, in the order of searching.
    using Index = std::map<std::string, std::vector<std::filesystem::path>>;
    /// A folder that is searched, down to a depth.
    struct Place {
        std::filesystem::path folder;
        int depth = 0;
        std::optional<Index> index = {};
    };

    std::optional<std::filesystem::path> locate(const std::string& name, const std::filesystem::path& base,
                                                Reach reach);
    const Listing& listing(const std::filesystem::path& folder);
    std::optional<std::filesystem::path> follow(std::filesystem::path folder, const std::filesystem::path& steps);
    std::vector<Place>& places();
    void addToIndex(Index& index, const std::filesystem::path& folder, int depth);
    std::optional<std::filesystem::path> search(Place& place, const std::filesystem::path& name);

    std::filesystem::path m_modelFolder;
    std::vector<std::filesystem::path> m_extraFolders;
    std::map<std::string, Listing> m_listings; ///< By folder.
    std::vector<Place> m_places;
    size_t m_indexedFolders = 0;
    std::set<std::filesystem::path> m_found;
    bool m_hasMissed = false;
};

} // namespace oriel
