#include "core/export/maps/pinhole_filler.h"

#include "core/scene/query/clouds.h"

#include <algorithm>

namespace oriel {
namespace {

glm::u8vec4& texelOf(Tile& tile, glm::ivec2 pixel) {
    return reinterpret_cast<glm::u8vec4*>(tile.row(pixel.y))[pixel.x];
}

/// Premultiplied and linear.
glm::vec4 lightOfTexel(glm::u8vec4 texel) {
    return {Colour{texel}.linear(), float(texel.a) / 255};
}

/// With an opaque colour behind it.
glm::u8vec4 backedTexel(glm::u8vec4 texel, glm::vec3 behind) {
    const glm::vec4 light = lightOfTexel(texel);
    return packedColour({glm::min(glm::vec3(light) + behind * (1 - light.a), 1.0F), 1});
}

/// Each round, the chinks that are partly covered or lie beside a colour become opaque.
void fillChinks(Tile& tile, std::vector<glm::ivec2> chinks, int rounds) {
    for (int round = 0; round < rounds && !chinks.empty(); ++round) {
        std::vector<std::pair<glm::ivec2, glm::u8vec4>> filled;
        std::erase_if(chinks, [&](glm::ivec2 pixel) {
            glm::vec4 sum(0);
            for (int y = -1; y <= 1; ++y)
                for (int x = -1; x <= 1; ++x)
                    sum += lightOfTexel(
                        texelOf(tile, glm::clamp(pixel + glm::ivec2(x, y), glm::ivec2(0), tile.size() - 1)));
            if (sum.a > 0)
                filled.emplace_back(pixel, backedTexel(texelOf(tile, pixel), sum / sum.a));
            return sum.a > 0;
        });
        for (const auto& [pixel, colour] : filled)
            texelOf(tile, pixel) = colour;
    }
}

} // namespace

Tile PinholeFiller::draw(const Frame& frame, EyePlace eye, glm::ivec2 size, const PixelRect& area,
                         const Quality& quality) {
    const Background& background = frame.look.background;
    const bool showsSurface =
        frame.shading != Shading::Profile && frame.shading != Shading::Lines && !frame.stage->staging().slice;
    const bool suits = m_map && m_map->tags && frame.look.closesPoints == true && showsSurface && !frame.look.ground &&
                       background.kind != Background::Kind::Environment && hasClouds(frame.stage->scenes());
    const auto surface = suits ? std::optional(m_map->surfaceIn(frame, false)) : std::nullopt;
    if (!surface || surface->grain() == 0)
        return m_renderer.draw(frame, eye, size, area, quality);

    // With a margin that the filling cannot cross, tiles do not show. It is even, as the rasteriser's blocks are.
    const int margin = 2 * int(std::min(std::ceil(surface->grain() / m_map->tags->pixelSize), 32.0));
    const PixelRect wider = PixelRect{area.origin - margin, area.size + 2 * margin}.intersected({{0, 0}, size});
    Frame bare = frame;
    bare.look.background = {Background::Kind::Transparent};
    Tile tile = m_renderer.draw(bare, eye, size, wider, quality);
    const HeightGrid heights = surface->heightsOn(m_map->cellsOf(frame).part(wider.origin, wider.size));
    std::vector<glm::ivec2> chinks;
    for (int y = 0; y < wider.size.y; ++y)
        for (int x = 0; x < wider.size.x; ++x)
            if (texelOf(tile, {x, y}).a < 255 && !std::isnan(heights.heightOf(x, y)))
                chinks.emplace_back(x, y);
    fillChinks(tile, std::move(chinks), margin);

    const glm::u8vec4 blank = background.isTransparent() ? glm::u8vec4(0) : glm::u8vec4(background.colour.srgb, 255);
    Tile result(area.size, tile.output());
    for (int y = 0; y < area.size.y; ++y)
        for (int x = 0; x < area.size.x; ++x) {
            const glm::u8vec4 texel = texelOf(tile, area.origin - wider.origin + glm::ivec2(x, y));
            const bool isFinal = texel.a == 255 || background.isTransparent();
            texelOf(result, {x, y}) =
                isFinal ? texel : (texel.a == 0 ? blank : backedTexel(texel, background.colour.linear()));
        }
    return result;
}

} // namespace oriel
