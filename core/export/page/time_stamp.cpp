#include "core/export/page/time_stamp.h"

#include <algorithm>

namespace oriel {

void drawTimeStamp(Painter& painter, const Frame& frame, glm::ivec2 corner, double textHeight) {
    const auto& date = frame.look.daylight.date;
    if (!date)
        return;
    const std::string day = date->dayText() + ", " + date->zoneText();
    for (const Pane& pane : frame.panes()) {
        // The day's line sets the width, so that the box keeps still in a film.
        const double ems = painter.textWidth(day, textHeight) / textHeight + 1.2;
        const double em = std::min(textHeight, 0.6 * pane.area.size.x / ems);
        const glm::dvec2 size = glm::round(glm::dvec2(ems, 4.1) * em);
        const glm::dvec2 start = glm::round(glm::dvec2(corner + pane.area.origin) +
                                            glm::dvec2(pane.area.size.x - size.x - 0.7 * em, 0.7 * em));
        painter.fillBox(start, size, {20, 22, 26, 200}, em / 3);
        painter.drawText(date->clockText(), start + glm::dvec2(0.6, 2.05) * em, {1.9 * em, whiteInk});
        painter.drawText(day, start + glm::dvec2(0.6, 3.45) * em, {em, whiteInk});
    }
}

} // namespace oriel
