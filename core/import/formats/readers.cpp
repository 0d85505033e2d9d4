#include "core/import/formats/readers.h"

#include "core/base/text.h"
#include "core/import/foreign_files.h"
#include "core/import/stand_ins.h"
#include "core/import/survey.h"

#include <algorithm>

namespace oriel {
namespace {

using Reader = void (*)(Bytes, SceneBuilder&);

/// Assimp reads all other formats. docs/formats.md says what it gets wrong in these.
const std::map<std::string, Reader> ownReaders = {
    {"obj", readObj},  {"ply", readPly}, {"stl", readStl},     {"gltf", readGltf},   {"glb", readGltf},
    {"vrm", readGltf}, {"3mf", read3mf}, {"dae", readCollada}, {"zae", readCollada}, {"amf", readAmf},
    {"off", readOff},  {"fbx", readFbx}, {"splat", readSplat}, {"spz", readSpz},     {"sog", readSog}};

/// Formats whose files or specifications say that y is up, or whose readers see to the matter themselves.
const std::set<std::string> formatsWithUpAxis = {"gltf", "glb", "vrm", "fbx", "dae", "zae", "x3d", "x3db", "wrl"};

std::string endingOf(const std::filesystem::path& file) {
    return replaced(lowerCase(file.extension().string()), ".", "");
}

/// Assimp lists a few programs' own formats, but reads only some of their files.
void readOrName(Bytes bytes, SceneBuilder& builder, const std::string& refusal) {
    if (std::ranges::count(assimpExtensions(), endingOf(builder.file)) == 0)
        throw Error(refusal);
    try {
        readWithAssimp(std::move(bytes), builder);
    } catch (const std::runtime_error&) {
        throw Error(refusal);
    }
}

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
    if (const auto kind = standInKind(bytes.view))
        throw Error("it is " + *kind + ", not the model itself; download the model again");
    const auto own = ownReaders.find(endingOf(file));
    const auto byContent = foreignFormatByContent(bytes.view);
    if (own != ownReaders.end() && byContent)
        throw Error(*byContent);
    if (own != ownReaders.end())
        own->second(std::move(bytes), builder);
    else if (const auto refusal = byContent ? byContent : foreignFormatByEnding(file))
        readOrName(std::move(bytes), builder, *refusal);
    else if (endingOf(file) == "json" && holdsSogMeta(bytes))
        readSog(std::move(bytes), builder);
    else if (holdsCollada(bytes))
        readCollada(std::move(bytes), builder);
    else
        readWithAssimp(std::move(bytes), builder);
}

Scene readModel(SceneBuilder& builder) {
    readInto(builder);
    Scene scene = builder.finish();
    if (!formatsWithUpAxis.contains(endingOf(builder.file)))
        assumeUpOfSurvey(scene, roughBounds(scene));
    return scene;
}

} // namespace oriel
