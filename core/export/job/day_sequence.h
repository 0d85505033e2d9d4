#pragma once

#include "core/export/job/export_job.h"
#include "core/export/job/stage_source.h"

namespace oriel {

/// Throws FieldError where a date has no place to go with it, or where flags would both place and aim the sun.
void checkDaylight(const ExportJob& job, const std::vector<NamedShot>& views, const StageSource& stages);

/// The same shot at each frame's time of day. Throws FieldError.
std::vector<Shot> throughTheDay(const Shot& shot, const ExportOptions& options, const Stage& stage);

} // namespace oriel
