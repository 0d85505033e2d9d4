#include "ui/viewport/live_picture.h"

#include "core/base/error.h"
#include "core/raster/composer.h"
#include "core/raster/raster_renderer.h"

namespace oriel {

void LivePicture::flatten(Composer& composer) {
    const bool isTransparent = frame.look.background.isTransparent();
    for (size_t index = 0; index < panes.size() && failure.empty(); ++index) {
        std::vector<gl::Texture>& eyes = panes[index];
        const PixelRect area = frame.panes()[index].area;
        glm::ivec2 size = area.size;
        gl::bind(eyes[0], 0);
        // Patterns of pixels cannot be stretched.
        if (!isTransparent && !isInterleaved(frame.stereo.mode)) {
            glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &size.x);
            glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &size.y);
        }
        if (eyes.size() > 1 || isTransparent) {
            const gl::Framebuffer target;
            gl::Texture composed = gl::makeTexture(size, GL_RGBA8);
            gl::drawInto(target, composed);
            gl::confine({0, 0}, size);
            composer.draw(frame.stereo, eyes, Composer::Target::Screen,
                          request.screenParity + request.area.origin + area.origin + glm::ivec2(0, size.y - 1));
            eyes[0] = std::move(composed);
            gl::bind(eyes[0], 0);
        }
        QImage image(size.x, size.y, QImage::Format_RGBX8888);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.bits());
        images.push_back(image.transformed(QTransform::fromScale(1, -1)).convertToFormat(QImage::Format_RGB32));
    }
    panes.clear();
}

std::unique_ptr<LivePicture> drawLive(RasterRenderer& renderer, const PictureRequest& request, const Quality& quality,
                                      double resolution) {
    auto picture = std::make_unique<LivePicture>();
    picture->request = request;
    picture->isFinal = !quality.isDraft();
    try {
        Frame& frame = picture->frame;
        frame = makeFrame(request.stage, request.view, request.look,
                          request.area.size / packingFactor(request.view.stereo.mode));
        frame.grid = request.grid;
        frame.highlight = request.highlight;
        frame.look.pointSize = frame.look.pointSize.value_or(1) * resolution;
        frame.look.lineWidth = frame.look.lineWidth.value_or(1) * resolution;
        for (const Pane& pane : frame.panes()) {
            const glm::ivec2 size = glm::max(glm::ivec2(glm::dvec2(pane.area.size) * resolution), 1);
            picture->panes.emplace_back();
            for (const Side side : pane.eyes)
                picture->panes.back().push_back(renderer.render(frame, side, size, {{0, 0}, size}, quality));
        }
        if (picture->isFinal && frame.stereo.isOn())
            picture->parallax = measureParallax(frame);
    } catch (const Cancelled&) {
        return nullptr;
    } catch (const std::exception& error) {
        picture->failure = error.what();
        picture->isFinal = true;
    }
    glFinish(); // Another context will read the textures.
    return picture;
}

} // namespace oriel
