#include "core/render/composer.h"

#include "core/base/colour.h"

#include <glm/gtc/packing.hpp>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

/// sRGB by tables, as a power for each channel would take longer than drawing a draft.
class DisplayPixels {
public:
    using Pixel = glm::u8vec4;

    DisplayPixels() {
        for (size_t code = 0; code < m_linear.size(); ++code)
            m_linear[code] = linearFromSrgb(float(code) / 255);
        for (size_t step = 0; step <= steps; ++step)
            m_encoded[step] = uint8_t(std::lround(255 * srgbFromLinear(float(step) / steps)));
    }

    glm::vec4 decode(Pixel pixel) const {
        return {m_linear[pixel.r], m_linear[pixel.g], m_linear[pixel.b], float(pixel.a) * (1.0F / 255)};
    }

    Pixel encode(glm::vec4 light) const {
        const glm::ivec4 at = glm::clamp(light, 0.0F, 1.0F) * glm::vec4(steps, steps, steps, 255) + 0.5F;
        return {m_encoded[size_t(at.r)], m_encoded[size_t(at.g)], m_encoded[size_t(at.b)], at.a};
    }

private:
    static constexpr size_t steps = 1 << 14; // A fifth of a code each, even in the darkest tones.

    std::array<float, 256> m_linear{};
    std::array<uint8_t, steps + 1> m_encoded{};
};

const DisplayPixels& displayPixels() {
    static const DisplayPixels tables;
    return tables;
}

struct LinearPixels {
    using Pixel = glm::u16vec4;

    static glm::vec4 decode(Pixel pixel) { return glm::unpackHalf(pixel); }
    static Pixel encode(glm::vec4 light) { return glm::packHalf(glm::max(light, 0.0F)); }
};

/// The mean of the eyes that lie behind a column of pixels, each by its share of the column's width.
glm::vec4 lightUnderLens(const EyeMix& mix, int column, int eyeCount, const auto& lightOfEye) {
    // Counted in strips, of which each lens has one for every eye. A lens reverses their order.
    const double width = eyeCount / mix.lensWidth;
    const double start = ((column - mix.lensMiddle) / mix.lensWidth + 0.5) * eyeCount;
    glm::vec4 sum(0);
    for (auto strip = int64_t(std::floor(start)); double(strip) < start + width; ++strip) {
        const double share = (std::min(double(strip + 1), start + width) - std::max(double(strip), start)) / width;
        sum += float(share) * lightOfEye(size_t(eyeCount - 1 - (strip % eyeCount + eyeCount) % eyeCount));
    }
    return sum;
}

template <class Pixels>
void compose(const Pixels& pixels, std::span<const Tile> eyes, const EyeMix& mix, glm::ivec2 firstPixel, Tile& result) {
    using Pixel = typename Pixels::Pixel;
    const glm::ivec2 size = result.size();
    const glm::ivec2 eyeSize = eyes[0].size();
    std::vector<int> columns(size_t(size.x));
    for (int x = 0; x < size.x; ++x)
        columns[size_t(x)] = int((x + 0.5) * eyeSize.x / size.x);

    tbb::parallel_for(0, size.y, [&](int y) {
        std::vector<const Pixel*> rows;
        for (const Tile& eye : eyes)
            rows.push_back(reinterpret_cast<const Pixel*>(eye.row(int((y + 0.5) * eyeSize.y / size.y))));
        auto* composed = reinterpret_cast<Pixel*>(result.row(y));
        const auto count = int(eyes.size());
        for (int x = 0; x < size.x; ++x) {
            const int column = columns[size_t(x)];
            if (mix.lensWidth > 0) {
                composed[x] = pixels.encode(lightUnderLens(
                    mix, firstPixel.x + x, count, [&](size_t eye) { return pixels.decode(rows[eye][column]); }));
                continue;
            }
            if (mix.filters.empty()) {
                const int turn = (mix.turns.x * (firstPixel.x + x) + mix.turns.y * (firstPixel.y + y)) % count;
                composed[x] = rows[size_t(turn < 0 ? turn + count : turn)][column];
                continue;
            }
            glm::vec4 sum(0);
            for (size_t eye = 0; eye < rows.size(); ++eye) {
                const glm::vec4 light = pixels.decode(rows[eye][column]);
                sum = {glm::vec3(sum) + mix.filters[eye] * glm::vec3(light), std::max(sum.a, light.a)};
            }
            composed[x] = pixels.encode(sum);
        }
    });
}

template <class Pixels>
void blendRows(const Pixels& pixels, Tile& tile, const Tile& over) {
    using Pixel = typename Pixels::Pixel;
    tbb::parallel_for(0, tile.size().y, [&](int y) {
        auto* below = reinterpret_cast<Pixel*>(tile.row(y));
        const auto* above = reinterpret_cast<const Pixel*>(over.row(y));
        for (int x = 0; x < tile.size().x; ++x)
            if (above[x] != Pixel(0)) {
                const glm::vec4 light = pixels.decode(above[x]);
                below[x] = pixels.encode(light + pixels.decode(below[x]) * (1 - light.a));
            }
    });
}

void makeAlphaStraight(Tile& tile) {
    const DisplayPixels& pixels = displayPixels();
    tbb::parallel_for(0, tile.size().y, [&](int y) {
        for (glm::u8vec4& pixel : std::span(reinterpret_cast<glm::u8vec4*>(tile.row(y)), size_t(tile.size().x)))
            if (pixel.a != 255 && pixel != glm::u8vec4(0)) {
                const glm::vec4 light = pixels.decode(pixel);
                pixel = pixels.encode({glm::vec3(light) / std::max(light.a, 1e-6F), light.a});
            }
    });
}

Tile finished(std::vector<Tile> eyes, const Frame& frame, const Pane& pane, glm::ivec2 size, glm::ivec2 firstPixel) {
    Tile tile = eyes.size() == 1 ? std::move(eyes[0]) : composeEyes(eyes, pane.mix, size, firstPixel);
    if (tile.output() == Output::Display && frame.look.background.isTransparent())
        makeAlphaStraight(tile);
    return tile;
}

std::vector<Tile> drawEyes(TileRenderer& renderer, const Frame& frame, const Pane& pane, glm::ivec2 size,
                           const PixelRect& area, const Quality& quality) {
    const std::vector<EyePlace> places =
        quality.output == Output::Depth && pane.eyes.size() > 1 ? std::vector{middleEye} : pane.eyes;
    std::vector<Tile> eyes;
    eyes.reserve(places.size());
    Quality ofEye = quality;
    for (const EyePlace place : places) {
        ofEye.onProgress = stepOf(quality.onProgress, eyes.size(), places.size());
        eyes.push_back(renderer.draw(frame, place, size, area, ofEye));
    }
    return eyes;
}

} // namespace

Tile composeEyes(std::span<const Tile> eyes, const EyeMix& mix, glm::ivec2 size, glm::ivec2 firstPixel) {
    Tile result(size, eyes[0].output());
    if (hasHalfFloats(result.output()))
        compose(LinearPixels(), eyes, mix, firstPixel, result);
    else
        compose(displayPixels(), eyes, mix, firstPixel, result);
    return result;
}

Tile meanOfTiles(size_t count, const std::function<Tile(size_t)>& draw, Output output) {
    std::vector<glm::vec4> sums;
    glm::ivec2 size(0);
    for (size_t index = 0; index < count; ++index) {
        Tile tile = draw(index);
        size = tile.size();
        sums.resize(PixelRect{{}, size}.area(), glm::vec4(0));
        const auto* pixels = reinterpret_cast<const LinearPixels::Pixel*>(tile.data());
        tbb::parallel_for(size_t(0), sums.size(),
                          [&](size_t pixel) { sums[pixel] += LinearPixels::decode(pixels[pixel]) / float(count); });
    }
    Tile mean(size, output);
    if (hasHalfFloats(output))
        std::ranges::transform(sums, reinterpret_cast<LinearPixels::Pixel*>(mean.data()), LinearPixels::encode);
    else
        std::ranges::transform(sums, reinterpret_cast<DisplayPixels::Pixel*>(mean.data()),
                               [](glm::vec4 light) { return displayPixels().encode(light); });
    return mean;
}

void layOver(Tile& tile, const Tile& over) {
    if (hasHalfFloats(tile.output()))
        blendRows(LinearPixels(), tile, over);
    else
        blendRows(displayPixels(), tile, over);
}

Tile drawPane(TileRenderer& renderer, const Frame& frame, const Pane& pane, const PixelRect& area,
              const Quality& quality) {
    return finished(drawEyes(renderer, frame, pane, pane.area.size, area, quality), frame, pane, area.size,
                    pane.area.origin + area.origin);
}

Tile drawWholePane(TileRenderer& renderer, const Frame& frame, const Pane& pane, glm::ivec2 drawnSize,
                   glm::ivec2 firstPixel, const Quality& quality) {
    const glm::ivec2 size = pane.mix.turns == glm::ivec2(0) ? drawnSize : pane.area.size;
    return finished(drawEyes(renderer, frame, pane, drawnSize, {{0, 0}, drawnSize}, quality), frame, pane, size,
                    firstPixel);
}

} // namespace oriel
