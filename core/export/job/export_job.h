#pragma once

#include "core/base/input_files.h"
#include "core/export/job/export_options.h"
#include "core/export/job/file_names.h"
#include "core/view/film/flight.h"
#include "core/view/overrides.h"

namespace oriel {

/// Something to take a picture of.
struct NamedShot {
    std::string name;
    Shot shot;
    glm::dvec4 place{0, 0, 1, 1}; ///< In the layout: left, top, width and height, as shares of the whole.
};

/// An export as it was asked for. planExport says what comes of it.
struct ExportJob {
    Scenes scenes;
    Shot shot; ///< The active viewport's.
    std::vector<NamedShot> viewports = {};
    std::vector<NamedView> savedViews = {};
    /// They go on top of whichever views are chosen.
    Overrides overrides = {};
    ExportOptions options = {};
    /// A pattern for filledName. Empty for a picture that stays in memory.
    std::string output = {};
    /// If there is one, all names are relative to it and must stay within it.
    std::filesystem::path folder = {};
    /// What {model} and {folder} stand for, where that is not the first model's name and folder.
    std::optional<SourceLabel> source = {};
    /// What was read for the job, beside its models and environments.
    InputFiles otherInputs = {};
    std::vector<Flight> flights = {};
};

} // namespace oriel
