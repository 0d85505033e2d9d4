#include "core/export/page/scale_bar.h"

#include "core/base/units.h"

#include <cmath>

namespace oriel {
namespace {

long firstDigit(double roundNumber) {
    return std::lround(roundNumber / std::pow(10, std::floor(std::log10(roundNumber) + 1e-9)));
}

void drawChequers(Painter& painter, glm::dvec2 foot, glm::dvec2 size, int parts) {
    const double outline = size.y / 6;
    // Only the long sides get an outline, so that the bar measures exactly.
    painter.fillBox({foot.x, foot.y - size.y - outline}, {size.x, size.y + 2 * outline}, blackInk, 0);
    for (int part = 1; part < parts; part += 2)
        painter.fillBox({foot.x + size.x * part / parts, foot.y - size.y},
                        {size.x / parts - (part == parts - 1 ? outline : 0), size.y}, whiteInk, 0);
}

} // namespace

ScaleBar ScaleBar::onPicture(bool isDark) && {
    ink = isDark ? whiteInk : blackInk;
    halo = isDark ? Ink(0, 0, 0, 160) : whiteInk;
    return std::move(*this);
}

void ScaleBar::draw(Painter& painter, glm::dvec2 foot) const {
    const double units = roundStep(longest * unitsPerDot);
    const double length = units / unitsPerDot;
    drawChequers(painter, foot, {length, 0.4 * textHeight}, firstDigit(units) == 2 ? 4 : 5);
    painter.drawText(formatLength(units, metresPerUnit) + (note.empty() ? "" : "    " + note),
                     foot + glm::dvec2(length + 0.6 * textHeight, 0.15 * textHeight), {textHeight, ink, halo});
}

void ScaleBar::drawNumbered(Painter& painter, glm::dvec2 foot) const {
    const double units = roundStep(longest * unitsPerDot);
    const double length = units / unitsPerDot;
    const long digit = firstDigit(units);
    drawChequers(painter, foot, {length, 0.4 * textHeight}, digit == 1 ? 10 : (digit == 2 ? 4 : 5));

    const std::string whole = formatLength(units, metresPerUnit);
    const double number = parseNumber(whole.substr(0, whole.find(' '))).value_or(0);
    const Lettering figures{0.8 * textHeight, ink, halo};
    int steps = digit == 5 ? 5 : 2;
    if (length / steps < painter.textWidth(formatNumber(number), figures.height) + figures.height / 2)
        steps = 1;
    for (int step = 0; step <= steps; ++step) {
        const std::string figure = formatNumber(number * step / steps, 4);
        const double x = length * step / steps - painter.textWidth(figure, figures.height) / 2;
        painter.drawText(step == steps ? whole : figure, foot + glm::dvec2(x, -0.7 * textHeight), figures);
    }
    if (!note.empty())
        painter.drawText(note, foot + glm::dvec2(length + painter.textWidth(whole, textHeight), 0),
                         {textHeight, ink, halo});
}

} // namespace oriel
