#include "core/export/job/sequence.h"

#include "core/camera/navigation.h"
#include "core/export/job/day_sequence.h"
#include "core/view/frame.h"
#include "core/view/framing/framing.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr double secondsPerLeg = 4;

size_t frameCount(const ExportOptions& options, double seconds) {
    const double count =
        options.frameCount ? *options.frameCount : std::max(1.0, std::round(seconds * options.framesPerSecond));
    if (count > 100'000)
        throw FieldError(keyOf(&ExportOptions::frameCount),
                         "a sequence has at most 100000 frames; give a count, or lower --fps");
    return size_t(count);
}

bool followsScene(const View& view) {
    return !view.aim.position && !view.aim.target && view.aim.camera.empty() && !view.projection->traits().surrounds;
}

/// Keeps a lens that the user sized.
View framedOn(const View& view, const Stage& stage, double aspect, std::span<const glm::dvec3> points) {
    View framed = framing(view, stage, aspect, points);
    if (view.projection != AnyProjection::named(view.projection->name()))
        framed.projection = view.projection;
    return pinned(framed, stage, aspect);
}

std::vector<Shot> turntable(Shot shot, const ExportOptions& options, double aspect, const Stage& stage) {
    const UpAxis axis = stage.upAxis();
    glm::dvec3 pivot = stage.exactBounds().centre();
    if (followsScene(shot.view)) {
        std::vector<glm::dvec3> swept;
        for (const glm::dvec3& point : stage.outline())
            for (int step = 0; step < 24; ++step)
                swept.push_back(pivot +
                                glm::dmat3(glm::rotate(glm::dmat4(1), glm::radians(15.0 * step), upVector(axis))) *
                                    (point - pivot));
        shot.view = framedOn(shot.view, stage, aspect, swept);
    } else {
        shot.view = pinned(shot.view, stage, aspect);
        pivot = shot.view.projection->traits().surrounds ? placementOf(shot.view).location
                                                         : placementOf(shot.view).pointOfInterest;
    }
    std::vector<Shot> shots(frameCount(options, secondsPerLeg), shot);
    for (size_t frame = 1; frame < shots.size(); ++frame)
        shots[frame].view.aim =
            Aim::at(orbited(placementOf(shot.view), pivot, 360.0 * double(frame) / double(shots.size()), 0, axis));
    return shots;
}

/// Mixes the numbers that both lenses have.
void mixLenses(AnyProjection& lens, AnyProjection other, double share) {
    if (lens->name() != other->name())
        return;
    const Fields targets = other->fields();
    for (const Field& field : lens->fields()) {
        const Value from = field.get();
        const Value to = findField(targets, field.key)->get();
        if (from != to && std::holds_alternative<double>(from) && std::holds_alternative<double>(to))
            field.store(glm::mix(std::get<double>(from), std::get<double>(to), share));
    }
}

/// A Catmull-Rom curve through the stops, which starts and ends at rest.
std::vector<Shot> flyThrough(const std::vector<NamedShot>& stops, const ExportOptions& options, double aspect,
                             const Stage& stage) {
    if (stops.size() < 2)
        throw ModelMismatch(keyOf(&ExportOptions::views), "a fly-through needs at least two views");
    std::vector<View> views;
    views.reserve(stops.size());
    for (const NamedShot& stop : stops)
        views.push_back(pinned(stop.shot.view, stage, aspect));
    const size_t legs = views.size() - 1;
    const auto slopeAt = [&](size_t stop) {
        if (stop == 0 || stop == legs)
            return glm::dvec3(0);
        const glm::dvec3 arriving = placementOf(views[stop]).location - placementOf(views[stop - 1]).location;
        const glm::dvec3 leaving = placementOf(views[stop + 1]).location - placementOf(views[stop]).location;
        // Held to the shorter leg, which the camera would otherwise overshoot.
        const double limit = 1.5 * std::min(glm::length(arriving), glm::length(leaving));
        const glm::dvec3 slope = (arriving + leaving) / 2.0;
        return glm::length(slope) > limit ? glm::normalize(slope) * limit : slope;
    };
    std::vector<Shot> shots(frameCount(options, secondsPerLeg * double(legs)), stops[0].shot);
    for (size_t frame = 0; frame < shots.size(); ++frame) {
        const double along = double(frame * legs) / double(std::max<size_t>(shots.size() - 1, 1));
        const size_t leg = std::min(size_t(along), legs - 1);
        const double t = along - double(leg);
        const double eased = t * t * (3 - 2 * t);
        const Placement from = placementOf(views[leg]);
        const Placement to = placementOf(views[leg + 1]);
        const glm::dvec3 location =
            glm::mix(from.location, to.location, eased) + t * (1 - t) * ((1 - t) * slopeAt(leg) - t * slopeAt(leg + 1));
        // Angles, unlike the shortest turn, keep the horizon level on the way.
        const Angles start = from.angles(stage.upAxis());
        const Angles end = to.angles(stage.upAxis());
        const auto turned = [&](double a, double b) { return a + std::remainder(b - a, 360) * eased; };
        View& view = shots[frame].view;
        view.projection = views[views[leg].projection->name() == views[0].projection->name() ? leg : 0].projection;
        mixLenses(view.projection, views[leg + 1].projection, eased);
        view.aim = Aim::at(Placement::fromAngles(
            location, {turned(start.pitch, end.pitch), turned(start.yaw, end.yaw), turned(start.roll, end.roll)},
            stage.upAxis(), glm::mix(from.distance(), to.distance(), eased)));
    }
    return shots;
}

std::vector<Shot> clip(Shot shot, const ExportOptions& options, double aspect, const StageSource& stages) {
    const auto first = stages.get(shot);
    if (first->duration() <= 0)
        throw ModelMismatch(keyOf(&ExportOptions::sequence), "the model has no animation");
    if (followsScene(shot.view)) {
        std::vector<glm::dvec3> reached;
        for (int moment = 0; moment <= 16; ++moment) {
            Shot posed = shot;
            posed.staging.time = first->duration() * moment / 16;
            const auto stage = stages.get(posed);
            reached.insert(reached.end(), stage->outline().begin(), stage->outline().end());
        }
        shot.view = framedOn(shot.view, *first, aspect, reached);
    } else if (shot.view.aim.camera.empty()) {
        shot.view = pinned(shot.view, *first, aspect);
    }
    std::vector<Shot> shots(frameCount(options, first->duration()), shot);
    const double step = options.frameCount ? first->duration() / double(shots.size()) : 1 / options.framesPerSecond;
    for (size_t frame = 0; frame < shots.size(); ++frame)
        shots[frame].staging.time = double(frame) * step;
    return shots;
}

} // namespace

std::vector<Shot> framesOf(const std::vector<NamedShot>& stops, const ExportOptions& options, double aspect,
                           const StageSource& stages) {
    const auto stage = stages.get(stops[0].shot);
    if (options.sequence == Sequence::Day)
        return throughTheDay(stops[0].shot, options, *stage);
    std::vector<Shot> shots = options.sequence == Sequence::Turntable
                                  ? turntable(stops[0].shot, options, aspect, *stage)
                              : options.sequence == Sequence::FlyThrough ? flyThrough(stops, options, aspect, *stage)
                                                                         : clip(stops[0].shot, options, aspect, stages);
    // Automatic stereo would make the world swell and shrink from frame to frame.
    View probe = shots[0].view;
    probe.stereo.mode = StereoMode::Left;
    const Frame frame = makeFrame(stages.get(shots[0]), probe, shots[0].look, {std::max(1.0, 1000 * aspect), 1000});
    for (Shot& shot : shots) {
        shot.view.stereo.separation = frame.separation;
        shot.view.stereo.convergence = frame.convergence;
    }
    return shots;
}

} // namespace oriel
