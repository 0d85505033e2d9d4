#pragma once

#include "core/export/job/paper.h"
#include "core/export/page/legend.h"
#include "core/export/page/paper_drawing.h"

/// Small pieces of a page, as drawings on paper.
namespace oriel {

std::string capitalised(const std::string& text);
/// Smaller if it is too wide, and where that will not do, cut short with an ellipsis.
DrawnText fittedText(DrawnText text, double widest);
/// Broken between words.
Texts wrappedLines(const std::string& text, double height, double widest);
DrawnLine ruledLine(std::vector<glm::dvec2> points, double weight, bool isClosed = false);

/// Numbered from 0, with its top-left corner at the origin.
Drawing scaleBarDrawing(PlanScale scale, double metresPerUnit, double longest);
/// With its top-left corner at the origin.
Drawing legendDrawing(const Legend& legend);

} // namespace oriel
