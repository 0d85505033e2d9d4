#pragma once

#include "core/base/text.h"
#include "core/import/formats/scans/coordinate_system.h"
#include "core/import/formats/scans/text_rows.h"

namespace oriel::scans {

/// What the columns of a text cloud mean.
struct Columns {
    using Triple = std::array<size_t, 3>;

    Triple position = {0, 1, 2};
    std::optional<Triple> normal;
    std::optional<Triple> colour;
    double colourScale = 1; ///< 255 for colours that run to 1.
    std::vector<size_t> scalars;
    Texts scalarNames;
    CoordinateSystem system;
    std::string doubt; ///< A guess that the user should know of.
};

/// Some rows from all over a file, in its order.
using RowSample = std::vector<Cells>;

/// None unless the header names x, y and z in some way.
std::optional<Columns> namedColumns(const Cells& header, const RowSample& sample);
/// By the values alone. `intensityLeads` is for formats that put it before colour. None without three numbers in a row.
std::optional<Columns> guessedColumns(const RowSample& sample, bool intensityLeads);

} // namespace oriel::scans
