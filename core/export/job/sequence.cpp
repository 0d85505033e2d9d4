#include "core/export/job/sequence.h"

#include "core/camera/navigation.h"
#include "core/export/job/day_sequence.h"
#include "core/view/film/flight_path.h"
#include "core/view/film/stereo_track.h"
#include "core/view/frame.h"
#include "core/view/framing/framing.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr double secondsPerLeg = 4;

size_t frameCount(const ExportOptions& options, double seconds) {
    const double count =
        options.frameCount ? *options.frameCount : std::max(1.0, std::round(seconds * options.frameRate().perSecond()));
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

Motion turntable(Shot shot, const ExportOptions& options, double aspect, const Stage& stage) {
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
    const size_t count = frameCount(options, secondsPerLeg);
    return {count, [=](double frame) {
                Shot turned = shot;
                if (frame != 0)
                    turned.view.aim =
                        Aim::at(orbited(placementOf(shot.view), pivot, 360 * frame / double(count), 0, axis));
                return turned;
            }};
}

/// The last frame is at the last key.
Motion flyThrough(const std::vector<NamedShot>& stops, ExportPlan& plan, double aspect, const Stage& stage) {
    if (stops.size() < 2 && !plan.flight)
        throw ModelMismatch(keyOf(&ExportOptions::views), "a fly-through needs at least two views");
    Flight evenLegs;
    std::vector<Shot> shots;
    for (const NamedShot& stop : stops) {
        evenLegs.keys.push_back({stop.name, secondsPerLeg});
        shots.push_back(stop.shot);
    }
    const auto path = std::make_shared<const FlightPath>(plan.flight.value_or(evenLegs), shots, stage, aspect);
    for (const FlightPath::Crossing& crossing : path->crossings(stage.scenes()))
        plan.warnings.push_back(path->describe(crossing));
    const size_t count = frameCount(plan.options, path->duration());
    return {count,
            [=](double frame) { return path->at(path->duration() * frame / double(std::max<size_t>(count - 1, 1))); }};
}

Motion clip(Shot shot, const ExportOptions& options, double aspect, const StageSource& stages) {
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
    const size_t count = frameCount(options, first->duration());
    const double step = options.frameCount ? first->duration() / double(count) : 1 / options.frameRate().perSecond();
    return {count, [=](double frame) {
                Shot posed = shot;
                posed.staging.time = std::max(frame, 0.0) * step;
                return posed;
            }};
}

/// Where the camera keeps its distance, as on a turntable, the first frame's eyes serve for all.
Motion withFirstEyes(const Motion& motion, double aspect, const StageSource& stages) {
    Shot probe = motion.shotAt(0);
    probe.view.stereo.mode = probe.view.stereo.isLightField() ? StereoMode::Lenticular : StereoMode::Left;
    const Frame first = makeFrame(stages.get(probe), probe.view, probe.look, {std::max(1.0, 1000 * aspect), 1000});
    return {motion.frameCount,
            [shotAt = motion.shotAt, eyes = EyePair{first.separation, first.convergence}](double frame) {
                Shot shot = shotAt(frame);
                shot.view.stereo.separation = eyes.separation;
                shot.view.stereo.convergence = eyes.convergence;
                return shot;
            }};
}

Motion withTrackedEyes(const Motion& motion, ExportPlan& plan, double aspect) {
    constexpr size_t mostSamples = 2000;
    const auto stageOf = [&](const Shot& shot) { return plan.stages->get(shot); };
    const auto track = std::make_shared<const StereoTrack>(
        StereoTrack::Film{motion.frameCount, plan.options.framesPerSecond, motion.shotAt, stageOf, aspect},
        mostSamples);
    if (!track->report().empty())
        (track->breaksBudget() ? plan.warnings : plan.notes).push_back(track->report());
    return {motion.frameCount, [shotAt = motion.shotAt, track](double frame) {
                Shot shot = shotAt(frame);
                track->applyTo(shot, frame);
                return shot;
            }};
}

} // namespace

Motion motionOf(const std::vector<NamedShot>& stops, ExportPlan& plan, double aspect) {
    const ExportOptions& options = plan.options;
    const Shot& first = stops[0].shot;
    const auto stage = plan.stages->get(first);
    if (options.sequence == Sequence::Day) {
        const auto shots = std::make_shared<const std::vector<Shot>>(throughTheDay(first, options, *stage));
        return {shots->size(), [shots](double frame) { return shots->at(size_t(frame)); }};
    }
    Motion motion = options.sequence == Sequence::Turntable    ? turntable(first, options, aspect, *stage)
                    : options.sequence == Sequence::FlyThrough ? flyThrough(stops, plan, aspect, *stage)
                                                               : clip(first, options, aspect, *plan.stages);
    const Stereo& stereo = first.view.stereo;
    const FileKind kind = plan.format->kind;
    if (!stereo.isOn() && !options.separateEyes && kind != FileKind::Jps && !plan.format->holdsBothEyes())
        return motion;
    const bool followsDepth = options.sequence == Sequence::FlyThrough || stereo.display || stereo.parallaxBudget;
    return followsDepth ? withTrackedEyes(motion, plan, aspect) : withFirstEyes(motion, aspect, *plan.stages);
}

} // namespace oriel
