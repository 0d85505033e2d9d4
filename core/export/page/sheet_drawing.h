#pragma once

#include "core/base/output_file.h"
#include "core/export/page/sheet.h"
#include "core/export/pixels.h"

namespace oriel {

/// Renders the picture of one cell, at the page's dots per inch.
using CellPictures = std::function<Pixels(size_t index)>;

/// Throws Error, and passes on what `pictures` throws.
void writeSheetPdf(const Sheet& sheet, double dotsPerInch, const CellPictures& pictures, OutputFile& file);
Pixels sheetPixels(const Sheet& sheet, double dotsPerInch, const CellPictures& pictures);

} // namespace oriel
