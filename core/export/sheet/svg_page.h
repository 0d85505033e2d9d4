#pragma once

#include "core/base/output_file.h"
#include "core/export/sheet/page_content.h"

namespace oriel {

/// Its user unit is a millimetre. Each layer that is used is a group, which Inkscape takes for a layer. Throws Error.
void writeSvg(const Sheet& sheet, const PageContent& page, OutputFile& file);

} // namespace oriel
