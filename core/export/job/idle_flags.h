#pragma once

#include "core/export/job/export_plan.h"

namespace oriel {

/// A warning for each flag that changes the first picture of none of the plan's files.
Texts idleOverrides(const ExportPlan& plan, const Overrides& overrides);

} // namespace oriel
