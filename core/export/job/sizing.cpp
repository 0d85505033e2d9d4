#include "core/export/job/sizing.h"

#include "core/camera/projections/orthographic.h"
#include "core/drawing/annotation.h"
#include "core/view/finds/find_framing.h"
#include "core/view/framing/framing.h"

#include <cmath>

namespace oriel {
namespace {

// Millimetres of paper.
constexpr double margin = 5;
constexpr double barHeight = 10;

Box outlineInCamera(const View& view, const Stage& stage) {
    if (const auto find = stage.instances().empty() ? std::nullopt : extentOfFind(view, stage))
        return *find;
    const Placement placement = cameraFor(view, stage, 1).placement;
    Box box;
    for (const glm::dvec3& point : stage.outline())
        box.add(placement.toCamera(point));
    if (box.empty())
        throw ModelMismatch(
            keyOf(&ExportOptions::scale),
            "every part is hidden, so there is nothing to fit the picture to; show a part, or give --box");
    for (const Section& cut : stage.sections()) {
        bool keepsCorner = false;
        for (int corner = 0; corner < 8; ++corner)
            keepsCorner = keepsCorner || glm::dot(cut.keptSide(), glm::dvec4(stage.bounds().corner(corner), 1)) >= 0;
        if (!keepsCorner)
            throw ModelMismatch(keyOf(&ExportOptions::scale), "a section cuts the whole model away, so there is "
                                                              "nothing to fit the picture to; move it, or give --box");
    }
    return box;
}

glm::ivec2 wholePixels(glm::dvec2 size, const std::string& flag = keyOf(&ExportOptions::size)) {
    if (!(std::max(size.x, size.y) <= PictureSize::longestSide))
        throw ModelMismatch(flag, "the picture would be " + formatNumber(std::round(size.x)) + " × " +
                                      formatNumber(std::round(size.y)) + " pixels, and the limit is " +
                                      std::to_string(PictureSize::longestSide) + " a side");
    return glm::max(glm::ivec2(glm::round(size)), 1);
}

/// Turned the way that suits the content.
glm::dvec2 pageFor(const Box& content, const Paper& paper) {
    const glm::dvec2 page = paper.millimetres;
    return paper.mayTurn() && content.size().y > content.size().x ? glm::dvec2(page.y, page.x) : page;
}

glm::ivec2 trueScaleSize(View& view, const Stage& stage, const ExportOptions& options, PlanScale scale) {
    view = asPlate(view);
    if (view.cropArea() != Crop())
        throw FieldError(keyOf(&ExportOptions::scale),
                         "cannot be used together with --viewport; choose the part with --box");
    const double pixelsPerMillimetre = options.dotsPerInch() / 25.4;
    const double pixelsPerUnit = 1000 * stage.metresPerUnit() * scale.ratio() * pixelsPerMillimetre;
    // A picture whose size is given needs nothing to be in it.
    const bool isBlank =
        stage.instances().empty() && options.size && options.size->height && !view.projection->traits().naturalAspect;
    const Box content = isBlank ? Box{glm::dvec3(0), glm::dvec3(0)} : plateContent(view, stage);
    glm::dvec2 centre = content.centre();
    glm::dvec2 size = glm::dvec2(content.size()) * pixelsPerUnit;
    if (!view.projection->traits().naturalAspect) {
        const double barRoom = options.scaleBar ? barHeight * pixelsPerMillimetre : 0;
        centre.y -= barRoom / 2 / pixelsPerUnit;
        size += glm::dvec2(0, barRoom) + 2 * (margin + annotationReach(view)) * pixelsPerMillimetre;
        size.x = std::max(size.x, 6 * barRoom);
        if (options.size && (view.aim.position || view.aim.target) && !isRollout(view))
            centre = glm::dvec2(0);
    }
    if (options.paper)
        size = pageFor(content, *options.paper) * pixelsPerMillimetre;
    if (options.size)
        size = {options.size->width, options.size->height ? *options.size->height : size.y};

    const glm::ivec2 pixels = wholePixels(size, keyOf(&ExportOptions::scale));
    const glm::dvec2 half = glm::dvec2(pixels) / pixelsPerUnit / 2.0;
    view =
        withEdges(pinned(view, stage, 1), {centre.x - half.x, centre.y + half.y, centre.x + half.x, centre.y - half.y});
    view.aspect.reset();
    return pixels;
}

} // namespace

View asPlate(View view) {
    if (!view.projection->traits().hasScale())
        view.projection = Orthographic();
    if (view.aim == Aim())
        view.aim = Aim::from(StandardView::Front);
    view.level = false;
    return view;
}

Box plateContent(const View& view, const Stage& stage) {
    const auto frustum = isRollout(view) ? view.projection->unrolledWindow(1) : view.projection->frustum(1);
    return frustum && view.projection->traits().naturalAspect ? Box{{frustum->min, 0}, {frustum->max, 0}}
                                                              : outlineInCamera(view, stage);
}

double largestRatioOn(const Paper& paper, const View& view, const Stage& stage) {
    const Box content = plateContent(asPlate(view), stage);
    const glm::dvec2 room =
        glm::max(pageFor(content, paper) - 2 * (margin + annotationReach(view)) - glm::dvec2(0, barHeight), 1.0);
    const glm::dvec2 ratios = room / glm::max(glm::dvec2(content.size()) * stage.metresPerUnit() * 1000.0, 1e-6);
    return std::min(ratios.x, ratios.y);
}

PlanScale scaleWithin(double largestRatio, std::optional<PlanScale> asked) {
    const PlanScale usual = PlanScale::upTo(largestRatio);
    if (asked && asked->ratio() > largestRatio)
        throw ModelMismatch(keyOf(&ExportOptions::scale),
                            asked->text() + " does not fit this paper; " + usual.text() + " does");
    return asked.value_or(usual);
}

glm::ivec2 quiltSize(const View& view, const ExportOptions& options) {
    const QuiltLayout& quilt = view.stereo.lightField.quilt;
    const glm::ivec2 usual = quilt.display ? quilt.display->pixels : glm::ivec2(4096 / quilt.grid.x * quilt.grid.x);
    const PictureSize size = options.size.value_or(PictureSize{usual.x});
    if (size.height || quilt.display)
        return wholePixels({size.width, size.height ? *size.height : double(size.width) * usual.y / usual.x});
    const double viewHeight = double(size.width) / quilt.grid.x / view.naturalAspect().value_or(16.0 / 9);
    return wholePixels({size.width, std::max(std::round(viewHeight), 1.0) * quilt.grid.y});
}

glm::ivec2 decideSize(View& view, const Stage& stage, const ExportOptions& options) {
    view.projection->validate();
    if (!(view.crop.z > 0 && view.crop.w > 0))
        throw FieldError("viewport", "the width and height must be above 0");
    if (view.stereo.isLightField() && options.scale)
        throw FieldError(keyOf(&ExportOptions::scale), "does not apply to a light field");
    if (options.printSize && view.stereo.mode != StereoMode::Lenticular)
        throw FieldError(keyOf(&ExportOptions::printSize), "needs --lenticular");
    if (options.scale)
        return trueScaleSize(view, stage, options, *options.scale);
    if (view.stereo.mode == StereoMode::Quilt) {
        const glm::ivec2 size = quiltSize(view, options);
        if (glm::any(glm::lessThan(size, view.stereo.lightField.quilt.grid)))
            throw FieldError(keyOf(&ExportOptions::size), "is that of the whole quilt, and leaves its views no pixels");
        return size;
    }
    if (LightField& print = view.stereo.lightField; view.stereo.mode == StereoMode::Lenticular) {
        print.dotsPerInch = options.dpi.value_or(LightField().dotsPerInch);
        if (!options.size)
            return wholePixels((options.printSize ? options.printSize->millimetres : glm::dvec2(150, 100)) / 25.4 *
                                   print.dotsPerInch,
                               keyOf(&ExportOptions::printSize));
    }
    const auto find = view.aspect ? std::nullopt : extentOfFind(view, stage);
    const double usualAspect = find ? std::clamp(find->size().x / find->size().y, 0.05, 20.0) : 16.0 / 9;
    const double aspect = view.naturalAspect().value_or(usualAspect * view.crop.z / view.crop.w);
    if (options.size)
        return wholePixels(
            {options.size->width, options.size->height ? *options.size->height : options.size->width / aspect});
    if (view.projection->traits().surrounds) {
        const double height = aspect > 2.5 ? 1024 : 2048;
        return wholePixels(glm::dvec2(aspect, 1) * std::min(height, 8192 / aspect));
    }
    return wholePixels(glm::dvec2(aspect, 1) * std::min(1920 / aspect, aspect > 1 ? 1440.0 : 1920.0));
}

std::optional<std::string> unitsWarning(const Stage& stage) {
    if (!stage.assumesUnit() || stage.scenes().empty())
        return std::nullopt;
    return stage.scenes().front()->name + " states no units, so one unit is taken to be " +
           formatLength(1, stage.metresPerUnit()) + "; --units changes that";
}

} // namespace oriel
