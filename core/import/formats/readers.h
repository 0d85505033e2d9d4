#pragma once

#include "core/import/scene_builder.h"
#include "core/scene/model/radiance_map.h"

/// One reader for each format; `readInto` chooses from the table in readers.cpp.
namespace oriel {

void readObj(Bytes bytes, SceneBuilder& builder);
void readPly(Bytes bytes, SceneBuilder& builder);
void readStl(Bytes bytes, SceneBuilder& builder);
void readGltf(Bytes bytes, SceneBuilder& builder);
void read3mf(Bytes bytes, SceneBuilder& builder);
void readFbx(Bytes bytes, SceneBuilder& builder);
void readAmf(Bytes bytes, SceneBuilder& builder);
void readOff(Bytes bytes, SceneBuilder& builder);
/// Also LAZ and COPC.
void readLas(Bytes bytes, SceneBuilder& builder);
void readE57(Bytes bytes, SceneBuilder& builder);
/// Also CSV and PTS.
void readXyz(Bytes bytes, SceneBuilder& builder);
/// For a .txt file, which may be any other text too.
bool holdsRowsOfPoints(const Bytes& bytes);
void readPtx(Bytes bytes, SceneBuilder& builder);
void readIfc(Bytes bytes, SceneBuilder& builder);
void readCollada(Bytes bytes, SceneBuilder& builder);
/// For a file under another name, such as a .kmz archive.
bool holdsCollada(const Bytes& bytes);
void readStep(Bytes bytes, SceneBuilder& builder);
void readIges(Bytes bytes, SceneBuilder& builder);
/// IFC has the syntax of STEP, and sometimes its ending too.
bool holdsIfc(const Bytes& bytes);
void readSplat(Bytes bytes, SceneBuilder& builder);
void readSpz(Bytes bytes, SceneBuilder& builder);
void readSog(Bytes bytes, SceneBuilder& builder);
/// For the meta.json of a loose SOG, whose ending is not that of models alone.
bool holdsSogMeta(const Bytes& bytes);
void readWithAssimp(Bytes bytes, SceneBuilder& builder);
Texts assimpExtensions();

using ModelReader = void (*)(Bytes, SceneBuilder&);
/// All but Assimp, by ending.
const std::map<std::string, ModelReader>& readersByEnding();
/// In lower case and without dots.
Texts readableExtensions();

// These run in this process, with no protection from a reader's faults. They throw Error with the cause alone.

/// Reads the builder's file, and leaves the builder to be finished.
void readInto(SceneBuilder& builder);
/// Reads and finishes it, and settles an up axis that it leaves open.
Scene readModel(SceneBuilder& builder);
RadianceMap readRadianceMap(const std::filesystem::path& file);

} // namespace oriel
