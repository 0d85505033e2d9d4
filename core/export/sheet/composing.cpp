#include "core/export/sheet/composing.h"

#include "core/export/job/plate_views.h"
#include "core/export/sheet/lettering.h"
#include "core/export/sheet/sheet_layout.h"
#include "core/export/sheet/size_table.h"

#include <algorithm>

namespace oriel {
namespace {

void placeByHand(std::vector<SheetBlock>& blocks, const std::vector<ViewPlace>& places, bool areFinds) {
    // A find goes by its number, and other blocks by any of their views.
    Texts keys;
    std::vector<std::pair<SheetBlock*, const SheetView*>> named;
    for (SheetBlock& block : blocks)
        for (const SheetView& view : std::span(block.views).first(areFinds ? 1 : block.views.size())) {
            keys.push_back(areFinds ? block.key : view.key);
            named.emplace_back(&block, &view);
        }
    for (const ViewPlace& place : places) {
        const auto [block, view] = named[indexOfView(keys, place.view, keyOf(&SheetOptions::places))];
        block->move(place.corner - view->picture.min);
        block->page = place.page;
    }
}

std::vector<SheetPage> pagesOf(const SheetLayout& layout) {
    std::map<int, SheetPage> numbered;
    for (const SheetBlock& block : layout.blocks)
        numbered[block.page].blocks.push_back(block);
    std::vector<SheetPage> pages;
    for (auto& [number, page] : numbered) {
        page.size = layout.pageSizes[std::min(size_t(number), layout.pageSizes.size()) - 1];
        pages.push_back(std::move(page));
    }
    return pages;
}

PageFoot footOf(const SheetPage& page, PageFoot foot) {
    std::set<std::string> scales;
    Texts names;
    bool hasCommonScale = false;
    for (const SheetBlock& block : page.blocks)
        for (const SheetView& view : block.views) {
            if (view.scale)
                scales.insert(view.scale->text());
            hasCommonScale = hasCommonScale || (view.scale && view.scale->ratio() == foot.barScale.value().ratio());
            if (!view.name.empty() && view.name != "view")
                names.push_back(capitalised(view.name));
        }
    if (!hasCommonScale)
        foot.barScale.reset();
    if (foot.kind == PageFoot::Kind::Line && hasCommonScale)
        foot.scaleNote = foot.barScale->text() + (scales.size() > 1 ? ", or as noted" : "");
    else if (!scales.empty())
        foot.scaleNote = scales.size() > 1 ? "As noted" : *scales.begin();
    if (foot.options.title.empty())
        foot.options.title = joined(names, ", ");
    return foot;
}

} // namespace

Sheet composeSheet(SheetSource source, const ExportOptions& options, const FileFormat& format, bool viewsApart,
                   const Progress& progress) {
    SheetLayout layout = layOutSheet(source, options, format, viewsApart, progress);
    placeByHand(layout.blocks, options.sheet.places, !source.finds.empty());
    Sheet sheet{std::move(source.subjects), pagesOf(layout), layout.foot.barScale};
    const SheetOptions& words = layout.foot.options;
    sheet.title = words.title.empty() ? words.project : words.title;
    sheet.author = words.author;
    sheet.isSeeThrough = source.views.front().view.shot.look.background.isTransparent();

    sheet.finds = std::move(source.finds);
    for (size_t page = 0; page < sheet.pages.size() && !sheet.finds.empty(); ++page)
        for (const SheetBlock& block : sheet.pages[page].blocks)
            sheet.finds[block.views.front().subject].plate = page + 1;
    const auto printableOf = [&](glm::dvec2 size) { return PaperBox{glm::dvec2(0), size}.grown(-layout.margin); };
    if (const glm::dvec2 size = sheet.pages.front().size; format.name == "PDF")
        for (Drawing& table : sizeTablePages(sheet.finds, layout.foot.roomWithin(printableOf(size))))
            sheet.pages.push_back({{}, std::move(table), size});

    layout.foot.pageCount = sheet.pages.size();
    for (SheetPage& page : sheet.pages) {
        page.drawing.add(footOf(page, layout.foot).drawnWithin(printableOf(page.size)));
        ++layout.foot.page;
    }
    return sheet;
}

Texts placingWarnings(const Sheet& sheet) {
    const std::string flag = "--" + keyOf(&SheetOptions::places);
    Texts warnings;
    for (const SheetPage& page : sheet.pages)
        for (size_t index = 0; index < page.blocks.size(); ++index) {
            const SheetBlock& block = page.blocks[index];
            const PaperBox paper = PaperBox{glm::dvec2(0), page.size}.grown(0.51);
            if (!paper.contains(block.box.min) || !paper.contains(block.box.max))
                warnings.push_back(flag + " puts " + inQuotes(block.key) + " beyond the edge of the paper");
            for (const SheetBlock& other : std::span(page.blocks).first(index))
                if (block.box.grown(-1).overlaps(other.box))
                    warnings.push_back(flag + " lets " + inQuotes(block.key) + " overlap " + inQuotes(other.key));
        }
    return warnings;
}

} // namespace oriel
