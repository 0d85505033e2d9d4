#pragma once

#include "core/import/formats/zip/archive.h"

#include <optional>

namespace oriel::collada {

/// A ZIP archive with a document and its textures: a .zae or a .kmz file.
class Package {
public:
    static bool isOne(std::string_view bytes) { return bytes.starts_with("PK\3\4"); }

    explicit Package(Bytes bytes);

    /// The paths of its Collada documents; only the main one if a manifest names that.
    const Texts& documents() const { return m_documents; }
    std::string read(const std::string& path) const { return m_archive.read(path); }
    /// The path of a file that the first document names.
    std::optional<std::string> find(std::string_view url) const;

private:
    zip::Archive m_archive;
    Texts m_paths;
    Texts m_documents;
};

} // namespace oriel::collada
