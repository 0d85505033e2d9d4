#pragma once

#include "core/import/formats/fbx/meshes.h"

namespace oriel::fbx {

/// Samples a take's curves into the keys of a clip, which starts at 0.
Animation sampleTake(const Take& take, const Hierarchy& hierarchy, const std::vector<Morphing>& morphing,
                     Reading& reading);

} // namespace oriel::fbx
