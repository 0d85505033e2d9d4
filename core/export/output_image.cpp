#include "core/export/output_image.h"

#include "core/raster/composer.h"
#include "core/raster/raster_renderer.h"

#include <cstring>
#include <future>

namespace oriel {
namespace {

constexpr size_t mostBandBytes = 48 << 20;

size_t tilePixelBytes(Output output) {
    return output == Output::Linear ? 8 : 4;
}

/// `place` is the tile's within the band.
void copyIntoBand(const std::vector<uint8_t>& tile, const PixelRect& place, const PictureSpec& spec,
                  std::vector<uint8_t>& band) {
    const auto width = size_t(place.size.x);
    for (int row = 0; row < place.size.y; ++row) {
        const uint8_t* from = &tile[size_t(place.size.y - 1 - row) * width * tilePixelBytes(spec.output)];
        uint8_t* to =
            &band[size_t(place.origin.y + row) * spec.rowBytes() + size_t(place.origin.x) * spec.pixelBytes()];
        if (spec.pixelBytes() != 3)
            std::memcpy(to, from, width * spec.pixelBytes());
        else
            for (size_t pixel = 0; pixel < width; ++pixel)
                std::memcpy(to + 3 * pixel, from + 4 * pixel, 3);
    }
}

} // namespace

ImagePainter::ImagePainter()
    : m_renderer(std::make_unique<RasterRenderer>()), m_composer(std::make_unique<Composer>()) {}

ImagePainter::~ImagePainter() = default;

Texts ImagePainter::takeWarnings() {
    return m_renderer->takeWarnings();
}

void ImagePainter::readTile(const Frame& frame, const Pane& pane, const PixelRect& tile, const OutputImage& image,
                            std::vector<uint8_t>& pixels) {
    const Output output = image.spec.output;
    const Quality quality{image.samples, output, std::nullopt, tileSize};
    std::vector<gl::Texture> eyes;
    for (const Side side : output == Output::Depth && pane.eyes.size() > 1 ? std::vector{Side::Middle} : pane.eyes)
        eyes.push_back(
            m_renderer->render(frame, side, pane.area.size, {tile.origin - pane.area.origin, tile.size}, quality));
    if (eyes.size() > 1 || (output == Output::Display && image.spec.hasAlpha)) {
        const gl::Framebuffer target;
        gl::Texture composed = gl::makeTexture(tile.size, output == Output::Linear ? GL_RGBA16F : GL_RGBA8);
        gl::drawInto(target, composed);
        gl::confine({0, 0}, tile.size);
        m_composer->draw(frame.stereo, eyes,
                         output == Output::Linear ? Composer::Target::LinearFile : Composer::Target::StraightFile,
                         {tile.origin.x, tile.end().y - 1});
        eyes[0] = std::move(composed);
    }
    pixels.resize(tile.area() * tilePixelBytes(output));
    gl::bind(eyes[0], 0);
    const GLenum type = std::array<GLenum, 3>{GL_UNSIGNED_BYTE, GL_HALF_FLOAT, GL_FLOAT}.at(size_t(output));
    glGetTexImage(GL_TEXTURE_2D, 0, output == Output::Depth ? GL_RED : GL_RGBA, type, pixels.data());
    gl::checkErrors();
}

void ImagePainter::paint(const OutputImage& image, RowWriter& writer, const Progress& progress) {
    const PictureSpec& spec = image.spec;
    // Even, so that the rasteriser's 2 × 2 blocks stay in step from band to band.
    const int bandHeight = std::clamp(int(mostBandBytes / spec.rowBytes()) / 2 * 2, 2, tileSize.y);
    std::vector<uint8_t> band;
    std::vector<uint8_t> bandBeingWritten;
    std::vector<uint8_t> pixels;
    std::future<void> writing;
    size_t done = 0;
    m_renderer->dropOrphans();
    for (int top = 0; top < spec.size.y;) {
        // OpenGL counts those blocks from the bottom, so an odd row goes into the first band.
        const PixelRect rows{{0, top},
                             {spec.size.x, std::min(bandHeight - (spec.size.y - top) % 2, spec.size.y - top)}};
        band.assign(spec.rowBytes() * size_t(rows.size.y), 0);
        for (const auto& [frame, corner] : image.parts)
            for (const Pane& pane : frame.panes()) {
                const PixelRect wanted = pane.area.intersected({rows.origin - corner, rows.size});
                for (int left = wanted.origin.x; !wanted.empty() && left < wanted.end().x; left += tileSize.x) {
                    report(progress, double(done) / double(PixelRect{{}, spec.size}.area()));
                    const PixelRect tile = wanted.intersected({{left, wanted.origin.y}, tileSize});
                    readTile(frame, pane, tile, image, pixels);
                    copyIntoBand(pixels, {tile.origin + corner - rows.origin, tile.size}, spec, band);
                    done += tile.area();
                }
            }
        if (image.decorate)
            image.decorate(band, top);
        if (writing.valid())
            writing.get();
        std::swap(band, bandBeingWritten);
        writing = std::async(std::launch::async, [&] { writer.write(bandBeingWritten); });
        top = rows.end().y;
    }
    writing.get();
    report(progress, 1);
}

} // namespace oriel
