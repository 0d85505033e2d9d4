#pragma once

#include "core/import/import.h"
#include "core/scene/model/radiance_map.h"

/// What the reading program does beside importModel. They throw FileError or Cancelled.
namespace oriel {

/// The model's Scene::sideFiles, in less time than importing it takes.
Texts sideFilesOf(const std::filesystem::path& model, const ImportOptions& options);

/// A Radiance .hdr or an OpenEXR file.
RadianceMap importRadianceMap(const std::filesystem::path& file);

} // namespace oriel
