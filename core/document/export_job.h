#pragma once

#include "core/document/document.h"
#include "core/export/export.h"

namespace oriel {

/// Of one viewport, with the others and the saved views on offer.
ExportJob exportJobFor(const Workspace& workspace, int viewport, Scenes scenes);

/// What a viewport is called: its standard view or camera, or else its projection.
std::string viewportName(const View& view);

/// The `oriel render` line, quoted for a POSIX shell, that makes the active viewport's picture. Throws Error.
std::string renderCommand(const Document& document, ExportOptions options, const Assignments& overrides,
                          const std::string& output);

} // namespace oriel
