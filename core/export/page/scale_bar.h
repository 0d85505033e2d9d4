#pragma once

#include <QPointF>

#include <string>

class QPainter;

namespace oriel {

/// Qt cannot draw text until it has an application; this makes one that needs no display, unless there is one.
void prepareForText();

struct ScaleBar {
    double unitsPerDot = 1; ///< Model units in one unit of the painter.
    double metresPerUnit = 1;
    double longest = 200; ///< In the painter's units, as is the next.
    double textHeight = 12;
    std::string note = {};
    bool isOnDark = false;

    /// Black and white, so that it shows on anything. `foot` is the bar's bottom-left corner.
    void draw(QPainter& painter, QPointF foot) const;
};

} // namespace oriel
