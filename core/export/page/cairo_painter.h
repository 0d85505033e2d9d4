#pragma once

#include "core/base/glib_pointers.h"
#include "core/export/page/painter.h"
#include "core/export/pixels.h"

#include <cairo.h>

#include <span>

namespace oriel {

using CairoSurface = Owned<cairo_surface_t, cairo_surface_destroy>;

/// Of an image with four bytes a pixel. Throws if there was no memory for it.
std::span<uint32_t> wordsOf(cairo_surface_t* image);
Pixels pixelsOfImage(cairo_surface_t* image);
/// Valid UTF-8, with no control characters.
std::string printable(const std::string& text);
/// Of one line of text, in the units of its height.
double letteringWidth(const std::string& text, double height);

/// Unlike Qt, Cairo and Pango draw text without an application object, which a library must not make for its caller.
class CairoPainter final : public Painter {
public:
    /// `scale` is the surface's units in one of the painter's.
    explicit CairoPainter(cairo_surface_t* surface, double scale = 1);

    cairo_t* context() const { return m_context.get(); }
    /// Cairo goes on in silence after a failure. Throws Error.
    void check() const;

    void fillBox(glm::dvec2 corner, glm::dvec2 size, Ink ink, double cornerRadius) override;
    void drawSegments(std::span<const Segment> segments, const Stroke& stroke) override;
    void drawDot(glm::dvec2 centre, double radius, Ink fill, const Stroke& rim) override;
    void drawText(const std::string& text, glm::dvec2 start, const Lettering& lettering) override;
    double textWidth(const std::string& text, double height) override;

private:
    void use(Ink ink) const;
    void strokePath(const Stroke& stroke) const;

    Owned<cairo_t, cairo_destroy> m_context;
};

} // namespace oriel
