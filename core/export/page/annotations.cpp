#include "core/export/page/annotations.h"

#include "core/base/error.h"
#include "core/export/page/drawing_painter.h"
#include "core/export/page/guide_painter.h"
#include "core/export/page/legend.h"
#include "core/export/page/overlay_painter.h"
#include "core/export/page/pitch_test.h"
#include "core/export/page/scale_bar.h"
#include "core/export/page/time_stamp.h"
#include "core/export/page/view_drawing.h"
#include "core/export/writers/file_format.h"
#include "core/view/clouds/colouring.h"
#include "core/view/finds/find_framing.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr int widestLayer = 4096; // Pixels; Cairo's images end at 32767.

ScaleBar scaleBarFor(const Frame& frame, const ExportOptions& options, double textHeight) {
    const Frustum frustum = trueWindowOf(frame.camera).value_or(Frustum());
    return ScaleBar{(frustum.max.x - frustum.min.x) / frame.panes()[0].area.size.x, frame.stage->metresPerUnit(),
                    std::min(0.35 * frame.size().x, 25 * textHeight), textHeight,
                    options.scale ? options.scale->text() : ""}
        .onPicture(frame.look.background.isDark());
}

/// A panorama would wrap it around the viewer, and crops are put together into one picture.
bool takesLegend(const OutputImage::Part& part) {
    const Camera& camera = part.frame.camera;
    return (camera.isFlat() || trueWindowOf(camera)) && camera.viewport.width >= 2 && camera.viewport.height >= 2 &&
           Legend::of(part.frame);
}

void drawOverlays(cairo_surface_t* surface, const OutputImage::Part& part, bool showsMarks, double textHeight) {
    const double pixelRatio = textHeight / OverlayPainter::textHeight;
    CairoPainter painter(surface, pixelRatio);
    const glm::dvec4 area = glm::dvec4(part.corner, part.frame.size()) / pixelRatio;
    cairo_rectangle(painter.context(), area.x, area.y, area.z, area.w);
    cairo_clip(painter.context());
    const OverlayPainter overlays(part.frame, part.corner, pixelRatio);
    if (takesLegend(part))
        overlays.drawLegend(painter);
    if (showsMarks)
        overlays.drawMarks(painter, part.marks, part.markStyle);
    if (!part.caption.empty())
        overlays.drawCaption(painter, withoutControls(part.caption));
    painter.check();
}

/// `ink` is Cairo's premultiplied ARGB; the pixel has straight alpha.
void layOver(uint32_t ink, const PictureSpec& spec, uint8_t* pixel) {
    const glm::vec4 above = glm::vec4(ink >> 16 & 255, ink >> 8 & 255, ink & 255, ink >> 24) / 255.0F;
    const glm::vec4 below = spec.readPixel(pixel);
    const glm::vec4 sum = above + (1 - above.a) * below.a * glm::vec4(glm::vec3(below), 1);
    spec.writePixel(pixel, {glm::vec3(sum) / sum.a, sum.a});
}

/// `area` is in the image's pixels, and lies within the rows.
void replay(cairo_surface_t* recording, const PixelRect& area, const PictureSpec& spec, std::span<uint8_t> rows,
            int firstRow) {
    const CairoSurface layer(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, area.size.x, area.size.y));
    const CairoPainter painter(layer.get());
    cairo_set_source_surface(painter.context(), recording, -area.origin.x, -area.origin.y);
    cairo_paint(painter.context());
    painter.check();
    cairo_surface_flush(layer.get());
    const auto* inks = reinterpret_cast<const uint32_t*>(cairo_image_surface_get_data(layer.get()));
    for (int y = area.origin.y; y < area.end().y; ++y)
        for (int x = area.origin.x; x < area.end().x; ++x)
            if (const uint32_t ink = *inks++; ink >> 24 != 0)
                layOver(ink, spec, &rows[size_t(y - firstRow) * spec.rowBytes() + size_t(x) * spec.pixelBytes()]);
}

/// Over whatever the image is decorated with already.
void decorateWith(OutputImage& image, const std::shared_ptr<cairo_surface_t>& recording) {
    glm::dvec4 extents(0);
    cairo_recording_surface_ink_extents(recording.get(), &extents.x, &extents.y, &extents.z, &extents.w);
    const PixelRect inked{glm::ivec2(extents.x, extents.y) - 1, glm::ivec2(extents.z, extents.w) + 3};
    if (inked.area() > 2'000'000'000) // Cairo's recordings count areas in 32 bits.
        throw FieldError(keyOf(&ExportOptions::size), "lines and lettering can be laid over at most 2 gigapixels; "
                                                      "write an SVG or PDF file, or a smaller picture");
    image.decorate = [recording, inked, spec = image.spec, beneath = image.decorate](std::span<uint8_t> rows,
                                                                                     int firstRow) {
        if (beneath)
            beneath(rows, firstRow);
        const PixelRect area = inked.intersected({{0, firstRow}, {spec.size.x, int(rows.size() / spec.rowBytes())}});
        for (int left = area.origin.x; !area.empty() && left < area.end().x; left += widestLayer)
            replay(recording.get(), area.intersected({{left, area.origin.y}, {widestLayer, area.size.y}}), spec, rows,
                   firstRow);
    };
}

/// Pixels. On paper it is 3 mm.
double letteringHeight(const OutputImage& image, const ExportOptions& options) {
    return options.scale ? 3 * options.dotsPerInch() / 25.4
                         : std::max(11.0, std::min(image.spec.size.x, image.spec.size.y) / 50.0);
}

void drawTestPattern(OutputImage& image, const ExportOptions& options) {
    if (!isToneMapped(image.quality.output))
        throw FieldError(keyOf(&ExportOptions::isTestPattern), "cannot be drawn in an EXR file");
    const std::shared_ptr<cairo_surface_t> recording =
        CairoSurface(cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, nullptr));
    const Frame& frame = image.parts[0].frame;
    const bool isPrint = frame.stereo.mode == StereoMode::Lenticular;
    const double pixelRatio = isPrint ? 1 : std::max(std::min(frame.eyeSize.x, frame.eyeSize.y) / 720.0, 0.75);
    CairoPainter painter(recording.get(), pixelRatio);
    if (isPrint)
        drawPitchTest(painter, frame.size(),
                      {.lensesPerInch = frame.stereo.lightField.lensesPerInch, .dotsPerInch = options.dotsPerInch()},
                      options.pitchStep);
    else
        GuidePainter(OverlayPainter(frame, {0, 0}, pixelRatio)).drawAlignmentFrame(painter);
    painter.check();
    decorateWith(image, recording);
}

} // namespace

void layDrawingsOver(OutputImage& image, const ExportOptions& options, std::span<const NamedView> savedViews,
                     const Progress& progress) {
    const double pixelsPerMillimetre = letteringHeight(image, options) / 3;
    std::shared_ptr<cairo_surface_t> recording;
    for (OutputImage::Part& part : image.parts) {
        const Frame& frame = part.frame;
        DrawingRequest request{part.marks, part.markStyle,
                               namedSectionsOf(savedViews, frame.stage->staging(), *frame.stage),
                               options.showsMeasurements && frame.shading == Shading::Lines};
        request.isGeoreferenced = image.spec.geoTags != nullptr;
        if (!hasDrawing(frame, request))
            continue;
        if (!isToneMapped(image.quality.output))
            throw FieldError(outputFlag, "an EXR file holds only light, and this view has a drawing over it");
        if (!recording)
            recording = CairoSurface(cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, nullptr));
        CairoPainter painter(recording.get(), pixelsPerMillimetre);
        const PaperBox box =
            PaperBox::at(glm::dvec2(part.corner) / pixelsPerMillimetre, glm::dvec2(frame.size()) / pixelsPerMillimetre);
        cairo_rectangle(painter.context(), box.min.x, box.min.y, box.size().x, box.size().y);
        cairo_clip(painter.context());
        paintDrawing(painter, drawingOnPaper(frame, box, request, progress), penOver(frame, pixelsPerMillimetre));
        painter.check();
        if (request.drawsMarks)
            part.marks.clear();
    }
    if (recording)
        decorateWith(image, recording);
}

void annotate(OutputImage& image, const ExportOptions& options) {
    if (options.isTestPattern)
        return drawTestPattern(image, options);
    for (const OutputImage::Part& part : image.parts)
        if (const auto missing = missingField(part.frame.look, part.frame.stage->scenes()))
            throw ModelMismatch(keyOf(&Look::colourBy), *missing);
    const bool hasLegend = isToneMapped(image.quality.output) && std::ranges::any_of(image.parts, takesLegend);
    const bool hasTime = isToneMapped(image.quality.output) && options.stampsTime();
    if (!options.scaleBar && !options.showsMeasurements && options.showsLabels != true && !hasLegend && !hasTime)
        return;
    const glm::dvec2 size(image.spec.size);
    const double textHeight = letteringHeight(image, options);

    // Recorded once, and replayed over each band of rows.
    const std::shared_ptr<cairo_surface_t> recording =
        CairoSurface(cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, nullptr));
    for (const OutputImage::Part& part : image.parts)
        drawOverlays(recording.get(), part, options.showsMeasurements, textHeight);
    if (hasTime) {
        CairoPainter painter(recording.get());
        for (const OutputImage::Part& part : image.parts)
            drawTimeStamp(painter, part.frame, part.corner, textHeight);
        painter.check();
    }
    if (const double inset = 5.0 / 3 * textHeight; options.scaleBar) {
        CairoPainter painter(recording.get());
        scaleBarFor(image.parts[0].frame, options, textHeight)
            .drawNumbered(painter, {std::round(inset), size.y - inset});
        painter.check();
    }

    decorateWith(image, recording);
}

} // namespace oriel
