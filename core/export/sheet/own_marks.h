#pragma once

#include "core/export/job/export_job.h"
#include "core/export/job/stage_source.h"

namespace oriel {

/// The views of a sheet, each with only its own marks: those that a saved view keeps, or else those of the scene that
/// it can see. A mark that none can see goes to the view in which it is longest.
std::vector<NamedShot> withOwnMarks(std::vector<NamedShot> views, const ExportJob& job, const StageSource& stages);

} // namespace oriel
