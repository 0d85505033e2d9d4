#pragma once

#include "core/export/job/export_job.h"
#include "core/export/job/stage_source.h"

namespace oriel {

/// The shots that a job asks for, each with all that the job puts on top: its overrides, and what a true scale or a
/// page needs. It does not look at any mesh. Throws FieldError.
std::vector<NamedShot> chosenViews(const ExportJob& job, const StageSource& stages);

/// With the endings by which players recognise panoramas and stereo, such as `name-360-tb.jpg`, where they hold for
/// all that the job would write.
std::string suggestedName(const ExportJob& job);

} // namespace oriel
