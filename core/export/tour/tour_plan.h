#pragma once

#include "core/export/job/export_plan.h"

namespace oriel {

/// Gives the plan its one file, still without a name: a panorama from where each view stands, then a plan of each
/// level. Its `tour` says how they belong together. Throws FieldError.
void planTour(ExportPlan& plan, const std::vector<NamedShot>& views, const ExportJob& job);

} // namespace oriel
