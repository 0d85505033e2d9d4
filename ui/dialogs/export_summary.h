#pragma once

#include "core/export/job/export_plan.h"

#include <QString>

namespace oriel {

/// Its size, pages, frames and files, in a few short sentences.
QString summaryOf(const ExportPlan& plan);

} // namespace oriel
