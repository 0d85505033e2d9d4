#pragma once

#include "core/export/page/drawing_painter.h"
#include "core/export/sheet/sheet_source.h"

namespace oriel {

/// One page, ready for any kind of file. Its pictures lie beneath all its drawings.
struct PageContent {
    struct Bitmap {
        PaperBox box;
        Pixels pixels;
    };

    struct Vectors {
        Drawing drawing;
        DrawingHalo halo = DrawingHalo::None;
    };

    glm::dvec2 size{0};
    std::vector<Bitmap> bitmaps = {};
    std::vector<Vectors> vectors = {};

    bool uses(DrawingLayer layer) const;
};

/// Renders a picture with nothing drawn over it but, if asked, its marks.
using BitmapMaker =
    std::function<Pixels(const Picture&, const std::shared_ptr<const StageSource>&, bool withMarks, const Progress&)>;

/// Throws Error or Cancelled.
PageContent contentOf(const SheetPage& page, OpenSubject& subject, const BitmapMaker& makeBitmap,
                      const Progress& progress);

} // namespace oriel
