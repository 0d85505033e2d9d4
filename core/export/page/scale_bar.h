#pragma once

#include "core/export/page/painter.h"

#include <string>

namespace oriel {

struct ScaleBar {
    double unitsPerDot = 1; ///< Model units in one unit of the painter.
    double metresPerUnit = 1;
    double longest = 200; ///< In the painter's units, as is the next.
    double textHeight = 12;
    std::string note = {};
    Ink ink = blackInk; ///< Of the text.
    Ink halo = noInk;

    /// Gives the text a halo, so that it shows on a picture.
    ScaleBar onPicture(bool isDark) &&;
    /// Black and white, so that it shows on anything. `foot` is the bar's bottom-left corner.
    void draw(Painter& painter, glm::dvec2 foot) const;
    /// As plates have it, with figures from 0 above it.
    void drawNumbered(Painter& painter, glm::dvec2 foot) const;
};

} // namespace oriel
