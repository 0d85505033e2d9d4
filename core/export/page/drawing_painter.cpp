#include "core/export/page/drawing_painter.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oriel {
namespace {

void addPolyline(cairo_t* context, std::span<const glm::dvec2> points, bool isClosed) {
    cairo_new_sub_path(context);
    for (const glm::dvec2& point : points)
        cairo_line_to(context, point.x, point.y);
    if (isClosed)
        cairo_close_path(context);
}

void useColour(cairo_t* context, Colour colour) {
    const glm::dvec3 shares = glm::dvec3(colour.srgb) / 255.0;
    cairo_set_source_rgb(context, shares.r, shares.g, shares.b);
}

/// Within the present path. Along a line that rises at 45°, x + y stays the same.
void strokeHatching(cairo_t* context, double spacing, double weight) {
    cairo_clip(context);
    PaperBox box;
    cairo_clip_extents(context, &box.min.x, &box.min.y, &box.max.x, &box.max.y);
    const double step = std::max(spacing, 2 * weight) * std::numbers::sqrt2;
    for (double line = std::ceil((box.min.x + box.min.y) / step); line * step <= box.max.x + box.max.y; ++line) {
        cairo_move_to(context, line * step - box.max.y, box.max.y);
        cairo_line_to(context, line * step - box.min.y, box.min.y);
    }
    cairo_set_line_width(context, weight);
    cairo_stroke(context);
}

void paintArea(cairo_t* context, const DrawnArea& area, const DrawingPen& pen) {
    cairo_save(context);
    for (const std::vector<glm::dvec2>& loop : area.loops)
        addPolyline(context, loop, true);
    if (area.hatchSpacing) {
        useColour(context, Colour{glm::u8vec3(255)});
        cairo_fill_preserve(context);
    }
    useColour(context, area.colour);
    if (area.hatchSpacing)
        strokeHatching(context, *area.hatchSpacing, std::max(hatchWeight, pen.finest));
    else
        cairo_fill(context);
    cairo_restore(context);
}

void strokeLine(cairo_t* context, const DrawnLine& line, double weight) {
    const std::vector<double> dashes = dashesOf(line);
    addPolyline(context, line.points, line.isClosed);
    cairo_set_line_width(context, weight);
    cairo_set_dash(context, dashes.data(), int(dashes.size()), 0);
    cairo_stroke(context);
}

void paintText(CairoPainter& painter, const DrawnText& text, bool hasHalo) {
    cairo_save(painter.context());
    cairo_translate(painter.context(), text.position.x, text.position.y);
    cairo_rotate(painter.context(), -glm::radians(text.turn));
    painter.drawText(text.text, {-text.anchor * painter.textWidth(text.text, text.height), 0},
                     {text.height, {text.colour.srgb, 255}, hasHalo && text.colour.srgb.g < 200 ? whiteInk : noInk});
    cairo_restore(painter.context());
}

} // namespace

DrawingPen penOver(const Frame& frame, double pixelsPerMillimetre) {
    return {frame.look.background.isDark() ? DrawingHalo::Everything : DrawingHalo::Lettering,
            0.7 / pixelsPerMillimetre};
}

void paintLayer(CairoPainter& painter, const Drawing& drawing, DrawingLayer layer, const DrawingPen& pen) {
    cairo_t* context = painter.context();
    for (const DrawnArea& area : drawing.areas)
        if (area.layer == layer)
            paintArea(context, area, pen);

    cairo_save(context);
    // The corners of cut walls stay sharp.
    cairo_set_line_join(context, CAIRO_LINE_JOIN_MITER);
    cairo_set_miter_limit(context, 2);
    cairo_set_source_rgba(context, 1, 1, 1, 0.55);
    for (const DrawnLine& line : drawing.lines)
        if (line.layer == layer && pen.halo == DrawingHalo::Everything)
            strokeLine(context, line, std::max(line.weight, pen.finest) + 0.4);
    for (const DrawnLine& line : drawing.lines)
        if (line.layer == layer) {
            useColour(context, line.colour);
            strokeLine(context, line, std::max(line.weight, pen.finest));
        }
    cairo_restore(context);

    for (const DrawnText& text : drawing.texts)
        if (text.layer == layer && text.height > 0)
            paintText(painter, text, pen.halo != DrawingHalo::None);
}

void paintDrawing(CairoPainter& painter, const Drawing& drawing, const DrawingPen& pen) {
    for (const DrawingLayer layer : drawingLayers())
        paintLayer(painter, drawing, layer, pen);
}

} // namespace oriel
