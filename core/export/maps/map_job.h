#pragma once

#include "core/export/job/export_plan.h"

/// Where maps come into the planning of an export. These throw FieldError.
namespace oriel {

/// With what a map needs and the flags leave open: an orthographic top view, and nothing around the model.
ExportJob withMapDefaults(ExportJob job);

/// A round one, at which the model is some thousands of pixels across.
GroundLength usualPixelSize(const Stage& stage);

/// Refuses options of maps that do not go with the job's views, its format or its other options.
void checkMapOptions(const ExportJob& job, const std::vector<NamedShot>& views, const StageSource& stages);

/// Makes the view show whole square pixels: of the model, with their edges at multiples of their size, or of the part
/// that the view frames. A top view is turned north up.
Picture mapPicture(Shot shot, const Stage& stage, const ExportOptions& options);

/// Names a file and checks it, given the flag to blame and a pattern.
using MapFileNamer = std::function<std::filesystem::path(const std::string& flag, const std::string& pattern,
                                                         const std::string& addedEnding)>;
void nameMapFiles(Picture& picture, const ExportJob& job, const MapFileNamer& name);

/// It states its place by design, so no advice on metadata can keep that secret.
bool isGeoTiff(const ExportPlan& plan);
void addMapWarnings(ExportPlan& plan, bool hasSurveyCoordinates);

} // namespace oriel
