#pragma once

#include "core/export/sheet/page_foot.h"
#include "core/export/sheet/sheet_source.h"
#include "core/export/writers/file_format.h"

namespace oriel {

struct SheetLayout {
    std::vector<SheetBlock> blocks; ///< In their places.
    std::vector<glm::dvec2> pageSizes;
    double margin = 0;
    PageFoot foot = {}; ///< As far as all pages have it in common.
    double fill = 0;    ///< See PackedPages.
};

/// At the scale that was asked for, or else the largest usual one that suits; on the paper that was asked for, or else
/// the smallest that will do. Throws Error or Cancelled.
SheetLayout layOutSheet(SheetSource& source, const ExportOptions& options, const FileFormat& format, bool viewsApart,
                        const Progress& progress);

} // namespace oriel
