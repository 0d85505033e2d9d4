#pragma once

#include "core/export/job/export_job.h"
#include "core/export/job/picture.h"
#include "core/export/job/stage_source.h"
#include "core/export/writers/file_format.h"

namespace oriel {

/// Every picture of the views, in order: each one's frames, faces and eyes. Throws FieldError.
std::vector<Picture> picturesOf(const std::vector<NamedShot>& views, const ExportOptions& options,
                                const FileFormat& format, const StageSource& stages);

/// Throws FieldError if the format cannot hold the picture.
void checkFits(const Picture& picture, const ExportOptions& options, const FileFormat& format);

} // namespace oriel
