#pragma once

#include "core/import/formats/ply_header.h"
#include "core/import/scene_builder.h"

namespace oriel::splats {

/// Plain or compressed.
bool describesSplats(const ply::Header& header);
/// `text` is the whole file.
void readSplatPly(const ply::Header& header, std::string_view text, SceneBuilder& builder);

} // namespace oriel::splats
