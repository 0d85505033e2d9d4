#include "core/view/framing/framing.h"

#include "core/base/error.h"
#include "core/camera/navigation.h"
#include "core/scene/query/queries.h"
#include "core/view/comfort.h"
#include "core/view/finds/find_framing.h"
#include "core/view/framing/standpoint.h"
#include "core/view/framing/stored_cameras.h"
#include "core/view/shot.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

using Points = std::span<const glm::dvec3>;

constexpr Angles threeQuarterView{.pitch = -18, .yaw = 30};

/// Of the points' box along `axes`.
glm::dvec3 middleOf(Points points, const glm::dmat3& axes = glm::dmat3(1)) {
    Box box;
    for (const glm::dvec3& point : points)
        box.add(point * axes);
    return box.empty() ? glm::dvec3(0) : axes * box.centre();
}

double radiusAbout(Points points, glm::dvec3 centre) {
    double radius = 0;
    for (const glm::dvec3& point : points)
        radius = std::max(radius, glm::distance(point, centre));
    return radius > 0 ? radius : 1;
}

/// An annotated view leaves room around its subject.
void fitWithAnnotation(AnyProjection& projection, const View& view, const Setting& setting) {
    const ProjectionTraits traits = projection->traits();
    projection->fit(setting);
    if (traits.isParallel && traits.fitsSubject && !view.annotation.decided(view.isDrawnInLines()).empty())
        projection->magnify(1 / 1.55);
}

Camera settledCamera(const View& view, const Placement& placement, UpAxis upAxis, double aspect, Points subject,
                     double metresPerUnit = 1) {
    Camera camera;
    camera.placement = placement;
    camera.viewport = view.cropArea();
    camera.projection = view.projection;
    camera.validate();
    camera.aspect = aspect * camera.viewport.height / camera.viewport.width;
    Setting setting{view.level ? placement.levelled(upAxis) : placement, upAxis, camera.aspect, subject, metresPerUnit};
    fitWithAnnotation(camera.projection, view, setting);
    camera.projection->settle(setting);
    camera.placement = setting.placement;
    return camera;
}

/// Backs away from `centre`, along the picture's middle ray, until the subject fits.
Placement backedOff(const View& view, const glm::dmat3& axes, glm::dvec3 centre, Points subject, UpAxis upAxis,
                    double aspect) {
    constexpr double fill = 0.88;
    const double radius = radiusAbout(subject, centre);
    const double wholeAspect = aspect * view.crop.w / view.crop.z;
    const auto flat = view.projection->frustum(wholeAspect);
    const glm::dvec3 middleRay = flat && !flat->parallel ? flat->ray({0, 0}).direction : glm::dvec3(0, 0, -1);
    const auto at = [&](double distance) {
        return Placement::fromAxes(centre - axes * middleRay * distance, axes, distance);
    };
    if (view.projection->traits().surrounds) {
        // A dome has what is ahead at its rim, so the camera steps down until the subject is well inside.
        const Camera camera = settledCamera(view, at(radius), upAxis, aspect, subject);
        const glm::dvec2 ahead = camera.projection->project({0, 0, -1}, camera.aspect).value_or(glm::dvec2(0));
        if (glm::length(ahead) < 0.7 || !camera.projection->traits().panels.front().name.empty())
            return at(1.3 * radius);
        const glm::dvec3 towards =
            camera.placement.axes() * glm::normalize(camera.projection->ray(ahead * 0.45, camera.aspect).direction);
        return Placement::fromAxes(centre - towards * 1.3 * radius, axes, 1.3 * radius);
    }
    if (view.projection->traits().isParallel || subject.empty())
        return at(3 * radius);

    const auto fits = [&](double distance) {
        const Camera camera = settledCamera(view, at(distance), upAxis, aspect, subject);
        return std::ranges::all_of(subject, [&](glm::dvec3 point) {
            const auto uv = camera.projection->project(camera.placement.toCamera(point), camera.aspect);
            return uv && std::max(std::abs(uv->x), std::abs(uv->y)) <= fill;
        });
    };
    double tooNear = radius * 0.25;
    double farEnough = radius * 1e4;
    if (!fits(farEnough))
        return at(3 * radius); // The lens is shifted off the subject on purpose.
    for (int round = 0; round < 24; ++round) {
        const double distance = std::sqrt(tooNear * farEnough);
        (fits(distance) ? farEnough : tooNear) = distance;
    }
    return at(farEnough);
}

/// With the point of interest as deep as the subject, which automatic stereo and orbiting rely on.
Placement facing(glm::dvec3 location, const glm::dmat3& axes, Points subject) {
    const glm::dvec3 centre = middleOf(subject);
    return Placement::fromAxes(location, axes,
                               std::max(glm::dot(location - centre, axes[2]), radiusAbout(subject, centre) / 2));
}

Placement lookingAt(glm::dvec3 position, glm::dvec3 target, std::optional<glm::dvec3> up, UpAxis axis) {
    const glm::dmat3 level = worldFromLevel(axis);
    const glm::dvec3 ahead = (target - position) * level;
    const bool vertical = std::hypot(ahead.x, ahead.z) <= 1e-9 * std::abs(ahead.y);
    return {position, target, up.value_or(vertical ? level[2] * std::copysign(1.0, ahead.y) : level[1])};
}

Placement placementFor(const View& view, const Stage& stage, double aspect) {
    const Aim& aim = view.aim;
    const UpAxis upAxis = stage.upAxis();
    if (aim.camera.empty() && aim.position && aim.target)
        return lookingAt(*aim.position, *aim.target, aim.up, upAxis);

    const Points subject = stage.outline();
    if (!aim.camera.empty()) {
        const glm::dmat4& matrix = findCamera(stage, aim.camera).worldFromCamera;
        const Placement unscaled{glm::dvec3(0), -glm::dvec3(matrix[2]), glm::dvec3(matrix[1])};
        unscaled.validate();
        return facing(glm::dvec3(matrix[3]), unscaled.axes(), subject);
    }

    const bool surrounds = view.projection->traits().surrounds;
    Angles angles = surrounds ? Angles{} : threeQuarterView;
    if (aim.standard)
        angles = anglesOf(*aim.standard);
    if (aim.angles)
        angles = {aim.angles->x, aim.angles->y, aim.angles->z};
    glm::dmat3 axes = worldFromLevel(upAxis) * angles.rotation();
    if (aim.position && !aim.angles && !aim.standard && !surrounds && *aim.position != middleOf(subject))
        return lookingAt(*aim.position, middleOf(subject), aim.up, upAxis);

    const auto position = aim.position || !surrounds ? aim.position : findStandpoint(stage);
    if (position && aim.target && *position != *aim.target)
        return lookingAt(*position, *aim.target, aim.up, upAxis);
    if (aim.up) {
        const Placement rolled{glm::dvec3(0), -axes[2], *aim.up};
        rolled.validate();
        axes = rolled.axes();
    }
    if (position)
        return facing(*position, axes, subject);
    return backedOff(view, axes, aim.target.value_or(middleOf(subject, axes)), subject, upAxis, aspect);
}

void fitLens(View& view, const Stage& stage, double aspect, Points subject) {
    fitWithAnnotation(view.projection, view,
                      {placementOf(view), stage.upAxis(), aspect * view.crop.w / view.crop.z, subject});
}

/// Makes the shorter side span twice `halfExtent` at the point of interest, which stays where it is.
void matchExtent(View& view, const Stage& stage, double aspect, double halfExtent) {
    Camera camera = cameraFor(view, stage, aspect);
    const double factor = halfExtentAt(camera, camera.placement.distance()) / halfExtent;
    Placement placement = placementOf(view);
    if (!view.projection->magnify(factor))
        placement.location = placement.pointOfInterest - placement.forward() * placement.distance() / factor;
    view.aim = Aim::at(placement);
}

} // namespace

Placement placementOf(const View& view) {
    return {view.aim.position.value(), view.aim.target.value(), view.aim.up.value()};
}

View pinned(View view, const Stage& stage, double aspect) {
    view.projection->validate();
    if (isRollout(view))
        return pinnedRollout(view, stage, aspect * view.crop.w / view.crop.z);
    if (isVesselDrawing(view))
        return pinnedVesselDrawing(view, stage, aspect * view.crop.w / view.crop.z);
    view.vessel = {};
    keepStoredHeight(view, stage, aspect);
    const Placement placement = placementFor(view, stage, aspect);
    placement.validate();
    view.aim = Aim::at(placement);
    if (view.projection->traits().fitsSubject) // Finding the outline of a big stage takes time.
        fitLens(view, stage, aspect, stage.outline());
    return view;
}

Camera cameraFor(const View& view, const Stage& stage, double aspect) {
    if (!(view.crop.z > 0 && view.crop.w > 0))
        throw FieldError("viewport", "the width and height must be above 0");
    if (isRollout(view))
        return rolloutCamera(view, stage, aspect * view.crop.w / view.crop.z);
    const View fixed = pinned(view, stage, aspect);
    return settledCamera(fixed, placementOf(fixed), stage.upAxis(), aspect, {}, stage.metresPerUnit());
}

void validate(const View& view, const Stage& stage) {
    checkLightField(view.stereo, cameraFor(view, stage, 1));
    Range{view.hither.value_or(std::numeric_limits<double>::min()), view.yon.value_or(infinity)}.validate();
}

PixelRect packedArea(const View& view, const PixelRect& space) {
    const glm::ivec2 factor = packingFactor(view.stereo.mode);
    std::optional<double> aspect = view.naturalAspect();
    if (const glm::dvec2 grid = view.stereo.lightField.quilt.grid; aspect && view.stereo.mode == StereoMode::Quilt)
        *aspect *= grid.x / grid.y;
    const PixelRect area =
        aspect && *aspect > 0 && *aspect < infinity ? fitted(space, *aspect * factor.x / factor.y) : space;
    return {area.origin, glm::max(area.size / factor, 1) * factor};
}

View framing(View view, const Stage& stage, double aspect, std::span<const glm::dvec3> subject) {
    if (isRollout(view) || isVesselDrawing(view))
        return pinned(withWholeFind(view), stage, aspect);
    view = pinned(view, stage, aspect);
    Placement placement = placementOf(view);
    if (view.level)
        placement = placement.levelled(stage.upAxis());
    const glm::dmat3 axes = placement.axes();
    const bool wholeStage = subject.data() == stage.outline().data();
    const auto standpoint = view.projection->traits().surrounds && wholeStage ? findStandpoint(stage) : std::nullopt;
    view.aim = Aim::at(standpoint ? facing(*standpoint, axes, subject)
                                  : backedOff(view, axes, middleOf(subject, axes), subject, stage.upAxis(), aspect));
    if (view.projection->traits().isParallel) {
        View fresh = view;
        fresh.projection = AnyProjection::named(view.projection->name());
        fitLens(fresh, stage, aspect, subject);
        return fresh;
    }
    return view;
}

View reprojected(const View& view, const AnyProjection& projection, const Stage& stage, double aspect) {
    View result = view;
    result.projection = projection;
    result.aspect.reset();
    result.level = projection->traits().surrounds;
    const bool followsScene = !view.aim.position && view.aim.camera.empty();
    result.vessel = {};
    if (isRollout(result))
        result.stereo = {};
    if (result.stereo.isLightField() && !projection->frustum(1))
        result.stereo.mode = StereoMode::Off;
    if (followsScene || isRollout(result))
        return result;
    if (isRollout(view))
        return framing(result, stage, aspect, stage.outline());

    const Camera before = cameraFor(view, stage, aspect);
    result.aim = pinned(view, stage, aspect).aim;
    if (projection->traits().surrounds) {
        const bool inside = stage.bounds().distanceTo(before.placement.location) == 0;
        return inside || view.projection->traits().surrounds ? result : framing(result, stage, aspect, stage.outline());
    }
    result = pinned(result, stage, aspect);
    // Backing out of a room through its wall would lose the subject, so a viewer who is inside stays put.

    const bool staysPut = stage.bounds().distanceTo(before.placement.location) == 0 && !projection->traits().isParallel;
    if (!view.projection->traits().surrounds && !staysPut)
        matchExtent(result, stage, aspect, halfExtentAt(before, before.placement.distance()));
    return result;
}

} // namespace oriel
