#pragma once

#include "core/raster/gl/headless_context.h"
#include "core/render/tile_renderer.h"

namespace oriel {

class RasterRenderer;

/// The rasteriser with a context of its own, which is current only during its calls.
class HeadlessRasteriser final : public TileRenderer {
public:
    /// Throws Error.
    explicit HeadlessRasteriser(std::optional<Device> device = {});
    ~HeadlessRasteriser() override;

    /// Draws an empty picture, for which the driver starts its compiler and the usual environment is made.
    void warmUp();
    Tile draw(const Frame& frame, EyePlace eye, glm::ivec2 size, const PixelRect& area,
              const Quality& quality) override;
    void dropOrphans() override;
    Texts takeWarnings() override;

private:
    HeadlessContext m_context;
    std::unique_ptr<RasterRenderer> m_renderer;
};

} // namespace oriel
