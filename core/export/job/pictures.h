#pragma once

#include "core/export/job/export_job.h"
#include "core/export/job/export_plan.h"
#include "core/export/job/picture.h"
#include "core/export/job/stage_source.h"
#include "core/export/writers/file_format.h"

namespace oriel {

/// Every picture of the views, in order: each one's frames, faces and eyes. The plan gives the options, and
/// takes warnings and notes. Throws Error.
std::vector<Picture> picturesOf(const std::vector<NamedShot>& views, ExportPlan& plan);

/// Throws FieldError if the format cannot hold the picture.
void checkFits(const Picture& picture, const ExportOptions& options, const FileFormat& format);

} // namespace oriel
