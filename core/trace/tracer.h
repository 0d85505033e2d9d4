#pragma once

#include "core/base/recent_cache.h"
#include "core/render/tile_renderer.h"
#include "core/trace/picture/development.h"

namespace oriel::trace {

class Geometry;
class LightCache;
struct LightingRig;

/// Draws a frame's triangles by rays, on all cores. It keeps its light for as long as only the camera changes.
class Tracer final : public TileRenderer {
public:
    Tracer();
    ~Tracer() override;

    Tile draw(const Frame& frame, EyePlace eye, glm::ivec2 size, const PixelRect& area,
              const Quality& quality) override;
    void dropOrphans() override;
    Texts takeWarnings() override { return {}; }

private:
    struct LightKey;
    struct Lit;
    struct Metered;

    Lit& litFor(const Frame& frame);
    Development developmentFor(const Frame& frame, const Quality& quality);

    std::unique_ptr<Lit> m_lit;
    std::unique_ptr<Metered> m_metered;
};

} // namespace oriel::trace
