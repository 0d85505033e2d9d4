#pragma once

#include "core/base/error.h"
#include "core/base/text.h"

/// A model within a zip is named as if the zip were a folder: site.zip/houses/first.obj.
namespace oriel {

struct ZipPath {
    std::filesystem::path archive;
    std::string member; ///< Empty for its main model.
};

/// Nothing unless the path is a zip's, or leads through one.
std::optional<ZipPath> zipPathOf(const std::filesystem::path& model);
/// The zip that holds the model, or else the model's own file.
std::filesystem::path fileHolding(const std::filesystem::path& model);

/// A zip was opened by its own name, and none of its models is the main one.
class SeveralModels : public FileError {
public:
    SeveralModels(const std::filesystem::path& asked, const Texts& members);

    /// The zip, or a folder within it.
    const std::filesystem::path& asked() const { return m_asked; }
    std::filesystem::path archive() const { return fileHolding(m_asked); }
    /// Paths from the top of the zip.
    const Texts& members() const { return m_members; }

private:
    std::filesystem::path m_asked;
    Texts m_members;
};

} // namespace oriel
