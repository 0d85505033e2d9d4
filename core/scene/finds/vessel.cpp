#include "core/scene/finds/vessel.h"

#include "core/base/error.h"
#include "core/scene/finds/shared_results.h"
#include "core/scene/finds/vessel_survey.h"
#include "core/scene/stage/orienting.h"

#include <glm/gtc/matrix_transform.hpp>

namespace oriel {
namespace {

using SharedVessel = std::shared_ptr<const Vessel>;

/// Its front is the nearest there is to that of the world.
glm::dmat4 frameAbout(const AxisLine& axis, UpAxis upAxis) {
    const glm::dmat3 level = worldFromLevel(upAxis);
    const glm::dvec3 front = std::abs(glm::dot(axis.direction, level[2])) < 0.99 ? level[2] : level[1];
    const glm::dvec3 right = glm::normalize(glm::cross(axis.direction, front));
    return {{right, 0}, {axis.direction, 0}, {glm::cross(right, axis.direction), 0}, {axis.point, 1}};
}

std::optional<VesselSurvey> surveyAbout(const Stage& stage, const glm::dmat4& frame) {
    std::vector<Meridian> meridians =
        cutMeridians(stage, frame, VesselSurvey::meridianCount, VesselSurvey::firstAzimuth);
    if (std::ranges::all_of(meridians, &Meridian::empty))
        return std::nullopt;
    return VesselSurvey(std::move(meridians));
}

Vessel vesselIn(const glm::dmat4& frame, const VesselSurvey& survey) {
    Vessel vessel = survey.measures();
    vessel.worldFromVessel = glm::translate(frame, {0, survey.lowest(), 0});
    if (vessel.rim && !vessel.capacity && !survey.isLikelierThan(survey.upsideDown()).has_value())
        vessel.doubts.emplace_back("both ends are level, so it may be upside down");
    return vessel;
}

/// The cylinder that holds what has no surface to measure.
Vessel cylinderAround(const Stage& stage, const glm::dmat4& frame) {
    Box extent;
    for (const glm::dvec3& point : stage.outline()) {
        const glm::dvec3 local = transformed(glm::inverse(frame), point);
        extent.add({std::hypot(local.x, local.z), local.y, 0});
    }
    if (!(extent.max.x > 0))
        extent = {{1, 0, 0}, {1, 1, 0}};
    return {.worldFromVessel = glm::translate(frame, {0, extent.min.y, 0}),
            .height = extent.size().y,
            .radius = extent.max.x,
            .reach = extent.max.x,
            .coneRadius = extent.max.x,
            .hull = {{extent.max.x, 0}, {extent.max.x, extent.size().y}}};
}

SharedVessel measuredAbout(const Stage& stage, const AxisLine& axis) {
    static SharedResults<std::pair<ShownSurface, glm::dmat4>, SharedVessel> known(16);
    const glm::dmat4 frame = frameAbout(axis, stage.upAxis());
    const SharedVessel vessel = known.get({shownSurfaceOf(stage), frame}, [&] {
        const auto survey = surveyAbout(stage, frame);
        return survey ? std::make_shared<const Vessel>(vesselIn(frame, *survey)) : nullptr;
    });
    return vessel ? vessel : std::make_shared<const Vessel>(cylinderAround(stage, frame));
}

/// Null if nothing round is shown.
SharedVessel fitVessel(const Stage& stage) {
    constexpr size_t sampleCount = 42'000;
    const std::vector<SurfaceSample> samples = sampleSurface(stage, sampleCount);
    if (samples.empty())
        return nullptr;
    AxisLine axis = fitAxis(samples);
    const auto survey = surveyAbout(stage, frameAbout(axis, stage.upAxis()));
    if (!survey)
        return nullptr;
    const VesselSurvey turned = survey->upsideDown();
    const std::optional<bool> isKnownUpright = survey->isLikelierThan(turned);
    // Failing a base and a rim, it keeps the way up that it has; and if it lies on its side, the wider end is the
    // mouth.
    const double rise = glm::dot(axis.direction, upVector(stage.upAxis()));
    const bool isUpright = isKnownUpright.value_or(std::abs(rise) > 0.95 ? rise > 0 : survey->widensUpward());
    axis.direction *= isUpright ? 1 : -1;
    Vessel vessel = vesselIn(frameAbout(axis, stage.upAxis()), isUpright ? *survey : turned);
    const bool isRound =
        vessel.error < 0.06 * vessel.radius && vessel.arc.y - vessel.arc.x >= 6 && vessel.height > 1e-3 * vessel.radius;
    return isRound ? std::make_shared<const Vessel>(std::move(vessel)) : nullptr;
}

void requireSurface(const Stage& stage) {
    if (shownSurfaceOf(stage).empty())
        throw Error("a vessel is measured from triangles, and none are shown");
}

SharedVessel fittedVessel(const Stage& stage) {
    static SharedResults<std::pair<ShownSurface, UpAxis>, SharedVessel> known(16);
    requireSurface(stage);
    SharedVessel vessel = known.get({shownSurfaceOf(stage), stage.upAxis()}, [&] { return fitVessel(stage); });
    if (!vessel)
        throw Error("no axis fits the model, as it is too flat or too far from round; give one with --vessel-axis");
    return vessel;
}

/// Null if none is for a model that is shown.
const VesselAxis* storedAxisOf(const Stage& stage) {
    const std::vector<VesselAxis>& axes = stage.staging().axes;
    const auto found = std::find_if(axes.rbegin(), axes.rend(), [&](const VesselAxis& axis) {
        return axis.isToBeFitted || std::ranges::any_of(stage.instances(), [&](const Instance& each) {
                   return each.node.model == axis.model;
               });
    });
    return found == axes.rend() ? nullptr : &*found;
}

SharedVessel vesselAbout(const Stage& stage, const VesselAxis& axis) {
    if (axis.isToBeFitted)
        return fittedVessel(stage);
    const glm::dmat4 worldFromModel = stage.worldFromModel(axis.model);
    return measuredAbout(
        stage, {transformed(worldFromModel, axis.point), glm::normalize(glm::dmat3(worldFromModel) * axis.direction)});
}

} // namespace

glm::dmat4 Vessel::facing(double azimuth) const {
    return glm::rotate(worldFromVessel, glm::radians(azimuth), {0, 1, 0});
}

std::shared_ptr<const Vessel> vesselOf(const Stage& stage) {
    requireSurface(stage);
    const VesselAxis* stored = storedAxisOf(stage);
    return stored ? vesselAbout(stage, *stored) : fittedVessel(stage);
}

std::shared_ptr<const Vessel> vesselToUnroll(const Stage& stage) {
    if (const VesselAxis* stored = storedAxisOf(stage); stored && !stage.instances().empty())
        return vesselAbout(stage, *stored);
    const glm::dvec3 middle = stage.instances().empty() ? glm::dvec3(0) : stage.exactBounds().centre();
    return measuredAbout(stage, {middle, upVector(stage.upAxis())});
}

Staging withAxisStored(const Stage& stage) {
    const AxisLine axis = vesselOf(stage)->axis();
    const uint32_t model = stage.instances().front().node.model;
    const glm::dmat4 modelFromWorld = glm::inverse(stage.worldFromModel(model));
    Staging staging = stage.staging();
    std::erase_if(staging.axes, [&](const VesselAxis& other) { return other.isToBeFitted || other.model == model; });
    staging.axes.push_back({false, transformed(modelFromWorld, axis.point),
                            glm::normalize(glm::dmat3(modelFromWorld) * axis.direction), model});
    return staging;
}

Staging standingOnAxis(const Stage& stage) {
    const SharedVessel vessel = vesselOf(stage);
    const uint32_t model = stage.instances().front().node.model;
    const bool isOneModel =
        std::ranges::all_of(stage.instances(), [&](const Instance& each) { return each.node.model == model; });
    Staging staging = Orienter(stage, isOneModel ? std::optional(model) : std::nullopt)
                          .standingOn(vessel->facing(vessel->isSherd() ? (vessel->arc.x + vessel->arc.y) / 2
                                                                       : vessel->bestSection + 90));
    staging.axes = withAxisStored(stage).axes;
    return staging;
}

} // namespace oriel
