#pragma once

#include "core/export/job/export_job.h"
#include "core/export/job/picture.h"
#include "core/export/job/stage_source.h"

namespace oriel {

/// Views on one page, the orthographic ones at a common scale. Lengths are millimetres.
struct Sheet {
    static constexpr double border = 12;
    static constexpr double footerHeight = 14;
    static constexpr double captionHeight = 8;
    static constexpr double gutter = 4;

    glm::dvec2 page{0};
    int columns = 1;
    glm::dvec2 cell{0};                  ///< For a picture, without its caption and gutter.
    std::optional<PlanScale> scale = {}; ///< Empty when no view is orthographic.
    double metresPerUnit = 1;
    std::string title = {};
    Texts captions = {};

    /// Throws FieldError.
    static Sheet of(const std::vector<NamedShot>& views, const ExportOptions& options, const StageSource& stages);
    /// One for each view, at the options' dots per inch. Throws FieldError.
    std::vector<Picture> picturesOf(const std::vector<NamedShot>& views, const ExportOptions& options,
                                    const StageSource& stages) const;
    glm::dvec2 cornerOf(size_t index) const;
};

} // namespace oriel
