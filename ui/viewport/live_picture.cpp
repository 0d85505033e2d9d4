#include "ui/viewport/live_picture.h"

#include "core/base/error.h"
#include "core/export/page/guide_painter.h"
#include "core/raster/raster_renderer.h"
#include "core/render/composer.h"
#include "core/view/show/warp_mesh.h"
#include "ui/common/qt_painter.h"

#include <QPainter>
#include <cstring>

namespace oriel {

QImage imageOf(const Tile& tile, bool hasAlpha) {
    QImage image(tile.size().x, tile.size().y, hasAlpha ? QImage::Format_RGBA8888 : QImage::Format_RGBX8888);
    if (image.isNull())
        throw std::bad_alloc();
    for (int row = 0; row < image.height(); ++row)
        std::memcpy(image.scanLine(row), tile.row(row), tile.rowBytes());
    return std::move(image).convertToFormat(hasAlpha ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
}

namespace {

LivePane drawLivePane(const LiveRenderers& renderers, const LivePicture& picture, const Pane& pane,
                      const Quality& quality, double resolution, bool allowsTexture) {
    const Frame& frame = picture.frame;
    const glm::ivec2 size = glm::max(glm::ivec2(glm::dvec2(pane.area.size) * resolution), 1);
    const bool hasAlpha = frame.look.background.isTransparent();
    if (allowsTexture && pane.eyes.size() == 1 && !hasAlpha && !frame.needsTracer())
        return {renderers.raster.drawTexture(frame, pane.eyes[0], size, {{0, 0}, size}, quality), size};

    const glm::ivec2 firstPixel = picture.request.screenParity + picture.request.area.origin + pane.area.origin;
    return {.image = imageOf(drawWholePane(renderers.any, frame, pane, size, firstPixel, quality), hasAlpha)};
}

void drawAlignmentFrame(QImage& image, const Frame& frame, const Pane& pane) {
    const double pixelRatio = std::max(std::min(pane.area.size.x, pane.area.size.y) / 720.0, 0.75);
    const double scale = pixelRatio * image.width() / pane.area.size.x;
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(scale, scale);
    QtPainter shapes(painter);
    GuidePainter(OverlayPainter(frame, -pane.area.origin, pixelRatio)).drawAlignmentFrame(shapes);
}

QImage warpedImage(const QImage& source, const WarpMap& warp) {
    QImage result(warp.size().x, warp.size().y, QImage::Format_RGB32);
    if (result.isNull())
        throw std::bad_alloc();

    warp.bend(reinterpret_cast<const QRgb*>(source.constBits()), {source.width(), source.height()},
              reinterpret_cast<QRgb*>(result.bits()));
    return result;
}

/// Red on what comes too far out of the screen, and blue on what lies too far behind it.
QImage parallaxMarksIn(TileRenderer& renderer, const Frame& frame, const Pane& pane, Quality quality,
                       double resolution) {
    quality.output = Output::Depth;
    const glm::ivec2 size = glm::max(glm::ivec2(glm::dvec2(pane.area.size) * std::min(resolution, 0.5)), 1);
    const Tile depths =
        renderer.draw(frame, pane.eyes.size() == 1 ? pane.eyes[0] : middleEye, size, {{0, 0}, size}, quality);
    const DepthSpan allowed = comfortableDepths(frame);
    const bool isSkyTooFar = showsSky(frame) && allowed.farthest < infinity;
    QImage marks(size.x, size.y, QImage::Format_ARGB32);
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) {
            const float depth = reinterpret_cast<const float*>(depths.row(y))[x];
            const bool isTooFar = depth > 0 ? depth > allowed.farthest : isSkyTooFar;
            marks.setPixel(x, y,
                           depth > 0 && depth < allowed.nearest ? qRgba(255, 40, 40, 150)
                                                                : qRgba(40, 110, 255, isTooFar ? 150 : 0));
        }
    return marks;
}

SelectionOutline outlineIn(TileRenderer& renderer, const LivePicture& picture, const Pane& pane, Quality quality,
                           double resolution) {
    Frame frame = picture.frame;
    frame.stage = picture.request.selected;
    frame.look.pointSize = 4 * frame.look.pointSize.value_or(1); // A cloud is outlined as one thing.
    quality.output = Output::Depth;
    const glm::ivec2 size = glm::max(glm::ivec2(glm::dvec2(pane.area.size) * resolution), 1);
    const EyePlace eye = pane.eyes.size() == 1 ? pane.eyes[0] : middleEye;
    return SelectionOutline::around(renderer.draw(frame, eye, size, {{0, 0}, size}, quality), pane.area,
                                    picture.request.pixelRatio);
}

} // namespace

std::unique_ptr<LivePicture> drawLive(const LiveRenderers& renderers, const PictureRequest& request,
                                      const Quality& quality, double resolution, bool allowsTextures) {
    auto picture = std::make_unique<LivePicture>();
    picture->request = request;
    picture->isFinal = !quality.isDraft();
    try {
        Frame& frame = picture->frame;
        frame = makeFrame(request.stage, request.view, request.look,
                          request.area.size / packingFactor(request.view.stereo.mode));
        frame.grid = request.grid;
        frame.soleEye = request.soleEye;

        frame.look.pointSize = frame.look.pointSize.value_or(1) * resolution;
        frame.look.lineWidth = frame.look.lineWidth.value_or(1) * resolution;
        const bool isTraced = std::exchange(frame.isTraced, false);
        for (const Pane& pane : frame.panes()) // Traced light is painted into the exact picture's images.
            picture->panes.push_back(drawLivePane(renderers, *picture, pane, quality, resolution,
                                                  allowsTextures && (!isTraced || quality.isDraft())));
        for (size_t index = 0; request.selected && !frame.vessel && index < picture->panes.size(); ++index)
            picture->panes[index].outline =
                outlineIn(renderers.any, *picture, frame.panes()[index], quality, resolution);
        for (size_t index = 0; index < picture->panes.size(); ++index) {
            LivePane& pane = picture->panes[index];
            if (request.marksParallax && frame.stereo.isOn() && !frame.stereo.isLightField())
                pane.parallaxMarks = parallaxMarksIn(renderers.any, frame, frame.panes()[index], quality, resolution);
            if (request.showsAlignmentFrame)
                drawAlignmentFrame(pane.image, frame, frame.panes()[index]);
            if (request.warp)
                pane.image = warpedImage(pane.image, *request.warp);
        }
        renderers.raster.prepareForMotion(frame.stage);
        if (picture->isFinal && frame.stereo.isOn() && !request.showQuality)
            picture->parallax = measureParallax(frame);
        frame.isTraced = isTraced;
        if (isTraced && std::exchange(picture->isFinal, false))
            picture->tracedShare = 0;
    } catch (const Cancelled&) {
        return nullptr;
    } catch (const std::exception& error) {
        picture->panes.clear();
        picture->failure = messageOf(error);
        picture->isFinal = true;
    }
    glFinish(); // Another context will read the textures.
    return picture;
}

} // namespace oriel
