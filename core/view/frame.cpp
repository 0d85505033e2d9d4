#include "core/view/frame.h"

#include "core/camera/navigation.h"
#include "core/scene/query/clouds.h"
#include "core/scene/query/queries.h"
#include "core/view/clouds/cloud_look.h"
#include "core/view/clouds/colouring.h"
#include "core/view/comfort.h"
#include "core/view/daylight/daylight_look.h"
#include "core/view/finds/find_framing.h"
#include "core/view/finds/opened_vessel.h"
#include "core/view/finds/relief_map.h"
#include "core/view/framing/framing.h"
#include "core/view/maps/section_view.h"

#include <algorithm>

namespace oriel {
namespace {

/// Nearer than this share of the farthest depth, a 24-bit depth buffer has too little left for the rest.
constexpr double nearestShareOfDepth = 4e-6;

double farthestDepth(const Stage& stage, const Camera& camera) {
    double farthest = 0;
    if (!stage.bounds().empty())
        for (int corner = 0; corner < 8; ++corner)
            farthest = std::max(farthest, camera.depthOf(stage.bounds().corner(corner)));
    return farthest > 0 ? farthest : stage.size();
}

/// In view of any eye between two, which may be one and the same.
double nearestDepthOf(const Stage& stage, const Camera& camera, const Eye& left, const Eye& right) {
    if (!camera.isFlat())
        return clearance(stage, camera.placement.location);
    // The right eye looks farthest to the left, and no eye stands farther left than the other one; and the reverse.
    std::array<glm::dvec4, 4> sides = camera.frustum(right)->sides();
    sides[1] = camera.frustum(left)->sides()[1];
    for (size_t side = 0; side < sides.size(); ++side)
        sides[side] = sides[side] * camera.eyeFromWorld(side == 1 ? right : left);
    return leastHeightWithin(stage, glm::dvec4(0, 0, -1, 0) * camera.eyeFromWorld(left), sides);
}

void decideRange(Frame& frame, const View& view, double nearest, double farthest) {
    Camera& camera = frame.camera;
    const double eyeReach = camera.isFlat() ? 0 : frame.separation / 2;
    Range scene{std::max(0.8 * (nearest - eyeReach), farthest * nearestShareOfDepth), 1.01 * farthest + eyeReach};
    camera.range.hither = view.hither.value_or(std::min(scene.hither, view.yon.value_or(infinity) / 2));
    camera.range.yon = view.yon.value_or(std::max(scene.yon, 2 * camera.range.hither));
    camera.range.validate();

    frame.cutsByRange = camera.range.hither > scene.hither || camera.range.yon < scene.yon;
    // A typed near distance below the floor that precision sets is honoured, where something is that close.
    if (view.hither && 0.8 * (nearest - eyeReach) < scene.hither)
        scene.hither = std::max(0.8 * (nearest - eyeReach), 0.0);
    frame.drawnRange = {std::max(camera.range.hither, scene.hither), std::min(camera.range.yon, scene.yon)};
    if (frame.drawnRange.yon <= frame.drawnRange.hither)
        frame.drawnRange = {camera.range.hither, std::min(camera.range.yon, 2 * camera.range.hither)};
}

/// Gives the frame the relief and the vessel drawing that the view asks for, and returns the stage that shows them.
std::shared_ptr<const Stage> stageOfFinds(Frame& frame, const View& view, const std::shared_ptr<const Stage>& whole) {
    std::shared_ptr<const Stage> shown = whole;
    if (showsReliefMap(frame.shading) && !whole->instances().empty()) {
        frame.relief = mapRelief(whole, view, frame.camera);
        frame.look.colourBy = Colouring::ownColours;
        frame.look.colourRange = frame.look.colourRange.value_or(glm::dvec2(-1, 1) * frame.relief->limit);
        shown = {frame.relief, &frame.relief->stage};
    }
    if (isVesselDrawing(view)) {
        frame.vessel = openVessel(*whole, shown, view.vessel);
        frame.showsVesselFigures = view.vessel.showsFigures;
        if (frame.look.background == Background())
            frame.look.background = Background::white();
        shown = {frame.vessel, &frame.vessel->stage};
    }
    return shown;
}

/// Rays that share no eye start outside everything, and end where their projection says.
void decideRangeWithoutEye(Frame& frame, const View& view, const Stage& stage) {
    if (!stage.instances().empty() && shownSurfaceOf(stage).empty())
        throw ModelMismatch(std::string(AnyProjection().kindField().key),
                            "a rollout shows only triangles, and there are none");
    if (view.stereo.isOn())
        throw FieldError(keyOf(&Stereo::mode), "does not apply to a rollout, which has no eye to set apart");
    if (view.hither || view.yon)
        throw FieldError(keyOf(view.hither ? &View::hither : &View::yon),
                         "does not apply to a rollout; a section cuts parts away");
    if (frame.shading == Shading::Profile)
        throw FieldError(keyOf(&View::shading), "a rollout has no profile; --vessel draws one");
    frame.drawnRange = frame.camera.range = {1e-9 * frame.camera.placement.distance(), infinity};
    frame.nearestDepth = frame.drawnRange.hither;
}

/// Sections take slices from clouds; a whole cloud is outlined by its eye-dome light.
void preferInkOnPaper(Look& look, const Stage& stage) {
    if (look.background == Background())
        look.background = Background::white();
    if (look.cutColour == Look().cutColour)
        look.cutColour = {};
    if (stage.sections().empty()) {
        look.colourBy = look.colourBy.value_or(std::string(Colouring::ownColours));
        look.eyeDome = look.eyeDome.value_or(hasClouds(stage.scenes()));
    } else {
        preferPlainPoints(look);
    }
}

} // namespace

Look decidedLook(Look look, const Stage& stage, glm::dvec2 uncroppedSize, bool prefersSky) {
    constexpr size_t mostOccludingTriangles = 1'500'000;
    const double pictureScale = std::min(uncroppedSize.x, uncroppedSize.y) / 1080.0;
    size_t triangles = 0;
    for (const Instance& instance : stage.instances())
        triangles += instance.mesh->indices.size() / 3;
    decideDaylight(look, stage, prefersSky);
    look.occlusion = look.occlusion.value_or(triangles <= mostOccludingTriangles);
    decideCloudLook(look, stage, std::clamp(3 * pictureScale, 2.0, 64.0));
    look.lineWidth = look.lineWidth.value_or(std::clamp(1.5 * pictureScale, 1.0, 64.0));
    return look;
}

glm::ivec2 Frame::viewSize() const {
    return stereo.mode == StereoMode::Quilt && !soleEye ? glm::max(eyeSize / stereo.lightField.quilt.grid, 1) : eyeSize;
}

std::vector<Pane> Frame::panes() const {
    return soleEye ? std::vector<Pane>{{{{0, 0}, eyeSize}, {*soleEye}}} : panesOf(stereo, eyeSize);
}

Pane Frame::paneAt(glm::dvec2 position) const {
    const std::vector<Pane> all = panes();
    const glm::ivec2 pixel = glm::clamp(position, glm::dvec2(0), glm::dvec2(size() - 1));
    const auto found = std::ranges::find_if(all, [&](const Pane& pane) { return pane.area.contains(pixel); });
    return found == all.end() ? all.front() : *found;
}

Ray Frame::rayAt(glm::dvec2 position) const {
    const Pane pane = paneAt(position);
    return camera.worldRay(pane.area.uvAt(position), eyeOf(pane));
}

Frame makeFrame(std::shared_ptr<const Stage> stage, const View& view, const Look& look, glm::ivec2 eyeSize) {
    Frame frame;
    frame.camera = cameraFor(view, *stage, view.eyeAspect(eyeSize));
    checkLightField(view.stereo, frame.camera);
    frame.eyeSize = eyeSize;
    frame.stereo = view.stereo;
    frame.map = view.map;
    // With no cut to show, a profile would be an empty picture.
    frame.shading = view.shading == Shading::Profile && stage->sections().empty() ? Shading::Lit : view.shading;
    frame.rakingLight = view.rakingLight;
    frame.isTraced = view.isTraced && canBeTraced(view.shading);
    frame.lineStyle = view.lineStyle;
    frame.annotations = view.annotation.decided(view.isDrawnInLines());
    frame.rakingShadows = view.relief.castsShadows;
    frame.look = look;
    stage = stageOfFinds(frame, view, stage);
    if (frame.shading == Shading::Lines)
        preferInkOnPaper(frame.look, *stage);
    if (view.map.sectionLine && stage->staging().slice) { // Points that grow would blur the heights.
        frame.look.closesPoints = look.closesPoints.value_or(false);
        frame.look.pointSize =
            look.pointSize.value_or(std::clamp(2 * frame.viewSize().x / view.crop.z / 700, 2.0, 64.0));
    }
    if (looksAcrossSectionLine(frame.camera, view.map, stage->upAxis()) && frame.look.background == Background())
        frame.look.background = Background::white();
    if (frame.shading == Shading::Profile)
        preferPlainPoints(frame.look);
    if (frame.shading == Shading::Clay && !look.colourBy)
        frame.look.colourBy = Colouring::ownColours;
    frame.look =
        decidedLook(frame.look, *stage, 2.0 * glm::dvec2(frame.viewSize()) / glm::dvec2(view.crop.z, view.crop.w),
                    frame.isTraced && frame.shading != Shading::Unlit);

    if (frame.camera.projection->traits().sharesNoEye) {
        decideRangeWithoutEye(frame, view, *stage);
        frame.stage = std::move(stage);
        return frame;
    }

    // The uncropped picture decides, so that separately rendered crops fit together.
    Camera whole = frame.camera;
    const Crop& crop = whole.viewport;
    const glm::dvec2 low = glm::min(crop.toUncropped({-1, -1}), -1.0);
    const glm::dvec2 high = glm::max(crop.toUncropped({1, 1}), 1.0);
    whole.viewport = {{low.x, high.y}, high.x - low.x, high.y - low.y};
    const double farthest = farthestDepth(*stage, whole);
    double nearest = std::min(nearestDepthOf(*stage, whole, {}, {}), farthest);
    if (view.stereo.isOn()) {
        const double subject = nearest < farthest ? nearest : std::min(whole.placement.distance(), farthest);
        const double least = std::max({subject, view.hither.value_or(0), farthest * 1e-4});
        frame.stereoDepths = {
            least, showsSky(frame) ? infinity : std::max(std::min(farthest, view.yon.value_or(infinity)), least)};
        const EyePair eyes = decidedEyes(view.stereo, frame.camera, frame.stereoDepths, stage->metresPerUnit());
        frame.separation = eyes.separation;
        frame.convergence = eyes.convergence;
        if (view.stereo.isLightField())
            nearest = std::min(nearest, nearestDepthOf(*stage, whole, frame.eye(leftEye), frame.eye(rightEye)));
        else if (whole.isFlat())
            for (const EyePlace side : {leftEye, rightEye})
                nearest = std::min(nearest, nearestDepthOf(*stage, whole, frame.eye(side), frame.eye(side)));
    }
    decideRange(frame, view, nearest, farthest);
    frame.nearestDepth = std::max(nearest, frame.drawnRange.hither);
    frame.stage = std::move(stage);
    return frame;
}

} // namespace oriel
