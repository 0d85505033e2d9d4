#pragma once

#include "core/base/progress.h"
#include "core/base/subprocess.h"
#include "core/import/zip_paths.h"

namespace oriel {

/// `oriel-reader VERSION unpack ARCHIVE MEMBER FOLDER` answers as reader_protocol.h says, with a ZipChoice. It then
/// stays, to remove the folder should Oriel die.
constexpr std::string_view unpackingTask = "unpack";

/// Paths are from the top of the zip.
struct ZipChoice {
    std::string model; ///< Which was unpacked. Empty if the user must choose.
    Texts others;      ///< The models to choose from, or else the same model in other formats.
};

/// A model from a zip, with the files around it, in a private temporary folder that lasts as long as this object.
class UnpackedZip {
public:
    /// Throws Error with the cause alone, or Cancelled.
    UnpackedZip(const ZipPath& path, const Progress& progress);

    const ZipChoice& choice() const { return m_choice; }
    /// Stands for the top of the zip. Nothing lies beside it, where a search for textures might look.
    std::filesystem::path top() const { return m_folder.path / "zip"; }

private:
    struct Folder {
        Folder();
        Folder(const Folder&) = delete;
        Folder& operator=(const Folder&) = delete;
        ~Folder();

        std::filesystem::path path;
    };

    Folder m_folder;
    Subprocess m_unpacker;
    ZipChoice m_choice;
};

} // namespace oriel
