#pragma once

#include "core/export/job/export_options.h"
#include "core/export/output_image.h"

namespace oriel {

/// Adds what each flat view has drawn over it: dimensions, contours, a vessel's section and the like. In a view of lines
/// it takes the marks over too. Throws Error or Cancelled.
void layDrawingsOver(OutputImage& image, const ExportOptions& options, std::span<const NamedView> savedViews,
                     const Progress& progress = {});
/// Adds the scale bar and the measurements, if the options ask for them, and the legends. Throws Error.
void annotate(OutputImage& image, const ExportOptions& options);

} // namespace oriel
