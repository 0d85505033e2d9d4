#pragma once

#include "core/export/maps/planned_map.h"
#include "core/render/tile_renderer.h"

namespace oriel {

/// Draws the map of a cloud through another renderer, and colours the chinks that irregular points leave from the
/// pixels around them. It fills only where the cloud has a height, so real gaps stay open. Larger points would blur the
/// map.
class PinholeFiller final : public TileRenderer {
public:
    /// With no map, it changes nothing. Both must outlive it.
    PinholeFiller(TileRenderer& renderer, const PlannedMap* map) : m_renderer(renderer), m_map(map) {}

    Tile draw(const Frame& frame, EyePlace eye, glm::ivec2 size, const PixelRect& area,
              const Quality& quality) override;
    void dropOrphans() override { m_renderer.dropOrphans(); }
    Texts takeWarnings() override { return m_renderer.takeWarnings(); }

private:
    TileRenderer& m_renderer;
    const PlannedMap* m_map;
};

} // namespace oriel
