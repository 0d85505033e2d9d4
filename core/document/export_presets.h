#pragma once

#include "core/export/job/export_job.h"

namespace oriel {

/// What an export is for.
enum class Product { Picture, Panorama, Dome, Print, Film, Map };

struct ExportPreset {
    Product product;
    const char* label;
    Assignments options;
    const char* ending = "";
    const Preset* view = nullptr;

    bool isDrawingSet() const;
};

const std::vector<ExportPreset>& exportPresets();

/// Null if there is none of that name.
const Preset* viewPreset(std::string_view name);
/// Keeps those of the options that the preset has no say in.
ExportOptions withPreset(ExportOptions options, const ExportPreset& preset);
/// The places for a tour, or the plans and elevations for a drawing set. None where the preset's own choice is right.
Texts viewsSuiting(const ExportPreset& preset, std::span<const NamedView> saved);

} // namespace oriel
