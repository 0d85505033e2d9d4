#include "core/view/film/stereo_track.h"

#include "core/base/units.h"
#include "core/camera/projections/cube_map.h"

#include <numeric>

namespace oriel {
namespace {

constexpr double easingSeconds = 0.5; // Half the width of a blur.

/// A smooth curve that is nowhere below the values: each first spreads over as many samples as two blurs then reach.
std::vector<double> smoothEnvelope(std::vector<double> values, ptrdiff_t blurRadius) {
    const auto filter = [&](ptrdiff_t radius, auto combine) {
        const std::vector<double> before = values;
        for (ptrdiff_t index = 0; index < std::ssize(values); ++index)
            values[size_t(index)] = combine(before.begin() + std::max<ptrdiff_t>(index - radius, 0),
                                            before.begin() + std::min(index + radius + 1, std::ssize(values)));
    };
    filter(2 * blurRadius, [](auto first, auto end) { return *std::max_element(first, end); });
    for (int round = 0; round < 2; ++round)
        filter(blurRadius, [](auto first, auto end) { return std::accumulate(first, end, 0.0) / double(end - first); });
    return values;
}

bool isSeenInHeadsets(const Projection& projection) {
    return projection.traits().sphereSpan || projection.name() == CubeMap::key;
}

} // namespace

StereoTrack::StereoTrack(const Film& film, size_t mostSamples) {
    const size_t count = std::min(film.frameCount, mostSamples);
    m_framesPerSample = count > 1 ? double(film.frameCount - 1) / double(count - 1) : 1;

    Stereo stereo;
    double metresPerUnit = 1;
    std::vector<Camera> cameras;
    std::vector<DepthSpan> depths;
    std::vector<double> nearness; // Minus the logarithm of a depth, in which a steady approach looks steady.
    std::vector<double> farness;  // Minus its inverse, which may be the sky's 0.
    for (size_t sample = 0; sample < count; ++sample) {
        Shot shot = film.shotAt(std::round(double(sample) * m_framesPerSample));
        stereo = isSeenInHeadsets(*shot.view.projection) ? forHeadsetUnlessTold(shot.view.stereo) : shot.view.stereo;
        shot.view.stereo.mode = StereoMode::Left;
        const Frame frame =
            makeFrame(film.stageOf(shot), shot.view, shot.look, {std::max(1.0, 1000 * film.aspect), 1000});
        metresPerUnit = frame.stage->metresPerUnit();
        cameras.push_back(frame.camera);
        depths.push_back(frame.stereoDepths);
        nearness.push_back(-std::log(frame.stereoDepths.nearest));
        farness.push_back(-1 / frame.stereoDepths.farthest);
    }
    const auto radius = ptrdiff_t(std::lround(easingSeconds * film.framesPerSecond / m_framesPerSample));
    nearness = smoothEnvelope(nearness, radius);
    farness = smoothEnvelope(farness, radius);

    double worst = -infinity;
    for (size_t sample = 0; sample < count; ++sample) {
        const DepthSpan smooth{std::exp(-nearness[sample]), farness[sample] < 0 ? -1 / farness[sample] : infinity};
        const EyePair eyes = m_eyes.emplace_back(decidedEyes(stereo, cameras[sample], smooth, metresPerUnit));
        if (stereo.isLightField())
            continue;
        const Parallax parallax = parallaxOver(cameras[sample], eyes, depths[sample]);
        const Parallax limits = parallaxLimits(stereo, cameras[sample]);
        const double strain = std::max(parallax.nearest / std::min(limits.nearest, -1e-6),
                                       parallax.farthest / std::max(limits.farthest, 1e-6));
        if (strain <= worst + 1e-9)
            continue;
        worst = strain;
        m_breaksBudget = strain > 1.01;
        m_report =
            "stereo is strongest in frame " + std::to_string(std::lround(double(sample) * m_framesPerSample) + 1) +
            ", with eyes " + formatLength(eyes.separation, metresPerUnit, 3) + " apart and the nearest surface at " +
            formatLength(depths[sample].nearest, metresPerUnit, 3) + ": parallax from " + parallaxText(parallax) +
            " of the width, " + (m_breaksBudget ? "beyond" : "within") + " the budget of " + parallaxText(limits);
    }
}

void StereoTrack::applyTo(Shot& shot, double frame) const {
    const double place = std::clamp(frame / m_framesPerSample, 0.0, double(m_eyes.size() - 1));
    const EyePair& before = m_eyes[size_t(place)];
    const EyePair& after = m_eyes[size_t(std::ceil(place))];
    const double share = place - std::floor(place);
    Stereo& stereo = shot.view.stereo;
    stereo.separation = stereo.separation.value_or(before.separation + (after.separation - before.separation) * share);
    stereo.convergence =
        stereo.convergence.value_or(1 / glm::mix(1 / before.convergence, 1 / after.convergence, share));
}

} // namespace oriel
