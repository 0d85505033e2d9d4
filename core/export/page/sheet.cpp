#include "core/export/page/sheet.h"

#include "core/export/job/sizing.h"
#include "core/view/framing/framing.h"

#include <algorithm>

namespace oriel {
namespace {

/// The largest scale at which something of this size, in real millimetres, fits a cell.
double largestRatio(const Sheet& sheet, glm::dvec2 needed) {
    return std::min(sheet.cell.x / needed.x, sheet.cell.y / needed.y);
}

/// Turns the paper and chooses the columns that let the views be largest.
Sheet arranged(glm::dvec2 paper, int count, glm::dvec2 needed) {
    Sheet best;
    for (const glm::dvec2 page : {paper, glm::dvec2(paper.y, paper.x)})
        for (int columns = count; columns >= 1; --columns) {
            const glm::dvec2 grid(columns, (count + columns - 1) / columns);
            const glm::dvec2 room = page - 2 * Sheet::border - glm::dvec2(0, Sheet::footerHeight);
            const Sheet candidate{page, columns, room / grid - Sheet::gutter - glm::dvec2(0, Sheet::captionHeight)};
            if (largestRatio(candidate, needed) > 1.05 * largestRatio(best, needed))
                best = candidate;
        }
    if (largestRatio(best, needed) <= 0)
        throw FieldError(keyOf(&ExportOptions::paper), "is too small for " + std::to_string(count) + " views");
    return best;
}

void refuseWhatNoSheetHas(const ExportOptions& options) {
    const ExportOptions usual;
    const auto refuse = [&](auto member) {
        if (options.*member != usual.*member)
            throw FieldError(keyOf(member), "does not apply to a PDF sheet, which takes --paper, --scale and --dpi");
    };
    refuse(&ExportOptions::size);
    refuse(&ExportOptions::sequence);
    refuse(&ExportOptions::depthFile);
    refuse(&ExportOptions::cameraFile);
    refuse(&ExportOptions::separateEyes);
    refuse(&ExportOptions::separateFaces);
}

} // namespace

Sheet Sheet::of(const std::vector<NamedShot>& views, const ExportOptions& options, const StageSource& stages) {
    refuseWhatNoSheetHas(options);
    glm::dvec2 needed(0);
    for (const NamedShot& view : views)
        if (const auto stage = stages.get(view.shot); view.shot.view.projection->traits().isParallel)
            needed = glm::max(needed,
                              glm::max(outlineExtent(view.shot.view, *stage) * stage->metresPerUnit() * 1000.0, 1e-6));
    const bool hasScale = needed != glm::dvec2(0);
    Sheet sheet =
        arranged(options.paper.value_or(Paper()).millimetres, int(views.size()), hasScale ? needed : glm::dvec2(3, 2));
    if (hasScale)
        sheet.scale = scaleWithin(largestRatio(sheet, needed), options.scale);

    const auto stage = stages.get(views[0].shot);
    sheet.metresPerUnit = stage->metresPerUnit();
    sheet.title = (stage->scenes().empty() ? "" : stage->scenes().front()->name) +
                  (hasScale ? "    Scale " + sheet.scale->text() : "");
    for (const NamedShot& view : views)
        sheet.captions.push_back(
            view.name + (hasScale && !view.shot.view.projection->traits().isParallel ? " (not to scale)" : ""));
    return sheet;
}

std::vector<Picture> Sheet::picturesOf(const std::vector<NamedShot>& views, const ExportOptions& options,
                                       const StageSource& stages) const {
    const glm::ivec2 room = glm::max(cell * options.dotsPerInch() / 25.4, 1.0);
    std::vector<Picture> pictures;
    for (NamedShot named : views) {
        View& view = named.shot.view;
        const auto stage = stages.get(named.shot);
        const glm::ivec2 size = packedArea(view, {{0, 0}, room}).size / packingFactor(view.stereo.mode);
        ExportOptions ofCell{.size = PictureSize{size.x, size.y}, .dpi = options.dotsPerInch()};
        if (view.projection->traits().isParallel) {
            view = framing(view, *stage, 1, stage->outline());
            ofCell.scale = scale;
        }
        const glm::ivec2 eyeSize = decideSize(view, *stage, ofCell);
        pictures.push_back(Picture::of(named.shot, eyeSize));
    }
    return pictures;
}

glm::dvec2 Sheet::cornerOf(size_t index) const {
    const glm::dvec2 place(int(index) % columns, int(index) / columns);
    return border + gutter / 2 + place * (cell + glm::dvec2(gutter, gutter + captionHeight));
}

} // namespace oriel
