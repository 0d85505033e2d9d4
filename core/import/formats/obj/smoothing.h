#pragma once

#include "core/import/formats/obj/obj_chunk.h"

namespace oriel::obj {

/// Gives normals to the faces that have none, if the file has `s` statements: faces of one smoothing group share the
/// normal at each vertex that they share, and faces of no group are flat. Call it while polygons are still whole.
void applySmoothingGroups(std::vector<Chunk>& chunks, MeshData& pools);

} // namespace oriel::obj
