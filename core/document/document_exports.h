#pragma once

#include "core/document/document.h"
#include "core/workspace/exporting.h"

namespace oriel {

/// Of the active viewport.
ExportJob exportJobFor(const Document& document);

/// The `oriel render` line, quoted for a POSIX shell, that does a job of this document. Throws Error.
std::string renderCommand(const Document& document, const ExportJob& job);

} // namespace oriel
