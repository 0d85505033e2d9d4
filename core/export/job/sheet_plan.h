#pragma once

#include "core/export/job/finds_plan.h"
#include "core/export/sheet/sheet_source.h"

namespace oriel {

/// Throws FieldError for an option that does not suit the job's kind of file.
void checkSheetOptions(const ExportJob& job);

/// Each of the job's models that is shown, as a scene of its own.
std::vector<FindSource> findsAmong(const ExportJob& job);

/// Gives the name of a file, for its flag, pattern and labels.
using FileNaming = std::function<std::filesystem::path(const std::string&, const std::string&, const PictureLabels&)>;

/// Lays the pages out, and gives the plan its sheet and its files. Throws Error or Cancelled.
void planSheet(ExportPlan& plan, SheetSource source, const ExportJob& job, const FileNaming& nameFile,
               const Progress& progress = {});

} // namespace oriel
