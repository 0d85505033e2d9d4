#pragma once

#include "core/base/progress.h"
#include "core/export/maps/geo_module.h"
#include "core/scene/query/heights/top_surface.h"
#include "core/view/frame.h"

#include <filesystem>

namespace oriel {

/// What makes a picture a map.
struct PlannedMap {
    std::optional<GeoTags> tags; ///< Nothing for a view that is not a plan, and has only a pixel size.
    glm::dmat4 gridFromWorld{1};
    Texts warnings = {};
    // Each is empty for none.
    std::filesystem::path heightsFile = {};
    std::filesystem::path worldFile = {};
    std::filesystem::path systemFile = {}; ///< GDAL's side file, which names the system of a picture that cannot.

    std::vector<std::filesystem::path> paths() const { return {heightsFile, worldFile, systemFile}; }
    // These are for a plan, with the frame of its picture.
    CellGrid cellsOf(const Frame& frame) const { return {{tags->west, tags->north}, tags->pixelSize, frame.eyeSize}; }
    TopSurface surfaceIn(const Frame& frame, bool prefersGround) const;

    /// For the picture of this frame. May return a warning; throws Error or Cancelled.
    std::optional<std::string> writeSideFiles(const Frame& frame, const Progress& progress) const;
};

} // namespace oriel
