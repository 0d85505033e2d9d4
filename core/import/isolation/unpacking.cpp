#include "core/import/isolation/unpacking.h"

#include "core/import/isolation/reader_process.h"
#include "core/import/isolation/transfer.h"

#include <cstdlib>
#include <system_error>

namespace oriel {

UnpackedZip::Folder::Folder() {
    std::string name = (std::filesystem::temp_directory_path() / "oriel-XXXXXX").string();
    if (!mkdtemp(name.data()))
        throw Error("no temporary folder can be made to unpack it: " + std::generic_category().message(errno));
    path = std::filesystem::canonical(name);
}

UnpackedZip::Folder::~Folder() {
    // An unpacker that has just been killed may still add one file.
    std::error_code error;
    for (int attempt = 0; attempt < 3; ++attempt)
        std::filesystem::remove_all(path, error);
}

UnpackedZip::UnpackedZip(const ZipPath& path, const Progress& progress)
    : m_unpacker({readerProgram().string(), ORIEL_VERSION, std::string(unpackingTask), path.archive.string(),
                  path.member, top().string()},
                 {}),
      m_choice(unflattened<ZipChoice>(resultOf(m_unpacker, progress))) {}

} // namespace oriel
