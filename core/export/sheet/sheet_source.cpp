#include "core/export/sheet/sheet_source.h"

#include "core/export/job/plate_views.h"
#include "core/export/job/sizing.h"
#include "core/export/sheet/own_marks.h"
#include "core/scene/query/clouds.h"
#include "core/scene/query/queries.h"
#include "core/view/clouds/colouring.h"
#include "core/view/finds/find_framing.h"
#include "core/view/finds/opened_vessel.h"
#include "core/view/framing/framing.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

/// Millimetres around an uncropped view, so that its outermost lines are whole.
constexpr double pictureBleed = 0.5;
constexpr glm::ivec2 surveySize(512);

std::optional<StandardView> sideSeenBy(const Placement& placement, UpAxis upAxis) {
    for (int side = 0; side < int(StandardView::Iso); ++side) {
        const glm::dmat3 axes = worldFromLevel(upAxis) * anglesOf(StandardView(side)).rotation();
        // A tablet's back is upside down.
        const double upright = glm::dot(axes[1], placement.axes()[1]);
        if (glm::dot(axes[2], placement.axes()[2]) > 1 - 1e-9 &&
            (StandardView(side) == StandardView::Back ? std::abs(upright) : upright) > 1 - 1e-9)
            return StandardView(side);
    }
    return std::nullopt;
}

/// Vectors can be neither mixed for two eyes, nor made of a whole cloud.
void chooseMedium(SheetView& view, const Frame& frame, const ExportOptions& options) {
    const bool mixesEyes = std::ranges::any_of(frame.panes(), [](const Pane& pane) { return pane.eyes.size() > 1; });
    const bool hasClouds =
        std::ranges::any_of(frame.stage->instances(), [](const Instance& each) { return isCloud(*each.mesh); });
    const bool isOnlyLines = frame.shading == Shading::Lines || frame.shading == Shading::Profile;
    view.request.drawsLinework = frame.camera.isFlat() && !mixesEyes && (isOnlyLines || frame.showsOutlines());
    const bool slicesClouds = !frame.stage->sections().empty() && !Colouring::of(frame);
    view.hasBitmap = !view.request.drawsLinework || !isOnlyLines || (hasClouds && !slicesClouds) || options.grid;
    view.request.drawsMarks = options.showsMeasurements && frame.camera.isFlat();
}

SurveyedView surveyed(const NamedShot& named, const ExportJob& job, const std::shared_ptr<const Stage>& stage) {
    SurveyedView result{{named.name, named.name, 0, named.shot}};
    View& view = result.view.shot.view;
    result.metresPerUnit = stage->metresPerUnit();
    if (view.projection->traits().hasScale()) {
        if (view.cropArea() != Crop())
            throw FieldError("viewport", "does not apply to a view that is to scale; choose the part with --box");
        view = asPlate(view);
        result.isCropped = view.projection->traits().naturalAspect.has_value();
        result.content = plateContent(view, *stage);
        view = pinned(view, *stage, 1);
        view.aspect.reset();
        const Placement placement = placementOf(view);
        result.planeOrigin = placement.location * placement.axes();
        result.middle = placement.toCamera(stage->exactBounds().centre());
        if (isRollout(view))
            result.middle = result.content.centre();
        else
            result.side = sideSeenBy(placement, stage->upAxis());
    }
    const Frame frame = makeFrame(stage, view, named.shot.look, surveySize);
    DrawingRequest& request = result.view.request;
    request = {named.shot.marks, named.shot.markStyle, namedSectionsOf(job.savedViews, job.shot.staging, *stage)};
    chooseMedium(result.view, frame, job.options);
    result.mayOverhang = result.isToScale() && hasDrawing(frame, {request.marks, {}, {}, request.drawsMarks});
    result.legend =
        (frame.camera.isFlat() || isRollout(view)) && result.view.hasBitmap ? Legend::of(frame) : std::nullopt;
    return result;
}

/// Along the axes of its drawing.
FindSize sizeOfFind(const std::string& name, const Stage& stage, const View& view) {
    glm::dvec3 sides = stage.exactBounds().size() * worldFromLevel(stage.upAxis());
    if (isVesselDrawing(view)) {
        const glm::dmat3 axes(VesselLayout(stage, view.vessel).worldFromDrawing);
        for (int axis = 0; axis < 3; ++axis)
            sides[axis] =
                glm::dot(axes[axis], outermostVertex(stage, axes[axis]) - outermostVertex(stage, -axes[axis]));
    }
    return {name, glm::abs(sides) * stage.metresPerUnit() * 1000.0, unitsWarning(stage).has_value()};
}

} // namespace

SheetView SurveyedView::sized(PlanScale common, glm::dvec2 looseSize, double dotsPerInch) const {
    SheetView result = view;
    View& shown = result.shot.view;
    const glm::dvec2 packing = packingFactor(shown.stereo.mode);
    const double pixel = 25.4 / dotsPerInch;
    glm::dvec2 size = looseSize / packing;
    if (isToScale()) {
        result.scale = view.scale.value_or(common);
        size = millimetres() * result.scale->ratio() + (isCropped ? 0 : 2 * pictureBleed);
    } else {
        const double aspect = shown.naturalAspect().value_or(std::clamp(size.x / size.y, 0.75, 1.6));
        size = glm::dvec2(aspect, 1) * std::min(size.x / aspect, size.y);
    }
    const glm::dvec2 pixels = glm::max(isToScale() ? glm::ceil(size / pixel - 1e-6) : glm::floor(size / pixel), 1.0);
    if (view.hasBitmap || !isToScale())
        size = pixels * pixel;
    // Vectors need no pixels, and a bitmap beyond this is refused.
    result.eyeSize = glm::max(pixels * std::min(1.0, 1e6 / std::max(pixels.x, pixels.y)), 1.0);
    result.picture = {glm::dvec2(0), size * packing};
    if (!isToScale())
        return result;

    const glm::dvec2 centre = content.centre();
    const glm::dvec2 half = size / (2000 * metresPerUnit * result.scale->ratio());
    shown = withEdges(shown, {centre.x - half.x, centre.y + half.y, centre.x + half.x, centre.y - half.y});
    if (packing == glm::dvec2(1))
        result.edges = {view.key, planeOrigin + centre - half, planeOrigin + centre + half};
    return result;
}

glm::dvec2 SurveyedView::anchorIn(const SheetView& sized) const {
    if (!sized.edges)
        return sized.picture.centre();
    const glm::dvec2 share = (planeOrigin + middle - sized.edges->min) / (sized.edges->max - sized.edges->min);
    return sized.picture.min + glm::dvec2(share.x, 1 - share.y) * sized.picture.size();
}

const std::shared_ptr<const StageSource>& OpenSubject::stagesOf(const SheetView& view, const Progress& progress) {
    if (!m_stages || m_index != view.subject) {
        m_stages.reset();
        m_stages = m_subjects[view.subject].open(progress);
        m_index = view.subject;
    }
    return m_stages;
}

Frame OpenSubject::frameOf(const SheetView& view, const Progress& progress) {
    return makeFrame(stagesOf(view, progress)->get(view.shot), view.shot.view, view.shot.look, view.eyeSize);
}

void SheetSource::add(SheetSubject subject, const ExportJob& job, const std::vector<NamedShot>& chosen,
                      const StageSource& stages) {
    const std::vector<NamedShot> own = withOwnMarks(chosen, job, stages);
    const Texts keys = viewKeys(own);
    std::vector<SurveyedView> added;
    for (size_t index = 0; index < own.size(); ++index) {
        SurveyedView& each = added.emplace_back(surveyed(own[index], job, stages.get(own[index].shot)));
        each.view.key = keys[index];
        each.view.subject = subjects.size();
    }
    for (const ViewScale& asked : job.options.sheet.scales) {
        const std::string flag = keyOf(&SheetOptions::scales);
        SurveyedView& named = added[indexOfView(keys, asked.view, flag)];
        if (!named.isToScale())
            throw FieldError(flag, inQuotes(asked.view) + " is not orthographic, so it has no scale");
        named.view.scale = asked.scale;
    }
    if (job.options.sheet.showsFinds)
        finds.push_back(sizeOfFind(subject.name, *stages.get(own.front().shot), own.front().shot.view));
    else
        isBuilding =
            std::ranges::any_of(job.scenes, [](const auto& scene) { return !scene->building.storeys.empty(); });
    views.insert(views.end(), added.begin(), added.end());
    subjects.push_back(std::move(subject));
}

void SheetSource::measureOverhangs(PlanScale common, double dotsPerInch, const Progress& progress) {
    OpenSubject open(subjects);
    for (size_t index = 0; index < views.size(); ++index) {
        SurveyedView& each = views[index];
        if (!each.mayOverhang)
            continue;
        SheetView view = each.sized(common, {}, dotsPerInch);
        view.request.drawsLinework = false;
        Frame frame = open.frameOf(view, stepOf(progress, index, views.size()));
        // These take long, and lie within the picture.
        frame.map.contours = false;
        frame.map.spotHeights = SpotHeights::Off;
        PaperBox reach = boundsOnPaper(drawingOnPaper(frame, view.picture, view.request));
        reach.add(view.picture);
        each.overhang = {reach.min - view.picture.min, reach.max - view.picture.max};
    }
}

} // namespace oriel
