#pragma once

#include "core/export/job/export_options.h"
#include "core/export/output_image.h"

namespace oriel {

/// Adds the scale bar and the measurements, if the options ask for them, and the legends. Throws Error.
void annotate(OutputImage& image, const ExportOptions& options);

} // namespace oriel
