#include "core/trace/surfaces/texture_filter.h"

#include "core/base/colour.h"

#include <algorithm>
#include <cmath>

namespace oriel::trace {
namespace {

const std::array<float, 256> linearOfCode = [] {
    std::array<float, 256> table{};
    for (size_t code = 0; code < table.size(); ++code)
        table[code] = linearFromSrgb(float(code) / 255);
    return table;
}();

uint8_t nearestCode(float linear) {
    const auto* above = std::lower_bound(linearOfCode.begin() + 1, linearOfCode.end() - 1, linear);
    return uint8_t(above - linearOfCode.begin() - (*above - linear > linear - above[-1] ? 1 : 0));
}

size_t wrapped(int texel, int count, Wrap wrap) {
    if (texel >= 0 && texel < count)
        return size_t(texel);
    if (wrap == Wrap::Clamp)
        return size_t(std::clamp(texel, 0, count - 1));
    const int period = wrap == Wrap::Mirror ? 2 * count : count;
    const int within = (texel % period + period) % period;
    return size_t(within < count ? within : period - 1 - within);
}

/// In texels, and within what an int holds.
glm::vec2 placeIn(const Image& image, glm::vec2 uv) {
    const glm::vec2 place = uv * glm::vec2(image.size);
    return std::abs(place.x) + std::abs(place.y) < 1e9F ? place : glm::vec2(0);
}

} // namespace

glm::vec4 linearOfTexel(glm::u8vec4 texel) {
    return {linearOfCode[texel.r], linearOfCode[texel.g], linearOfCode[texel.b], float(texel.a) * (1.0F / 255)};
}

glm::vec4 TextureFilter::decoded(glm::u8vec4 texel) const {
    return m_isColour ? linearOfTexel(texel) : glm::vec4(texel) * (1.0F / 255);
}

const Image& TextureFilter::level(size_t index) const {
    if (index == 0)
        return m_image;
    std::call_once(m_halving, [this] {
        for (const Image* source = &m_image; m_halves.empty() || source->size != glm::ivec2(1);
             source = &m_halves.back()) {
            const glm::ivec2 size = glm::max(source->size / 2, 1);
            std::vector<glm::u8vec4> pixels;
            pixels.reserve(size_t(size.x) * size_t(size.y));
            for (int y = 0; y < size.y; ++y)
                for (int x = 0; x < size.x; ++x) {
                    glm::vec4 mean(0);
                    for (int corner = 0; corner < 4; ++corner) {
                        const glm::ivec2 at =
                            glm::min(glm::ivec2(x, y) * source->size / size + glm::ivec2(corner & 1, corner >> 1),
                                     source->size - 1);
                        mean += decoded(source->pixels[size_t(at.y) * size_t(source->size.x) + size_t(at.x)]) / 4.0F;
                    }
                    const glm::u8vec4 plain(mean * 255.0F + 0.5F);
                    pixels.push_back(
                        m_isColour ? glm::u8vec4(nearestCode(mean.r), nearestCode(mean.g), nearestCode(mean.b), plain.a)
                                   : plain);
                }
            m_halves.push_back({size, std::move(pixels)});
        }
    });
    return m_halves[std::min(index, m_halves.size()) - 1];
}

glm::vec4 TextureFilter::bilinear(const Image& image, const TextureUse& use, glm::vec2 uv) const {
    const glm::vec2 place = placeIn(image, uv) - 0.5F;
    const glm::vec2 low = glm::floor(place);
    const size_t left = wrapped(int(low.x), image.size.x, use.wrapU);
    const size_t right = wrapped(int(low.x) + 1, image.size.x, use.wrapU);
    const auto row = [&](int y) {
        const glm::u8vec4* texels = &image.pixels[wrapped(y, image.size.y, use.wrapV) * size_t(image.size.x)];
        return glm::mix(decoded(texels[left]), decoded(texels[right]), place.x - low.x);
    };
    return glm::mix(row(int(low.y)), row(int(low.y) + 1), place.y - low.y);
}

glm::vec4 TextureFilter::sample(const TextureUse& use, const TexelEllipse& area) const {
    const glm::vec2 size(m_image.size);
    const glm::vec2 lengths(glm::length(area.longAxis * size), glm::length(area.shortAxis * size));
    const float longest = std::min(1e6F, std::max(lengths.x, lengths.y));
    if (longest <= 1 ? !use.smooth : use.minification == Minification::Nearest) {
        const glm::ivec2 at(glm::floor(placeIn(m_image, area.centre)));
        return decoded(m_image.pixels[wrapped(at.y, m_image.size.y, use.wrapV) * size_t(m_image.size.x) +
                                      wrapped(at.x, m_image.size.x, use.wrapU)]);
    }
    if (!(longest > 1) || use.minification == Minification::Linear)
        return bilinear(m_image, use, area.centre);

    // Some taps along the longer axis, each as wide as its share of it.
    const int taps = int(std::min(6.0F, longest / std::max(1.0F, std::min(lengths.x, lengths.y)) + 0.5F));
    const glm::vec2 stride = (lengths.x > lengths.y ? area.longAxis : area.shortAxis) / float(taps);
    const float depth = std::max(std::log2(longest / float(taps)) - 0.3F, 0.0F);
    const float between = glm::fract(depth);
    glm::vec4 sum(0);
    for (int tap = 0; tap < taps; ++tap) {
        const glm::vec2 uv = area.centre + stride * (float(tap) - float(taps - 1) / 2);
        const glm::vec4 finer = bilinear(level(size_t(depth)), use, uv);
        sum += between > 0 ? glm::mix(finer, bilinear(level(size_t(depth) + 1), use, uv), between) : finer;
    }
    return sum / float(taps);
}

} // namespace oriel::trace
