#include "core/export/sheet/sheet.h"

namespace oriel {

void SheetBlock::move(glm::dvec2 way) {
    box = box.moved(way);
    drawing = movedOnPaper(std::move(drawing), way);
    for (SheetView& view : views)
        view.picture = view.picture.moved(way);
}

std::vector<const SheetView*> Sheet::views() const {
    std::vector<const SheetView*> all;
    for (const SheetPage& page : pages)
        for (const SheetBlock& block : page.blocks)
            for (const SheetView& view : block.views)
                all.push_back(&view);
    return all;
}

} // namespace oriel
