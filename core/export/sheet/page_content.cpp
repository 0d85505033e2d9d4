#include "core/export/sheet/page_content.h"

#include <algorithm>

namespace oriel {
namespace {

Picture bitmapOf(const SheetView& view) {
    Picture picture = view.asPicture();
    Shot& shot = picture.parts[0].shot;
    // The page has these as vectors.
    shot.look.showsLegend = false;
    shot.view.lineStyle.overlaysShading = shot.view.lineStyle.overlaysShading && !view.request.drawsLinework;
    return picture;
}

} // namespace

bool PageContent::uses(DrawingLayer layer) const {
    return std::ranges::any_of(vectors, [&](const Vectors& each) {
        return std::ranges::count(each.drawing.areas, layer, &DrawnArea::layer) +
                   std::ranges::count(each.drawing.lines, layer, &DrawnLine::layer) +
                   std::ranges::count(each.drawing.texts, layer, &DrawnText::layer) >
               0;
    });
}

PageContent contentOf(const SheetPage& page, OpenSubject& subject, const BitmapMaker& makeBitmap,
                      const Progress& progress) {
    PageContent content{page.size};
    Drawing lettering = page.drawing;
    for (size_t block = 0; block < page.blocks.size(); ++block) {
        const std::vector<SheetView>& views = page.blocks[block].views;
        for (size_t index = 0; index < views.size(); ++index) {
            const SheetView& view = views[index];
            const Progress step = stepOf(stepOf(progress, block, page.blocks.size()), index, views.size());
            const Frame frame = subject.frameOf(view, stepOf(step, 0, 3));
            const Background& background = frame.look.background;
            if (view.hasBitmap)
                content.bitmaps.push_back({view.picture, makeBitmap(bitmapOf(view), subject.stagesOf(view),
                                                                    !frame.camera.isFlat(), stepOf(step, 1, 3))});
            else if (background.kind == Background::Kind::Colour && background != Background::white())
                content.vectors.push_back(
                    {{.areas = {{DrawingLayer::Grid, {view.picture.corners()}, background.colour}}}});
            content.vectors.push_back(
                {drawingOnPaper(frame, view.picture, view.request, stepOf(step, 2, 3)),
                 view.hasBitmap || frame.map.drawsOverPlan() ? penOver(frame).halo : DrawingHalo::None});
        }
        lettering.add(page.blocks[block].drawing);
    }
    content.vectors.push_back({std::move(lettering)});
    return content;
}

} // namespace oriel
