#pragma once

#include "core/drawing/drawing.h"

namespace oriel {

/// The pieces that lie within a rectangle.
std::vector<DrawnLine> piecesWithin(const DrawnLine& line, glm::dvec2 min, glm::dvec2 max);

/// About as wide as a text of figures will be, in millimetres of paper.
double figuresWidth(const DrawnText& text);

/// Breaks contours where their labels lie. It is for paper and screens; in CAD a contour must stay in one piece.
void openGapsForLabels(Drawing& drawing, double unitsPerMillimetre);

} // namespace oriel
