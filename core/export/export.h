#pragma once

#include "core/export/job/export_options.h"
#include "core/export/output_image.h"
#include "core/scene/stage/measurement.h"
#include "core/view/shot.h"

namespace oriel {

/// Something to take a picture of.
struct Subject {
    std::string name;
    Shot shot;
    glm::dvec4 place{0, 0, 1, 1}; ///< In the layout: left, top, width and height, as shares of the whole.
};

struct ExportJob {
    Scenes scenes;
    Shot shot;
    std::vector<Subject> viewports = {};
    std::vector<NamedView> savedViews = {};
    /// Flags that go on top of whichever views are chosen.
    Assignments overrides = {};
    ExportOptions options = {};
    /// May hold {model}, {view}, {frame}, {eye} and {face}; those that are needed and missing go at its end.
    std::string output = {};
    std::vector<Measurement> measurements = {};
};

struct ExportResult {
    std::vector<std::filesystem::path> files;
    Texts warnings;
};

/// Checks the whole job before it writes anything. Throws Error or Cancelled.
ExportResult runExport(const ExportJob& job, ImagePainter& painter, const Progress& progress = {});

/// What runExport would write.
struct ExportOutline {
    std::vector<std::filesystem::path> files;
    glm::ivec2 size{0}; ///< Of the first picture.
    size_t frames = 0;  ///< Of a sequence.
    std::optional<PlanScale> scale = {};
};
/// Throws Error.
ExportOutline outlineOf(const ExportJob& job);

/// 8-bit sRGB with straight alpha, top row first.
struct Pixels {
    glm::ivec2 size{0};
    std::vector<uint8_t> rgba;
};

/// The job's first picture or its sheet, in memory; shrunk to fit `room`, if given. Throws Error or Cancelled.
Pixels renderPixels(const ExportJob& job, ImagePainter& painter, std::optional<glm::ivec2> room = {},
                    const Progress& progress = {});

/// With the endings by which players recognise panoramas and stereo, such as `name-360-tb.jpg`.
std::string suggestedName(const Scenes& scenes, const View& view);

} // namespace oriel
