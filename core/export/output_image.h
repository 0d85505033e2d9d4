#pragma once

#include "core/base/progress.h"
#include "core/export/writers/row_writer.h"
#include "core/render/tile_renderer.h"
#include "core/scene/marks/measuring.h"

namespace oriel {

class WarpMap;

/// A picture of any size, made of one or more frames.
struct OutputImage {
    struct Part {
        Frame frame;
        glm::ivec2 corner{0};
        Marks marks = {};
        MarkStyle markStyle = {};
        std::string caption = {};
    };

    PictureSpec spec;
    std::vector<Part> parts;
    Quality quality;
    /// Draws over finished rows of a display picture, given the index of the first.
    std::function<void(std::span<uint8_t> rows, int firstRow)> decorate = {};
    /// If there is one, it bends each pane of the finished picture, which is then held in memory.
    std::shared_ptr<const WarpMap> warp = {};

    /// Of the rows that the writer gets.
    PictureSpec writtenSpec() const;
};

/// Renders in tiles, a band of rows at a time, so that memory does not grow with the image's size.
/// Leaves the writer unfinished. Throws Error or Cancelled.
void renderImage(const OutputImage& image, TileRenderer& renderer, RowWriter& writer, const Progress& progress);

} // namespace oriel
