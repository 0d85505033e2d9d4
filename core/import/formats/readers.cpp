#include "core/import/formats/readers.h"

#include "core/base/text.h"
#include "core/import/foreign_files.h"
#include "core/import/stand_ins.h"
#include "core/import/survey.h"

#include <algorithm>

namespace oriel {
namespace {

/// Assimp reads all other formats. docs/formats.md says what it gets wrong in these.
const std::map<std::string, ModelReader> ownReaders = {
    {"3mf", read3mf},    {"amf", readAmf},     {"dae", readCollada}, {"zae", readCollada}, {"fbx", readFbx},
    {"glb", readGltf},   {"gltf", readGltf},   {"vrm", readGltf},    {"iges", readIges},   {"igs", readIges},
    {"obj", readObj},    {"off", readOff},     {"ply", readPly},     {"step", readStep},   {"stp", readStep},
    {"stl", readStl},    {"las", readLas},     {"laz", readLas},     {"e57", readE57},     {"ptx", readPtx},
    {"pts", readXyz},    {"xyz", readXyz},     {"csv", readXyz},     {"asc", readXyz},     {"ifc", readIfc},
    {"ifczip", readIfc}, {"splat", readSplat}, {"spz", readSpz},     {"sog", readSog},     {"xyzn", readXyz},
    {"xyzrgb", readXyz},
};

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

const std::map<std::string, ModelReader>& readersByEnding() {
    return ownReaders;
}

Texts readableExtensions() {
    Texts extensions = assimpExtensions();
    extensions.emplace_back("zip"); // Which is unpacked before it comes here.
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
    auto own = ownReaders.find(endingOf(file));
    if (own != ownReaders.end() && own->second == readStep && holdsIfc(bytes))
        own = ownReaders.find("ifc");
    const auto byContent = foreignFormatByContent(bytes.view);
    if (own != ownReaders.end() && byContent)
        throw Error(*byContent);
    if (own != ownReaders.end())
        own->second(std::move(bytes), builder);
    else if (endingOf(file) == "json" && holdsSogMeta(bytes))
        readSog(std::move(bytes), builder);
    else if (endingOf(file) == "txt" && holdsRowsOfPoints(bytes))
        readXyz(std::move(bytes), builder);
    else if (const auto refusal = byContent ? byContent : foreignFormatByEnding(file))
        readOrName(std::move(bytes), builder, *refusal);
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
