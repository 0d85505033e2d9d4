#pragma once

#include "core/raster/gl/objects.h"
#include "core/view/comfort.h"

#include <QImage>

namespace oriel {

class Composer;
class RasterRenderer;
struct Quality;

/// What a viewport wants to show.
struct PictureRequest {
    std::shared_ptr<const Stage> stage;
    View view;
    Look look;
    PixelRect area; ///< Of the packed picture, in the viewport's device pixels.
    bool grid = false;
    std::optional<NodeId> highlight;
    glm::ivec2 screenParity{0}; ///< Of the viewport's corner, where flattening needs it.

    bool operator==(const PictureRequest&) const = default;
};

/// Unless it is flattened, a context must be current when it is dropped.
struct LivePicture {
    PictureRequest request;
    Frame frame;
    std::vector<std::vector<gl::Texture>> panes; ///< Each with one eye or two.
    std::vector<QImage> images;                  ///< Once flattened: one for each pane, to be stretched over it.
    bool isFinal = false;
    std::optional<Parallax> parallax;
    std::string failure; ///< When not empty, there is nothing else.

    /// Replaces the textures by images.
    void flatten(Composer& composer);
};

/// At `resolution` times the request's size; null if it was cancelled.
std::unique_ptr<LivePicture> drawLive(RasterRenderer& renderer, const PictureRequest& request, const Quality& quality,
                                      double resolution);

} // namespace oriel
