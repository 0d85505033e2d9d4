#pragma once

#include "core/export/job/export_job.h"
#include "core/export/job/stage_source.h"

/// What the conventions of plates and sheets do to the views that a job has chosen.
namespace oriel {

/// Whether the job puts its views on pages, or makes a DXF drawing of each.
bool makesSheet(const ExportJob& job);

/// Names that tell the views apart, for the flags that concern one of them.
Texts viewKeys(const std::vector<NamedShot>& views);
/// Throws ModelMismatch for the flag if there is none such.
size_t indexOfView(const Texts& keys, const std::string& wanted, const std::string& flag);

/// Turns a tablet's back over, crops the views as the job asks, and lights them from the upper left. Throws FieldError.
void suitPlates(std::vector<NamedShot>& views, const ExportJob& job, const StageSource& stages);

} // namespace oriel
