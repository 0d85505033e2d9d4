#pragma once

#include "core/base/progress.h"
#include "core/export/writers/row_writer.h"
#include "core/view/frame.h"

namespace oriel {

class Composer;
class RasterRenderer;

/// A picture of any size, made of one or more frames.
struct OutputImage {
    struct Part {
        Frame frame;
        glm::ivec2 corner{0};
    };

    PictureSpec spec;
    std::vector<Part> parts;
    int samples = 4;
    /// Draws over finished rows of a display picture, given the index of the first.
    std::function<void(std::span<uint8_t> rows, int firstRow)> decorate = {};
};

/// Renders images in tiles, a band of rows at a time, so that memory does not grow with their size.
/// It belongs to the OpenGL context that is current when it is made.
class ImagePainter {
public:
    ImagePainter();
    ~ImagePainter();

    /// Leaves the writer unfinished. Throws Error or Cancelled.
    void paint(const OutputImage& image, RowWriter& writer, const Progress& progress);
    Texts takeWarnings();

    glm::ivec2 tileSize{2048, 1088};

private:
    /// Bottom row first, with four channels unless they are depths.
    void readTile(const Frame& frame, const Pane& pane, const PixelRect& tile, const OutputImage& image,
                  std::vector<uint8_t>& pixels);

    std::unique_ptr<RasterRenderer> m_renderer;
    std::unique_ptr<Composer> m_composer;
};

} // namespace oriel
