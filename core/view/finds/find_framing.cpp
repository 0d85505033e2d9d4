#include "core/view/finds/find_framing.h"

#include "core/camera/projections/orthographic.h"
#include "core/camera/projections/rollout.h"
#include "core/view/finds/opened_vessel.h"
#include "core/view/framing/framing.h"

namespace oriel {
namespace {

/// A rollout with all its numbers but those of the picture's edges, and where it stands.
struct Unrolling {
    Rollout lens;
    Placement placement;
    Box content;
};

const Rollout& rolloutOf(const View& view) {
    return dynamic_cast<const Rollout&>(*view.projection);
}

/// The azimuth that lies in the middle.
double middleAzimuth(const View& view, const Stage& stage, const Vessel& vessel) {
    if (const std::optional<double> seam = rolloutOf(view).seam)
        return *seam - 180;
    if (vessel.isSherd())
        return (vessel.arc.x + vessel.arc.y) / 2;
    if (view.aim == Aim())
        return 0;
    const glm::dvec3 side =
        -placementOf(pinned({.aim = view.aim}, stage, 1)).forward() * glm::dmat3(vessel.worldFromVessel);
    return std::hypot(side.x, side.z) < 1e-6 ? 0 : glm::degrees(std::atan2(side.x, side.z));
}

Unrolling unrollingOf(const View& view, const Stage& stage) {
    const std::shared_ptr<const Vessel> vessel = blamingFlag(keyOf(&Staging::axes), vesselToUnroll, stage);
    Rollout lens = rolloutOf(view);
    const bool isCone = lens.surface == RolloutSurface::Cone;
    lens.radius = lens.radius.value_or(isCone ? vessel->coneRadius : vessel->radius);
    lens.coneAngle = lens.coneAngle.value_or(std::clamp(vessel->coneAngle, -85.0, 85.0));
    const double cosine = lens.lean().x;
    const double sine = lens.lean().y;
    lens.standOff = std::max((1.02 * vessel->reach - *lens.radius) * cosine + std::abs(sine) * vessel->height / 2, 0.0);
    lens.axisDistance = 3 * std::hypot(vessel->reach, vessel->height / 2);

    const double middle = middleAzimuth(view, stage, *vessel);
    const glm::dmat4 frame = vessel->facing(middle);
    const glm::dvec3 location = transformed(frame, {0, vessel->height / 2, lens.axisDistance});

    Box slopes;
    for (const glm::dvec2& point : vessel->hull)
        slopes.add(glm::dvec3((point.x - *lens.radius) * sine + (point.y - vessel->height / 2) * cosine));
    const double start = std::remainder(vessel->arc.x - middle, 360);
    const double sweep = vessel->arc.y - vessel->arc.x;
    // A sherd that the seam does not cross leaves the rest of the sheet blank.
    const glm::dvec2 azimuths = vessel->isSherd() && start + sweep <= 180
                                    ? glm::clamp(glm::dvec2(start - 1, start + sweep + 1), -180.0, 180.0)
                                    : glm::dvec2(-180, 180);
    Box content;
    for (int step = 0; step <= 360; ++step)
        for (const double slope : {slopes.min.x, slopes.max.x}) {
            const double beforeApex = *lens.radius + slope * sine < 0 ? -*lens.radius / sine : slope;
            content.add({lens.laidFlat(glm::radians(glm::mix(azimuths.x, azimuths.y, step / 360.0)), beforeApex), 0});
        }
    return {lens, Placement::fromAxes(location, glm::dmat3(frame), lens.axisDistance), content};
}

void showContent(Rollout& lens, const Box& content, double aspect) {
    if (lens.box)
        return;
    const glm::dvec2 needed = glm::dvec2(content.size()) / halfSides(aspect);
    lens.extent = lens.extent.value_or(std::max(needed.x, needed.y));
    lens.centre = lens.centre.value_or(content.centre());
}

/// Faces the section, and looks at the middle of the drawing unless it has been moved from there.
Placement vesselPlacement(const View& view, const VesselLayout& layout) {
    const glm::dvec3 target =
        view.aim.target ? transformed(glm::inverse(layout.worldFromDrawing), *view.aim.target) : layout.extent.centre();
    const double distance = 3 * layout.extent.diagonal();
    return Placement::fromAxes(transformed(layout.worldFromDrawing, {target.x, target.y, distance}),
                               glm::dmat3(layout.worldFromDrawing), distance);
}

} // namespace

bool isRollout(const View& view) {
    return view.projection->name() == Rollout::key;
}

bool isVesselDrawing(const View& view) {
    return view.vessel.isDrawn && !isRollout(view) &&
           view.aim.standard.value_or(StandardView::Front) == StandardView::Front;
}

View pinnedRollout(View view, const Stage& stage, double aspect) {
    const Unrolling unrolling = unrollingOf(view, stage);
    Rollout lens = rolloutOf(view);
    showContent(lens, unrolling.content, aspect);
    view.projection = lens;
    view.aim = Aim::at(unrolling.placement);
    view.level = false;
    return view;
}

Camera rolloutCamera(const View& view, const Stage& stage, double aspect) {
    view.projection->validate();
    Unrolling unrolling = unrollingOf(view, stage);
    showContent(unrolling.lens, unrolling.content, aspect);
    return {unrolling.placement, {}, view.cropArea(), unrolling.lens, aspect};
}

View pinnedVesselDrawing(View view, const Stage& stage, double aspect) {
    if (!view.projection->traits().isParallel) {
        view.projection = Orthographic();
        view.aim = {};
    }
    const VesselLayout layout(stage, view.vessel);
    const Placement placement = vesselPlacement(view, layout);
    std::vector<glm::dvec3> corners(8);
    for (size_t corner = 0; corner < corners.size(); ++corner)
        corners[corner] = transformed(layout.worldFromDrawing, layout.extent.corner(int(corner)));
    view.projection->fit({placement, stage.upAxis(), aspect, corners});
    view.aim = Aim::at(placement);
    view.level = false;
    return view;
}

std::optional<Frustum> trueWindowOf(const Camera& camera) {
    if (const auto unrolled = camera.projection->unrolledWindow(camera.aspect))
        return unrolled->cropped(camera.viewport);
    return camera.projection->traits().isParallel ? camera.frustum() : std::nullopt;
}

std::optional<Box> extentOfFind(const View& view, const Stage& stage) {
    if (isRollout(view))
        return unrollingOf(view, stage).content;
    if (!isVesselDrawing(view))
        return std::nullopt;
    const VesselLayout layout(stage, view.vessel);
    const glm::dvec3 camera =
        transformed(glm::inverse(layout.worldFromDrawing), placementOf(pinnedVesselDrawing(view, stage, 1)).location);
    return Box{layout.extent.min - camera, layout.extent.max - camera};
}

View withWholeFind(View view) {
    if (isRollout(view)) {
        Rollout lens = rolloutOf(view);
        lens.extent.reset();
        lens.centre.reset();
        lens.box.reset();
        view.projection = lens;
    } else {
        view.projection = Orthographic();
        view.aim = {};
    }
    return view;
}

View withEdges(View view, glm::dvec4 box) {
    if (isRollout(view)) {
        Rollout lens = rolloutOf(withWholeFind(view));
        lens.box = box;
        view.projection = lens;
    } else {
        Orthographic lens;
        lens.box = box;
        view.projection = lens;
    }
    return view;
}

} // namespace oriel
