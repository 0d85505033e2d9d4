#pragma once

#include "core/render/tile_renderer.h"

#include <memory>

namespace oriel {

namespace trace {
class Tracer;
}

/// Traces the frames that need it, and hands all others to a rasteriser. That also draws the lines, points, splats and
/// cuts of a traced picture, which take no part in its light.
class TracingRenderer final : public TileRenderer {
public:
    explicit TracingRenderer(std::unique_ptr<TileRenderer> rasteriser);
    ~TracingRenderer() override;

    Tile draw(const Frame& frame, EyePlace eye, glm::ivec2 size, const PixelRect& area,
              const Quality& quality) override;
    void dropOrphans() override;
    Texts takeWarnings() override;

private:
    std::unique_ptr<TileRenderer> m_rasteriser;
    std::unique_ptr<trace::Tracer> m_tracer; ///< Made for the first traced frame.
};

} // namespace oriel
