#pragma once

#include "core/base/progress.h"
#include "core/export/job/export_plan.h"

namespace oriel {

struct FindSource {
    std::string name;
    /// Reads it, anew each time. Throws Error or Cancelled.
    std::function<ExportJob(const Progress&)> open;
};

/// Plates of finds that are in memory one at a time. `common` gives the options and the names of the files, and has no
/// scenes. A find that cannot be read or drawn is left out, and `leftOut` is told why. Throws Error or Cancelled.
ExportPlan planFinds(ExportJob common, std::span<const FindSource> finds,
                     const std::function<void(const std::string&)>& leftOut, const Progress& progress);

} // namespace oriel
