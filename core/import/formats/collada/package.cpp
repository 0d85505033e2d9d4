#include "core/import/formats/collada/package.h"

#include <pugixml.hpp>

#include <algorithm>

namespace oriel::collada {

Package::Package(Bytes bytes) : m_archive(std::move(bytes)), m_paths(m_archive.paths()) {
    if (m_archive.has("manifest.xml")) {
        pugi::xml_document manifest;
        manifest.load_string(read("manifest.xml").c_str());
        const std::string_view url = trimmed(manifest.document_element().child_value());
        if (const auto main = find(url.substr(0, url.find('#'))))
            m_documents = {*main};
    }
    if (m_documents.empty())
        std::ranges::copy_if(m_paths, std::back_inserter(m_documents), [](const std::string& path) {
            return lowerCase(path).ends_with(".dae") && !path.starts_with("__MACOSX");
        });
}

std::optional<std::string> Package::find(std::string_view url) const {
    namespace fs = std::filesystem;
    const fs::path named = replaced(percentDecoded(url), "\\", "/");
    if (!named.has_filename())
        return std::nullopt;
    const fs::path folder = m_documents.empty() ? fs::path() : fs::path(m_documents[0]).parent_path();
    if (const std::string path = (folder / named).lexically_normal().string(); m_archive.has(path))
        return path;
    const auto namesake = std::ranges::find(m_paths, lowerCase(named.filename().string()),
                                            [](const fs::path& path) { return lowerCase(path.filename().string()); });
    return namesake == m_paths.end() ? std::nullopt : std::optional(*namesake);
}

} // namespace oriel::collada
