#pragma once

#include "core/export/job/export_job.h"
#include "core/workspace/workspace.h"

namespace oriel {

/// Of one viewport, with the others and the saved views on offer. `sceneFile` is empty where there is none.
ExportJob exportJobFor(const Workspace& workspace, int viewport, Scenes scenes, const std::filesystem::path& sceneFile);

/// The job, under a relative name. A picture of the viewport keeps all that it shows; one of other views follows them.
SavedExport savedExportOf(const ExportJob& job, const std::string& name);

/// What a viewport is called: its standard view or camera, or else its projection.
std::string viewportName(const View& view);

} // namespace oriel
