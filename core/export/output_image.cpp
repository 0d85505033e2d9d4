#include "core/export/output_image.h"

#include "core/render/composer.h"
#include "core/view/show/warp_mesh.h"

#include <algorithm>
#include <cstring>
#include <future>
#include <glm/gtc/packing.hpp>
#include <tbb/parallel_for.h>

namespace oriel {
namespace {

constexpr size_t mostBandBytes = 48 << 20;

void encodeDeepRow(std::span<const glm::u16vec4> halves, const PictureSpec& spec, uint8_t* bytes) {
    tbb::parallel_for(size_t(0), halves.size(), [&](size_t pixel) {
        const glm::vec4 light = glm::clamp(glm::unpackHalf(halves[pixel]), 0.0F, 1.0F);
        const float cover = spec.hasAlpha ? std::max(light.a, 1e-6F) : 1;
        spec.writePixel(bytes + pixel * spec.pixelBytes(), {srgbFromLinear(glm::vec3(light) / cover), light.a});
    });
}

/// `place` is the tile's within the band.
void copyIntoBand(const Tile& tile, const PixelRect& place, const PictureSpec& spec, std::vector<uint8_t>& band) {
    const auto width = size_t(place.size.x);
    for (int row = 0; row < place.size.y; ++row) {
        const uint8_t* from = tile.row(row);
        uint8_t* to =
            &band[size_t(place.origin.y + row) * spec.rowBytes() + size_t(place.origin.x) * spec.pixelBytes()];
        if (spec.output == Output::Deep)
            encodeDeepRow({reinterpret_cast<const glm::u16vec4*>(from), width}, spec, to);
        else if (spec.pixelBytes() != 3)
            std::memcpy(to, from, width * spec.pixelBytes());
        else
            for (size_t pixel = 0; pixel < width; ++pixel)
                std::memcpy(to + 3 * pixel, from + 4 * pixel, 3);
    }
}

void renderBands(const OutputImage& image, TileRenderer& renderer, RowWriter& writer, const Progress& progress) {
    const PictureSpec& spec = image.spec;
    const glm::ivec2 tileSize = image.quality.tileSize;
    // Even, so that the rasteriser's 2 × 2 blocks stay in step from band to band.
    const int bandHeight = std::clamp(int(mostBandBytes / spec.rowBytes()) / 2 * 2, 2, tileSize.y);
    std::vector<uint8_t> band;
    std::vector<uint8_t> bandBeingWritten;
    std::future<void> writing;
    size_t done = 0;
    renderer.dropOrphans();
    for (int top = 0; top < spec.size.y;) {
        // OpenGL counts those blocks from the bottom, so an odd row goes into the first band.
        const PixelRect rows{{0, top},
                             {spec.size.x, std::min(bandHeight - (spec.size.y - top) % 2, spec.size.y - top)}};
        const size_t bandBytes = spec.rowBytes() * size_t(rows.size.y);
        band.clear();
        for (const OutputImage::Part& part : image.parts)
            for (const Pane& pane : part.frame.panes()) {
                const glm::ivec2 corner = part.corner;
                const PixelRect wanted = pane.area.intersected({rows.origin - corner, rows.size});
                for (int left = wanted.origin.x; !wanted.empty() && left < wanted.end().x; left += tileSize.x) {
                    const PixelRect tile = wanted.intersected({{left, wanted.origin.y}, tileSize});
                    Quality quality = image.quality;
                    quality.onProgress = [&](double share) {
                        return !progress || progress((double(done) + share * double(tile.area())) /
                                                     double(PixelRect{{}, spec.size}.area()));
                    };
                    report(quality.onProgress, 0);
                    const Tile pixels =
                        drawPane(renderer, part.frame, pane, {tile.origin - pane.area.origin, tile.size}, quality);
                    band.resize(bandBytes); // Only now, when the renderer has freed its own copy.
                    copyIntoBand(pixels, {tile.origin + corner - rows.origin, tile.size}, spec, band);
                    done += tile.area();
                }
            }
        band.resize(bandBytes);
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

void writeWarped(const OutputImage& image, const std::vector<uint8_t>& source, RowWriter& writer) {
    constexpr int bandHeight = 256;
    const PictureSpec spec = image.writtenSpec();
    const Frame& frame = image.parts[0].frame;
    const std::vector<Pane> sourcePanes = frame.panes();
    const std::vector<Pane> panes = panesOf(frame.stereo, image.warp->size());
    for (int top = 0; top < spec.size.y; top += bandHeight) {
        const PixelRect rows{{0, top}, {spec.size.x, std::min(bandHeight, spec.size.y - top)}};
        std::vector<uint8_t> band(spec.rowBytes() * size_t(rows.size.y));
        for (size_t index = 0; index < panes.size(); ++index) {
            const PixelRect from = sourcePanes[index].area;
            const PixelRect to = panes[index].area;
            const auto read = [&](glm::ivec2 pixel) {
                pixel += from.origin;
                return spec.readPixel(
                    &source[size_t(pixel.y) * image.spec.rowBytes() + size_t(pixel.x) * spec.pixelBytes()]);
            };
            const glm::vec4 empty(0, 0, 0, frame.look.background.isTransparent() ? 0 : 1);
            const PixelRect area = to.intersected(rows);
            tbb::parallel_for(area.origin.y, area.end().y, [&](int y) {
                for (int x = area.origin.x; x < area.end().x; ++x) {
                    // A half-size packing has half of the projector's pixels.
                    const glm::ivec2 onProjector = (glm::ivec2(x, y) - to.origin) * image.warp->size() / to.size;
                    spec.writePixel(&band[size_t(y - top) * spec.rowBytes() + size_t(x) * spec.pixelBytes()],
                                    image.warp->colourAt(onProjector, from.size, read, empty));
                }
            });
        }
        writer.write(band);
    }
}

} // namespace

PictureSpec OutputImage::writtenSpec() const {
    PictureSpec written = spec;
    if (warp)
        written.size = warp->size() * packingFactor(parts[0].frame.stereo.mode);
    return written;
}

void renderImage(const OutputImage& image, TileRenderer& renderer, RowWriter& writer, const Progress& progress) {
    if (!image.warp)
        return renderBands(image, renderer, writer, progress);
    MemoryWriter source;
    source.bytes.reserve(image.spec.rowBytes() * size_t(image.spec.size.y));
    renderBands(image, renderer, source, progress);
    writeWarped(image, source.bytes, writer);
}

} // namespace oriel
