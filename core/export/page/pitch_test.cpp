#include "core/export/page/pitch_test.h"

#include "core/base/text.h"

namespace oriel {

void drawPitchTest(Painter& painter, glm::dvec2 size, const LightField& print, double step) {
    constexpr int bands = 11;
    const double height = size.y / bands;
    painter.fillBox({0, 0}, size, whiteInk, 0);
    for (int band = 0; band < bands; ++band) {
        const double pitch = print.lensesPerInch + step * (band - (bands - 1) / 2.0);
        const double period = print.dotsPerInch / pitch;
        const double top = std::round(band * height + 0.36 * height);
        painter.drawText(formatNumber(pitch, 7) + " lpi", {0.02 * size.x, top - 0.07 * height}, {0.26 * height});
        if (pitch <= 0 || period < 1)
            continue;
        // As in a print, a lens is centred on the middle of the sheet. Its left half is black.
        for (double lens = -std::ceil(size.x / 2 / period); lens * period < size.x / 2 + period; ++lens)
            painter.fillBox({size.x / 2 + (lens - 0.5) * period, top}, {period / 2, std::round(0.62 * height)},
                            blackInk, 0);
    }
}

} // namespace oriel
