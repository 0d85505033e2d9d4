#pragma once

#include "core/export/job/sheet_options.h"
#include "core/export/page/paper_drawing.h"

namespace oriel {

/// What stands at the foot of a page.
struct PageFoot {
    enum class Kind { None, Line, TitleBlock };

    Kind kind = Kind::Line;
    SheetOptions options = {}; ///< With the title and the project that are in force.
    std::optional<PlanScale> barScale = {};
    double metresPerUnit = 1;
    std::string scaleNote = {}; ///< Such as "1:50" or "As noted"; empty where nothing is to scale.
    size_t page = 0;
    size_t pageCount = 1;

    /// The part of the paper within the margins that is left for views. It is the same on each page.
    PaperBox roomWithin(const PaperBox& printable) const;
    Drawing drawnWithin(const PaperBox& printable) const;
};

} // namespace oriel
