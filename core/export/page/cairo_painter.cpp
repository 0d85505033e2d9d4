#include "core/export/page/cairo_painter.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <pango/pangocairo.h>

#include <array>
#include <numbers>

namespace oriel {
namespace {

/// Text is set at this height and then scaled, so that its width is proportional to its height on any surface.
constexpr double layoutHeight = 100;

Owned<PangoLayout, g_object_unref> layoutOf(const std::string& text) {
    const Owned<PangoContext, g_object_unref> context(
        pango_font_map_create_context(pango_cairo_font_map_get_default()));
    const Owned<cairo_font_options_t, cairo_font_options_destroy> unhinted(cairo_font_options_create());
    cairo_font_options_set_antialias(unhinted.get(), CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(unhinted.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(unhinted.get(), CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context.get(), unhinted.get());
    pango_context_set_round_glyph_positions(context.get(), FALSE);

    const Owned<PangoFontDescription, pango_font_description_free> font(pango_font_description_from_string("Sans"));
    pango_font_description_set_absolute_size(font.get(), layoutHeight * PANGO_SCALE);
    Owned<PangoLayout, g_object_unref> layout(pango_layout_new(context.get()));
    pango_layout_set_font_description(layout.get(), font.get());
    // A ligature would be one character in a PDF file, where a search for "find" then fails.
    const Owned<PangoAttrList, pango_attr_list_unref> attributes(pango_attr_list_new());
    pango_attr_list_insert(attributes.get(), pango_attr_font_features_new("liga=0"));
    pango_layout_set_attributes(layout.get(), attributes.get());
    pango_layout_set_text(layout.get(), printable(text).c_str(), -1);
    return layout;
}

} // namespace

std::span<uint32_t> wordsOf(cairo_surface_t* image) {
    if (cairo_surface_status(image) != CAIRO_STATUS_SUCCESS)
        throw std::bad_alloc();
    cairo_surface_flush(image);
    return {reinterpret_cast<uint32_t*>(cairo_image_surface_get_data(image)),
            size_t(cairo_image_surface_get_width(image)) * size_t(cairo_image_surface_get_height(image))};
}

Pixels pixelsOfImage(cairo_surface_t* image) {
    const std::span<const uint32_t> words = wordsOf(image);
    Pixels pixels{{cairo_image_surface_get_width(image), cairo_image_surface_get_height(image)},
                  std::vector<uint8_t>(4 * words.size())};
    uint8_t* to = pixels.rgba.data();
    for (const uint32_t word : words) {
        if (const uint32_t alpha = word >> 24; alpha > 0) {
            for (int channel = 0; channel < 3; ++channel)
                to[channel] = uint8_t((word >> (16 - 8 * channel) & 255) * 255 / alpha);
            to[3] = uint8_t(alpha);
        }
        to += 4;
    }
    return pixels;
}

cairo_status_t appendToText(void* text, const unsigned char* bytes, unsigned count) noexcept {
    try {
        static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
    } catch (const std::exception&) {
        return CAIRO_STATUS_NO_MEMORY;
    }
    return CAIRO_STATUS_SUCCESS;
}

std::string printable(const std::string& text) {
    const std::string valid = GlibText(g_utf8_make_valid(withoutControls(text).c_str(), -1)).get();
    // XML refuses these two, which are no characters.
    return replaced(replaced(valid, "\uFFFE", "\uFFFD"), "\uFFFF", "\uFFFD");
}

double letteringWidth(const std::string& text, double height) {
    int width = 0;
    pango_layout_get_size(layoutOf(text).get(), &width, nullptr);
    return pango_units_to_double(width) * height / layoutHeight;
}

CairoPainter::CairoPainter(cairo_surface_t* surface, double scale) : m_context(cairo_create(surface)) {
    cairo_scale(context(), scale, scale);
    cairo_set_line_cap(context(), CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(context(), CAIRO_LINE_JOIN_ROUND);
}

void CairoPainter::check() const {
    for (const cairo_status_t status : {cairo_status(context()), cairo_surface_status(cairo_get_target(context()))})
        if (status != CAIRO_STATUS_SUCCESS)
            throw Error(std::string("the page could not be drawn: ") + cairo_status_to_string(status));
}

void CairoPainter::use(Ink ink) const {
    const glm::dvec4 shares = glm::dvec4(ink) / 255.0;
    cairo_set_source_rgba(context(), shares.r, shares.g, shares.b, shares.a);
}

void CairoPainter::strokePath(const Stroke& stroke) const {
    const std::array dots = {0.0, 3 * stroke.width};
    use(stroke.ink);
    cairo_set_line_width(context(), stroke.width);
    cairo_set_dash(context(), dots.data(), stroke.isDotted ? 2 : 0, 0);
    cairo_stroke(context());
}

void CairoPainter::fillBox(glm::dvec2 corner, glm::dvec2 size, Ink ink, double cornerRadius) {
    constexpr double quarter = std::numbers::pi / 2;
    constexpr std::array<glm::dvec2, 4> clockwise = {{{1, 1}, {0, 1}, {0, 0}, {1, 0}}};
    for (size_t index = 0; index < clockwise.size(); ++index) {
        const glm::dvec2 centre = corner + cornerRadius + clockwise[index] * (size - 2 * cornerRadius);
        cairo_arc(context(), centre.x, centre.y, cornerRadius, double(index) * quarter, double(index + 1) * quarter);
    }
    use(ink);
    cairo_fill(context());
}

void CairoPainter::drawSegments(std::span<const Segment> segments, const Stroke& stroke) {
    for (const auto& [from, to] : segments) {
        cairo_move_to(context(), from.x, from.y);
        cairo_line_to(context(), to.x, to.y);
    }
    strokePath(stroke);
}

void CairoPainter::drawDot(glm::dvec2 centre, double radius, Ink fill, const Stroke& rim) {
    cairo_arc(context(), centre.x, centre.y, radius, 0, 2 * std::numbers::pi);
    use(fill);
    cairo_fill_preserve(context());
    strokePath(rim);
}

void CairoPainter::drawText(const std::string& text, glm::dvec2 start, const Lettering& lettering) {
    const auto layout = layoutOf(text);
    PangoLayoutLine* line = pango_layout_get_line_readonly(layout.get(), 0);
    cairo_save(context());
    cairo_translate(context(), start.x, start.y);
    cairo_scale(context(), lettering.height / layoutHeight, lettering.height / layoutHeight);
    if (lettering.halo != noInk) {
        cairo_move_to(context(), 0, 0);
        pango_cairo_layout_line_path(context(), line);
        strokePath({lettering.halo, layoutHeight / 6});
    }
    use(lettering.ink);
    cairo_move_to(context(), 0, 0);
    pango_cairo_show_layout_line(context(), line);
    cairo_new_path(context());
    cairo_restore(context());
}

double CairoPainter::textWidth(const std::string& text, double height) {
    return letteringWidth(text, height);
}

} // namespace oriel
