#include "core/export/job/export_plan.h"
#include "core/export/page/overlay_painter.h"
#include "core/export/page/scale_bar.h"

#include <QImage>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

ScaleBar scaleBarFor(const Frame& frame, const ExportOptions& options, double textHeight) {
    const Frustum frustum = frame.camera.frustum().value_or(Frustum());
    return {(frustum.max.x - frustum.min.x) / frame.panes()[0].area.size.x,
            frame.stage->metresPerUnit(),
            std::min(0.35 * frame.size().x, 25 * textHeight),
            textHeight,
            options.scale ? options.scale->text() : "",
            frame.look.background.isDark()};
}

void drawMeasurements(QPainter& painter, const OutputImage::Part& part, std::span<const Measurement> measurements,
                      double textHeight) {
    constexpr int textDots = 12;
    QFont font;
    font.setPixelSize(textDots);
    painter.save();
    painter.setClipRect(part.corner.x, part.corner.y, part.frame.size().x, part.frame.size().y);
    painter.setFont(font);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(textHeight / textDots, textHeight / textDots);
    OverlayPainter(part.frame, part.corner, textHeight / textDots).drawMeasurements(painter, measurements);
    painter.restore();
}

} // namespace

void annotate(OutputImage& image, const ExportOptions& options, const std::vector<Measurement>& measurements) {
    if (!options.scaleBar && !options.showsMeasurements)
        return;
    const glm::dvec2 size(image.spec.size);
    const double textHeight =
        options.scale ? 3 * options.dotsPerInch() / 25.4 : std::max(11.0, std::min(size.x, size.y) / 50);
    prepareForText();
    image.decorate = [=, parts = image.parts, spec = image.spec](std::span<uint8_t> rows, int firstRow) {
        QImage band(rows.data(), spec.size.x, int(rows.size() / spec.rowBytes()), qsizetype(spec.rowBytes()),
                    spec.hasAlpha ? QImage::Format_RGBA8888 : QImage::Format_RGB888);
        QPainter painter(&band);
        painter.translate(0, -firstRow);
        for (const OutputImage::Part& part : parts)
            if (options.showsMeasurements)
                drawMeasurements(painter, part, measurements, textHeight);
        if (const double inset = 5.0 / 3 * textHeight; options.scaleBar)
            scaleBarFor(parts[0].frame, options, textHeight).draw(painter, {std::round(inset), size.y - inset});
    };
}

} // namespace oriel
