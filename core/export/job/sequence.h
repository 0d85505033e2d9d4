#pragma once

#include "core/export/job/export_job.h"
#include "core/export/job/stage_source.h"

namespace oriel {

/// One shot for each frame of the options' sequence. Throws FieldError.
std::vector<Shot> framesOf(const std::vector<NamedShot>& stops, const ExportOptions& options, double aspect,
                           const StageSource& stages);

} // namespace oriel
