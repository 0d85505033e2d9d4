#pragma once

#include "core/import/scene_builder.h"

/// One reader for each format; `readModel` chooses from the table in readers.cpp.
namespace oriel {

void readObj(Bytes bytes, SceneBuilder& builder);
void readPly(Bytes bytes, SceneBuilder& builder);
void readStl(Bytes bytes, SceneBuilder& builder);
void readGltf(Bytes bytes, SceneBuilder& builder);
void read3mf(Bytes bytes, SceneBuilder& builder);
void readWithAssimp(Bytes bytes, SceneBuilder& builder);
Texts assimpExtensions();

/// In this process, with no protection from a reader's faults. Throws Error with the cause alone.
Scene readModel(const std::filesystem::path& file, const ImportOptions& options = {});

} // namespace oriel
