#pragma once

#include "core/raster/gl/objects.h"
#include "core/view/comfort.h"
#include "core/view/show/show_setup.h"
#include "ui/viewport/selection_outline.h"

#include <QImage>

namespace oriel {

class RasterRenderer;
class Tile;
class TileRenderer;
class WarpMap;
struct Quality;

/// What a viewport wants to show.
struct PictureRequest {
    std::shared_ptr<const Stage> stage;
    View view;
    Look look;
    PixelRect area; ///< Of the packed picture, in the viewport's device pixels.
    bool grid = false;
    std::shared_ptr<const Stage> selected; ///< Some of the stage, or null.
    double pixelRatio = 1;                 ///< Device pixels for one unit of the screen.
    glm::ivec2 screenParity{0};            ///< Of the viewport's corner, where the eyes take turns by pixel.
    std::optional<EyePlace> soleEye = {};  ///< As a Frame has it.
    bool marksParallax = false;
    /// For a show output, which gets one picture for each request, as images and always of this quality.
    std::optional<ShowQuality> showQuality = {};
    bool showsAlignmentFrame = false;
    std::shared_ptr<const WarpMap> warp = {}; ///< Gives each pane's image its own size.

    bool operator==(const PictureRequest&) const = default;
};

/// One of a frame's panes, to be stretched over its area.
struct LivePane {
    /// Where the picture may stay with the graphics card; a context must be current when it is dropped.
    std::optional<gl::Texture> texture;
    glm::ivec2 textureSize{0};
    QImage image; ///< Otherwise.
    SelectionOutline outline = {};
    QImage parallaxMarks = {}; ///< See-through, to be stretched likewise.
};

struct LivePicture {
    PictureRequest request;
    Frame frame;
    std::vector<LivePane> panes;
    bool isFinal = false;
    std::optional<Parallax> parallax;
    std::string failure;               ///< When not empty, there is nothing else.
    std::optional<double> tracedShare; ///< From 0 to 1, while traced light is still to come.
};

QImage imageOf(const Tile& tile, bool hasAlpha);

struct LiveRenderers {
    RasterRenderer& raster;
    TileRenderer& any; ///< For the projections that the rasteriser cannot draw.
};

/// Without traced light, at `resolution` times the request's size; null if it was cancelled. With `allowsTextures`,
/// panes that need no composing stay textures.
std::unique_ptr<LivePicture> drawLive(const LiveRenderers& renderers, const PictureRequest& request,
                                      const Quality& quality, double resolution, bool allowsTextures);

} // namespace oriel
