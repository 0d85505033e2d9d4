#pragma once

#include "core/export/sheet/sheet_source.h"
#include "core/export/writers/file_format.h"

namespace oriel {

/// Chooses the scale and the paper, and lays the pages out. With `viewsApart` each view has a page to itself.
/// Throws Error or Cancelled.
Sheet composeSheet(SheetSource source, const ExportOptions& options, const FileFormat& format, bool viewsApart,
                   const Progress& progress = {});

/// For views that were placed by hand over others, or beyond the paper.
Texts placingWarnings(const Sheet& sheet);

} // namespace oriel
