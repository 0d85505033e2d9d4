#pragma once

#include "core/render/tile_renderer.h"

/// The one place where eyes are put together, for every renderer, for files and for the screen.
namespace oriel {

/// One tile of `size` pixels from a tile of each eye, which are stretched if they are smaller. `firstPixel` is where
/// the top-left pixel lies in the file or on the screen, which decides whose turn it is.
Tile composeEyes(std::span<const Tile> eyes, const EyeMix& mix, glm::ivec2 size, glm::ivec2 firstPixel);

/// The mean light of some tiles in half floats, of which only one is in memory at a time.
Tile meanOfTiles(size_t count, const std::function<Tile(size_t)>& draw, Output output);

/// Both have one size and output, and premultiplied colours.
void layOver(Tile& tile, const Tile& over);

/// `area` of a pane, counted from the pane's corner; with straight alpha if it is for display. Where eyes would be
/// mixed, depths are the middle eye's.
Tile drawPane(TileRenderer& renderer, const Frame& frame, const Pane& pane, const PixelRect& area,
              const Quality& quality);

/// All of a pane for the screen, from eyes drawn at `drawnSize`. It has that size too, to be stretched; unless the eyes
/// take turns by pixel, which cannot be.
Tile drawWholePane(TileRenderer& renderer, const Frame& frame, const Pane& pane, glm::ivec2 drawnSize,
                   glm::ivec2 firstPixel, const Quality& quality);

} // namespace oriel
