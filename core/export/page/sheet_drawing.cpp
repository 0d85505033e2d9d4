#include "core/export/page/sheet_drawing.h"

#include "core/export/page/cairo_painter.h"
#include "core/export/page/scale_bar.h"

#include <cairo-pdf.h>

#include <algorithm>

namespace oriel {
namespace {

constexpr double textHeight = 3.2; // Millimetres.

std::span<uint32_t> wordsOf(cairo_surface_t* image) {
    if (cairo_surface_status(image) != CAIRO_STATUS_SUCCESS)
        throw std::bad_alloc();
    cairo_surface_flush(image);
    return {reinterpret_cast<uint32_t*>(cairo_image_surface_get_data(image)),
            size_t(cairo_image_surface_get_width(image)) * size_t(cairo_image_surface_get_height(image))};
}

/// On white paper.
CairoSurface imageOf(const Pixels& pixels) {
    CairoSurface image(cairo_image_surface_create(CAIRO_FORMAT_RGB24, pixels.size.x, pixels.size.y));
    const uint8_t* from = pixels.rgba.data();
    for (uint32_t& word : wordsOf(image.get())) {
        const auto onWhite = [&](int channel) { return uint32_t(255 - (255 - from[channel]) * from[3] / 255); };
        word = 255U << 24 | onWhite(0) << 16 | onWhite(1) << 8 | onWhite(2);
        from += 4;
    }
    cairo_surface_mark_dirty(image.get());
    return image;
}

void drawPicture(cairo_t* page, const Pixels& pixels, glm::dvec2 centre, double dotsPerInch) {
    const double pixel = 25.4 / dotsPerInch;
    cairo_save(page);
    cairo_translate(page, centre.x, centre.y);
    cairo_scale(page, pixel, pixel);
    cairo_set_source_surface(page, imageOf(pixels).get(), -pixels.size.x / 2.0, -pixels.size.y / 2.0);
    cairo_pattern_set_filter(cairo_get_source(page), CAIRO_FILTER_NEAREST);
    cairo_paint(page);
    cairo_restore(page);
}

std::string capitalised(const std::string& text) {
    if (text.empty() || !isUtf8(text))
        return text;
    const char* rest = g_utf8_next_char(text.c_str());
    return GlibText(g_utf8_strup(text.c_str(), rest - text.c_str())).get() + std::string(rest);
}

/// The painter's unit is a millimetre.
void draw(const Sheet& sheet, double dotsPerInch, const CellPictures& pictures, CairoPainter& painter) {
    for (size_t index = 0; index < sheet.captions.size(); ++index) {
        const glm::dvec2 corner = sheet.cornerOf(index);
        drawPicture(painter.context(), pictures(index), corner + sheet.cell / 2.0, dotsPerInch);
        const std::string caption = capitalised(sheet.captions[index]);
        // A long one shrinks to its cell.
        const double height =
            textHeight * std::min(sheet.cell.x / std::max(painter.textWidth(caption, textHeight), 1e-6), 1.0);
        const glm::dvec2 start((sheet.cell.x - painter.textWidth(caption, height)) / 2,
                               sheet.cell.y + Sheet::captionHeight / 2 + 0.35 * height);
        painter.drawText(caption, corner + start, {height});
    }

    const glm::dvec2 end = sheet.page - Sheet::border;
    const double rule = end.y - Sheet::footerHeight / 2;
    painter.drawSegments(std::array{Segment{{Sheet::border, rule}, {end.x, rule}}}, {blackInk, 0.15});
    painter.drawText(sheet.title, end - glm::dvec2(painter.textWidth(sheet.title, textHeight), 0.75), {textHeight});
    if (sheet.scale)
        ScaleBar{1 / (1000 * sheet.scale->ratio() * sheet.metresPerUnit), sheet.metresPerUnit, 60, 3}.draw(
            painter, {Sheet::border, end.y - 1});
}

cairo_status_t appendTo(void* file, const unsigned char* bytes, unsigned count) noexcept {
    try {
        static_cast<OutputFile*>(file)->append({reinterpret_cast<const char*>(bytes), count});
    } catch (const std::exception&) {
        return CAIRO_STATUS_WRITE_ERROR;
    }
    return CAIRO_STATUS_SUCCESS;
}

} // namespace

void writeSheetPdf(const Sheet& sheet, double dotsPerInch, const CellPictures& pictures, OutputFile& file) {
    constexpr double pointsPerMillimetre = 72 / 25.4;
    const glm::dvec2 points = sheet.page * pointsPerMillimetre;
    const CairoSurface surface(cairo_pdf_surface_create_for_stream(appendTo, &file, points.x, points.y));
    cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATOR, "Oriel " ORIEL_VERSION);
    CairoPainter painter(surface.get(), pointsPerMillimetre);
    draw(sheet, dotsPerInch, pictures, painter);
    cairo_surface_finish(surface.get());
    if (cairo_surface_status(surface.get()) == CAIRO_STATUS_WRITE_ERROR)
        file.fail();
    painter.check();
}

Pixels sheetPixels(const Sheet& sheet, double dotsPerInch, const CellPictures& pictures) {
    Pixels result{glm::max(sheet.page * dotsPerInch / 25.4, 1.0), {}};
    const CairoSurface surface(cairo_image_surface_create(CAIRO_FORMAT_RGB24, result.size.x, result.size.y));
    CairoPainter painter(surface.get(), dotsPerInch / 25.4);
    painter.fillBox({-1, -1}, sheet.page + 2.0, whiteInk, 0);
    draw(sheet, dotsPerInch, pictures, painter);
    painter.check();
    for (const uint32_t word : wordsOf(surface.get()))
        result.rgba.insert(result.rgba.end(), {uint8_t(word >> 16), uint8_t(word >> 8), uint8_t(word), 255});
    return result;
}

} // namespace oriel
