#include "core/import/formats/readers.h"

#include "core/base/text.h"

#include <algorithm>

namespace oriel {
namespace {

using Reader = void (*)(Bytes, SceneBuilder&);

/// Assimp reads all other formats. docs/formats.md says what it gets wrong in these.
const std::map<std::string, Reader> ownReaders = {{"obj", readObj},   {"ply", readPly},  {"stl", readStl},
                                                  {"gltf", readGltf}, {"glb", readGltf}, {"vrm", readGltf},
                                                  {"3mf", read3mf},   {"amf", readAmf},  {"off", readOff}, {"fbx", readFbx}};

} // namespace

Texts readableExtensions() {
    Texts extensions = assimpExtensions();
    for (const auto& [extension, reader] : ownReaders)
        if (std::ranges::count(extensions, extension) == 0)
            extensions.push_back(extension);
    std::ranges::sort(extensions);
    return extensions;
}

void readInto(SceneBuilder& builder) {
    const std::filesystem::path& file = builder.file;
    Bytes bytes = mapFile(file);
    if (bytes.view.empty())
        throw Error("the file is empty");
    if (bytes.view.starts_with("version https://git-lfs"))
        throw Error("it is a Git LFS pointer, not the model itself");
    const auto own = ownReaders.find(replaced(lowerCase(file.extension().string()), ".", ""));
    (own == ownReaders.end() ? readWithAssimp : own->second)(std::move(bytes), builder);
}

} // namespace oriel
