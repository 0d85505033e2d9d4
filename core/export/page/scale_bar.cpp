#include "core/export/page/scale_bar.h"

#include "core/base/units.h"

#include <QGuiApplication>
#include <QLoggingCategory>
#include <QPainter>
#include <QPainterPath>

#include <array>
#include <cmath>

namespace oriel {

void prepareForText() {
    static std::array<std::string, 3> words = {"oriel", "-platform", "offscreen"};
    static std::array<char*, 4> arguments = {words[0].data(), words[1].data(), words[2].data(), nullptr};
    static int count = 3;
    if (QCoreApplication::instance())
        return;
    QLoggingCategory::setFilterRules("default.warning=false"); // Qt would complain that there is no desktop session.
    new QGuiApplication(count, arguments.data());              // It lasts as long as the program.
}

void ScaleBar::draw(QPainter& painter, QPointF foot) const {
    const double units = roundStep(longest * unitsPerDot);
    const double length = units / unitsPerDot;
    const double height = 0.4 * textHeight;
    const int parts = std::lround(units / std::pow(10, std::floor(std::log10(units) + 1e-9))) == 2 ? 4 : 5;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF whole(foot.x(), foot.y() - height, length, height);
    // Only the long sides get an outline, so that the bar measures exactly.
    painter.fillRect(whole.adjusted(0, -height / 6, 0, height / 6), Qt::black);
    for (int part = 1; part < parts; part += 2)
        painter.fillRect(QRectF(whole.x() + length * part / parts, whole.y(),
                                length / parts - (part == parts - 1 ? height / 6 : 0), height),
                         Qt::white);

    QFont font;
    font.setPixelSize(100);
    QPainterPath text;
    text.addText(0, 0, font,
                 QString::fromStdString(formatLength(units, metresPerUnit) + (note.empty() ? "" : "    " + note)));
    text = QTransform::fromTranslate(whole.right() + 0.6 * textHeight, foot.y() + 0.15 * textHeight)
               .scale(textHeight / 100, textHeight / 100)
               .map(text);
    painter.strokePath(text, QPen(isOnDark ? QColor(0, 0, 0, 160) : Qt::white, textHeight / 6, Qt::SolidLine,
                                  Qt::RoundCap, Qt::RoundJoin));
    painter.fillPath(text, isOnDark ? Qt::white : Qt::black);
    painter.restore();
}

} // namespace oriel
