#include "core/export/output_image.h"

#include "core/render/composer.h"

#include <algorithm>
#include <cstring>
#include <future>

namespace oriel {
namespace {

constexpr size_t mostBandBytes = 48 << 20;

/// `place` is the tile's within the band.
void copyIntoBand(const Tile& tile, const PixelRect& place, const PictureSpec& spec, std::vector<uint8_t>& band) {
    const auto width = size_t(place.size.x);
    for (int row = 0; row < place.size.y; ++row) {
        const uint8_t* from = tile.row(row);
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

void renderImage(const OutputImage& image, TileRenderer& renderer, RowWriter& writer, const Progress& progress) {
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
        band.assign(spec.rowBytes() * size_t(rows.size.y), 0);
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
