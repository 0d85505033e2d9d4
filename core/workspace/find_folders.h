#pragma once

#include "core/export/job/finds_plan.h"
#include "core/workspace/opening.h"

namespace oriel {

bool isFolderOfModels(const ModelSource& source);

/// With each folder replaced by the models and scenes in and below it, in the order of their names, where 2 comes
/// before 10. A scene takes the place of the models that it names. Throws FileError for a folder that has none.
std::vector<ModelSource> withFoldersOpened(const std::vector<ModelSource>& sources);

/// Makes the job of a find that has just been opened. Throws Error.
using FindJobMaker = std::function<ExportJob(Opened&)>;

/// Plates of the sources, of which each file is one find. Only the options and the output of `common` count.
/// See planFinds.
ExportPlan planFindFiles(const std::vector<ModelSource>& sources, ExportJob common, const FindJobMaker& jobFor,
                         const std::function<void(const std::string&)>& leftOut, const Progress& progress);

} // namespace oriel
