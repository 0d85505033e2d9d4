#include "core/export/page/scale_bar.h"

#include "core/base/units.h"

#include <cmath>

namespace oriel {

ScaleBar ScaleBar::onPicture(bool isDark) && {
    ink = isDark ? whiteInk : blackInk;
    halo = isDark ? Ink(0, 0, 0, 160) : whiteInk;
    return std::move(*this);
}

void ScaleBar::draw(Painter& painter, glm::dvec2 foot) const {
    const double units = roundStep(longest * unitsPerDot);
    const double length = units / unitsPerDot;
    const double height = 0.4 * textHeight;
    const double outline = height / 6;
    const int parts = std::lround(units / std::pow(10, std::floor(std::log10(units) + 1e-9))) == 2 ? 4 : 5;
    // Only the long sides get an outline, so that the bar measures exactly.
    painter.fillBox({foot.x, foot.y - height - outline}, {length, height + 2 * outline}, blackInk, 0);
    for (int part = 1; part < parts; part += 2)
        painter.fillBox({foot.x + length * part / parts, foot.y - height},
                        {length / parts - (part == parts - 1 ? outline : 0), height}, whiteInk, 0);
    painter.drawText(formatLength(units, metresPerUnit) + (note.empty() ? "" : "    " + note),
                     foot + glm::dvec2(length + 0.6 * textHeight, 0.15 * textHeight), {textHeight, ink, halo});
}

} // namespace oriel
