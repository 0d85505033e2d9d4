#pragma once

#include "core/export/job/export_job.h"

namespace oriel {

/// The end of a name by which players know panoramas, stereo and quilts, such as `-360-tb` or `_qs8x6a0.75`.
/// It is empty unless it holds for all that the views would put into files like `output`.
std::string playersHints(std::span<const NamedShot> views, const ExportOptions& options, const std::string& output);

} // namespace oriel
