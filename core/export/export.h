#pragma once

#include "core/base/progress.h"
#include "core/export/job/export_plan.h"
#include "core/export/pixels.h"
#include "core/render/tile_renderer.h"

namespace oriel {

struct ExportResult {
    std::vector<std::filesystem::path> files;
    Texts warnings; ///< The plan's, and those that came up on the way.
};

/// Throws Error or Cancelled; files that were finished by then stay.
ExportResult runExport(const ExportPlan& plan, TileRenderer& renderer, const Progress& progress = {});

/// The plan's first picture or its sheet, in memory; shrunk to fit `room`, if given. Throws Error or Cancelled.
Pixels renderPixels(const ExportPlan& plan, TileRenderer& renderer, std::optional<glm::ivec2> room = {},
                    const Progress& progress = {});
/// One page of the plan's sheet, likewise.
Pixels renderSheetPage(const ExportPlan& plan, size_t page, TileRenderer& renderer, glm::ivec2 room,
                       const Progress& progress = {});

} // namespace oriel
