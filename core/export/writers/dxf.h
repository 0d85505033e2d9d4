#pragma once

#include "core/base/output_file.h"
#include "core/drawing/drawing.h"

namespace oriel {

/// In the drawing's own units at 1:1. `unitsPerMillimetre` sizes its lettering, dashes and hatching. The caller commits
/// the file.
void writeDxf(const Drawing& drawing, double metresPerUnit, double unitsPerMillimetre, OutputFile& file);

} // namespace oriel
