#pragma once

#include "core/export/sheet/sheet_source.h"

namespace oriel {

struct BlockStyle {
    PlanScale scale;        ///< Of the views that have none of their own.
    glm::dvec2 looseSize{}; ///< The room for a view that has no scale.
    double dotsPerInch = 300;
    SheetArrangement arrangement = SheetArrangement::Packed;
    bool hasCaptions = true;
    bool captionsStateScale = false; ///< Also where it is the common one.
};

/// The views in the groups that stay together, each with its top-left corner at the origin. Throws FieldError.
std::vector<SheetBlock> blocksOf(const SheetSource& source, const BlockStyle& style);

} // namespace oriel
