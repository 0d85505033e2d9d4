#pragma once

#include "core/export/sheet/page_content.h"
#include "core/export/writers/row_writer.h"

namespace oriel {

/// On white paper.
CairoSurface opaqueImageOf(const Pixels& pixels);

/// Asks for one page after another. Throws Error, and passes on what `pageAt` throws.
void writePdf(const Sheet& sheet, size_t pageCount, const std::function<PageContent(size_t)>& pageAt, OutputFile& file);
/// Paints a band of rows at a time, on white paper, and leaves the writer unfinished. Throws Error.
void writePageRows(const PageContent& page, const PictureSpec& spec, RowWriter& writer);

} // namespace oriel
