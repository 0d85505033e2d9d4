#pragma once

#include "core/export/job/export_plan.h"

namespace oriel {

/// What a sequence shows, at its frames and between them.
struct Motion {
    size_t frameCount = 1;
    std::function<Shot(double frame)> shotAt; ///< Frames count from 0.
};

/// By the plan's options, to whose warnings and notes it adds. Throws FieldError.
Motion motionOf(const std::vector<NamedShot>& stops, ExportPlan& plan, double aspect);

} // namespace oriel
