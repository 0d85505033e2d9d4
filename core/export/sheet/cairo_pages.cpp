#include "core/export/sheet/cairo_pages.h"

#include <cairo-pdf.h>

#include <algorithm>

namespace oriel {
namespace {

constexpr double pointsPerMillimetre = 72 / 25.4;

void paintBitmap(cairo_t* context, cairo_surface_t* image, const PaperBox& box) {
    const glm::dvec2 pixel =
        box.size() / glm::dvec2(cairo_image_surface_get_width(image), cairo_image_surface_get_height(image));
    cairo_save(context);
    cairo_translate(context, box.min.x, box.min.y);
    cairo_scale(context, pixel.x, pixel.y);
    cairo_set_source_surface(context, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(context), CAIRO_FILTER_NEAREST);
    cairo_paint(context);
    cairo_restore(context);
}

void paintVectors(CairoPainter& painter, const PageContent& page, DrawingLayer layer, double finest) {
    for (const PageContent::Vectors& vectors : page.vectors)
        paintLayer(painter, vectors.drawing, layer, {vectors.halo, finest});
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

CairoSurface opaqueImageOf(const Pixels& pixels) {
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

void writePdf(const Sheet& sheet, size_t pageCount, const std::function<PageContent(size_t)>& pageAt,
              OutputFile& file) {
    const CairoSurface surface(cairo_pdf_surface_create_for_stream(appendTo, &file, 1, 1));
    cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATOR, "Oriel " ORIEL_VERSION);
    cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_TITLE, printable(sheet.title).c_str());
    if (!sheet.author.empty())
        cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_AUTHOR, printable(sheet.author).c_str());
    const auto check = [&](const CairoPainter& painter) {
        if (cairo_surface_status(surface.get()) == CAIRO_STATUS_WRITE_ERROR)
            file.fail();
        painter.check();
    };
    for (size_t index = 0; index < pageCount; ++index) {
        PageContent page = pageAt(index);
        cairo_pdf_surface_set_size(surface.get(), page.size.x * pointsPerMillimetre, page.size.y * pointsPerMillimetre);
        CairoPainter painter(surface.get(), pointsPerMillimetre);
        for (PageContent::Bitmap& bitmap : page.bitmaps)
            paintBitmap(painter.context(), opaqueImageOf(std::exchange(bitmap.pixels, {})).get(), bitmap.box);
        for (const DrawingLayer layer : drawingLayers())
            paintVectors(painter, page, layer, 0);
        cairo_show_page(painter.context());
        if (index + 1 == pageCount)
            cairo_surface_finish(surface.get());
        check(painter);
    }
}

void writePageRows(const PageContent& page, const PictureSpec& spec, RowWriter& writer) {
    constexpr size_t mostBandPixels = 8 << 20;
    const double pixelsPerMillimetre = spec.dpi.value() / 25.4;
    std::vector<CairoSurface> images;
    images.reserve(page.bitmaps.size());
    for (const PageContent::Bitmap& bitmap : page.bitmaps)
        images.push_back(opaqueImageOf(bitmap.pixels));

    const int bandHeight = int(mostBandPixels / size_t(spec.size.x));
    for (int top = 0; top < spec.size.y; top += bandHeight) {
        const CairoSurface band(
            cairo_image_surface_create(CAIRO_FORMAT_RGB24, spec.size.x, std::min(bandHeight, spec.size.y - top)));
        std::ranges::fill(wordsOf(band.get()), 0xffffffff);
        cairo_surface_mark_dirty(band.get());
        cairo_surface_set_device_offset(band.get(), 0, -top);
        CairoPainter painter(band.get(), pixelsPerMillimetre);
        for (size_t index = 0; index < images.size(); ++index) {
            // On whole pixels, so that it is not blurred.
            const PaperBox& box = page.bitmaps[index].box;
            const auto whole = [&](glm::dvec2 length) {
                return glm::max(glm::round(length * pixelsPerMillimetre), 1.0) / pixelsPerMillimetre;
            };
            paintBitmap(painter.context(), images[index].get(),
                        PaperBox::at(glm::round(box.min * pixelsPerMillimetre) / pixelsPerMillimetre, whole(box.size())));
        }
        for (const DrawingLayer layer : drawingLayers())
            paintVectors(painter, page, layer, 0.5 / pixelsPerMillimetre);
        painter.check();

        const std::span<const uint32_t> words = wordsOf(band.get());
        std::vector<uint8_t> rows(words.size() * spec.pixelBytes(), 255);
        for (size_t pixel = 0; pixel < words.size(); ++pixel)
            for (size_t channel = 0; channel < 3; ++channel)
                rows[pixel * spec.pixelBytes() + channel] = uint8_t(words[pixel] >> (16 - 8 * channel));
        writer.write(rows);
    }
}

} // namespace oriel
