#pragma once

#include "core/render/tile_renderer.h"

#include <QImage>
#include <QRectF>

namespace oriel {

/// An orange line in a dark one, so that one of them shows on any colour.
struct SelectionOutline {
    QImage image; ///< Null if the selection is out of sight.
    QRectF place; ///< In the packed picture's pixels.

    /// Around all that has a depth in the tile, which is stretched over `area`. Where that runs out of the picture,
    /// the line follows the picture's edge. `pixelRatio` is pixels for one unit of the screen.
    static SelectionOutline around(const Tile& depths, const PixelRect& area, double pixelRatio);
};

} // namespace oriel
