#pragma once

#include "core/document/document.h"
#include "core/export/job/export_job.h"

namespace oriel {

/// Of one viewport, with the others and the saved views on offer. `sceneFile` is empty where there is none.
ExportJob exportJobFor(const Workspace& workspace, int viewport, Scenes scenes, const std::filesystem::path& sceneFile);
/// Of the active viewport.
ExportJob exportJobFor(const Document& document);

/// The job, under a relative name. A picture of the viewport keeps all that it shows; one of other views follows them.
SavedExport savedExportOf(const ExportJob& job, const std::string& name);

/// What a viewport is called: its standard view or camera, or else its projection.
std::string viewportName(const View& view);

/// The `oriel render` line, quoted for a POSIX shell, that does a job of this document. Throws Error.
std::string renderCommand(const Document& document, const ExportJob& job);

} // namespace oriel
