#include "ui/common/qt_painter.h"

#include "ui/common/widgets.h"

#include <QPainter>
#include <QPainterPath>

namespace oriel {
namespace {

QColor colourOf(Ink ink) {
    return {ink.r, ink.g, ink.b, ink.a};
}

QPen penOf(const Stroke& stroke) {
    return {colourOf(stroke.ink), stroke.width, stroke.isDotted ? Qt::DotLine : Qt::SolidLine, Qt::RoundCap,
            Qt::RoundJoin};
}

QFont fontOf(double height) {
    QFont font;
    font.setPixelSize(qRound(height));
    return font;
}

} // namespace

void QtPainter::fillBox(glm::dvec2 corner, glm::dvec2 size, Ink ink, double cornerRadius) {
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(colourOf(ink));
    m_painter.drawRoundedRect(QRectF(qt(corner), qt(corner + size)), cornerRadius, cornerRadius);
}

void QtPainter::drawSegments(std::span<const Segment> segments, const Stroke& stroke) {
    QList<QLineF> lines;
    for (const auto& [from, to] : segments)
        lines.append({qt(from), qt(to)});
    m_painter.setPen(penOf(stroke));
    m_painter.drawLines(lines);
}

void QtPainter::drawDot(glm::dvec2 centre, double radius, Ink fill, const Stroke& rim) {
    m_painter.setPen(penOf(rim));
    m_painter.setBrush(colourOf(fill));
    m_painter.drawEllipse(qt(centre), radius, radius);
}

void QtPainter::drawText(const std::string& text, glm::dvec2 start, const Lettering& lettering) {
    const QFont font = fontOf(lettering.height);
    if (lettering.halo != noInk) {
        QPainterPath outline;
        outline.addText(qt(start), font, qt(text));
        m_painter.strokePath(outline, penOf({lettering.halo, lettering.height / 6}));
        return m_painter.fillPath(outline, colourOf(lettering.ink));
    }
    m_painter.setFont(font);
    m_painter.setPen(colourOf(lettering.ink));
    m_painter.drawText(qt(start), qt(text));
}

double QtPainter::textWidth(const std::string& text, double height) {
    return QFontMetricsF(fontOf(height)).horizontalAdvance(qt(text));
}

} // namespace oriel
