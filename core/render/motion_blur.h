#pragma once

#include "core/render/composer.h"

namespace oriel {

/// Draws, in place of a film's frame, the mean of the moments for which its shutter is open. Depths stay the frame's.
class MotionBlur final : public TileRenderer {
public:
    /// With no subframes, it changes nothing. Both must outlive it.
    MotionBlur(TileRenderer& renderer, std::span<const Frame> subframes)
        : m_renderer(renderer), m_subframes(subframes) {}

    Tile draw(const Frame& frame, EyePlace eye, glm::ivec2 size, const PixelRect& area,
              const Quality& quality) override {
        if (m_subframes.empty() || quality.output == Output::Depth)
            return m_renderer.draw(frame, eye, size, area, quality);
        const auto drawSubframe = [&](size_t index) {
            Quality own = quality;
            own.output = isToneMapped(quality.output) ? Output::Deep : Output::Linear;
            own.onProgress = stepOf(quality.onProgress, index, m_subframes.size());
            report(own.onProgress, 0);
            return m_renderer.draw(m_subframes[index], eye, size, area, own);
        };
        return meanOfTiles(m_subframes.size(), drawSubframe, quality.output);
    }
    void dropOrphans() override { m_renderer.dropOrphans(); }
    Texts takeWarnings() override { return m_renderer.takeWarnings(); }

private:
    TileRenderer& m_renderer;
    std::span<const Frame> m_subframes;
};

} // namespace oriel
