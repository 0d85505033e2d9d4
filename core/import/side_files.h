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
    /// `base` is the folder of the file that gave the name. Finds only ordinary files.
    std::optional<std::filesystem::path> find(const std::string& name, const std::filesystem::path& base,
                                              Reach reach = Reach::Search);
    /// For a file that the model names, whether or not it is drawn: it joins `found`, and so is never written over.
    void note(const std::string& name, const std::filesystem::path& base) { find(name, base, Reach::Named); }
    const std::set<std::filesystem::path>& found() const { return m_found; }

private:
    using Listing = std::map<std::string, std::filesystem::path>; ///< By name in lower case.

    std::optional<std::filesystem::path> locate(const std::string& name, const std::filesystem::path& base,
                                                Reach reach);
    const Listing& listing(const std::filesystem::path& folder);
    std::optional<std::filesystem::path> follow(std::filesystem::path folder, const std::filesystem::path& steps);
    std::optional<std::filesystem::path> search(const std::filesystem::path& folder, const std::filesystem::path& name,
                                                int depth);

    std::filesystem::path m_modelFolder;
    std::vector<std::filesystem::path> m_extraFolders;
    std::map<std::filesystem::path, Listing> m_listings;
    std::set<std::filesystem::path> m_found;
};

} // namespace oriel
