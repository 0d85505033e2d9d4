#include "core/view/comfort.h"

#include "core/base/error.h"
#include "core/camera/navigation.h"
#include "core/view/picking.h"

// At depth z, eyes b apart that converge at C give a parallax of b·g·(1/C − 1/z) of the picture's width. The gain g
// is the share of the width that a radian covers straight ahead. Parallel rays are sheared instead, which gives
// b·g·(z/C − 1), with g the share that a unit of length covers.

namespace oriel {
namespace {

double parallaxGain(const Camera& camera) {
    if (const auto frustum = camera.frustum())
        return 1 / (frustum->max.x - frustum->min.x);
    // A dome does not show what is straight ahead at its middle, so curved pictures are also tried above and below.
    constexpr double aside = 1e-4;
    for (const glm::dvec3 ahead : {glm::dvec3(0, 0, -1), glm::dvec3(0, 0.6, -0.8), glm::dvec3(0, -0.6, -0.8)}) {
        const auto left = camera.project(ahead - glm::dvec3(aside, 0, 0));
        const auto right = camera.project(ahead + glm::dvec3(aside, 0, 0));
        if (left && right && right->x > left->x)
            return (right->x - left->x) / (4 * aside);
    }
    return 1 / glm::two_pi<double>();
}

double parallaxAt(const Camera& camera, EyePair eyes, double depth) {
    const bool isParallel = camera.projection->traits().isParallel;
    return eyes.separation * parallaxGain(camera) *
           (isParallel ? depth / eyes.convergence - 1 : 1 / eyes.convergence - 1 / depth);
}

std::optional<double> screenWidthOf(const Stereo& stereo) {
    constexpr std::array usualMetres = {0.6, 1.44, 10.0};
    if (stereo.screenWidth || !stereo.display || stereo.display == StereoDisplay::Headset)
        return stereo.screenWidth;
    return usualMetres.at(size_t(*stereo.display));
}

bool hasBudget(const Stereo& stereo) {
    return stereo.display != StereoDisplay::Headset && (stereo.display || stereo.parallaxBudget);
}

/// The nearest and the farthest thing then use up the budget, unless the user has given one of the two values.
EyePair eyesWithinBudget(const Stereo& stereo, const Camera& camera, DepthSpan depths) {
    const Parallax limits = parallaxLimits(stereo, camera);
    const double front = stereo.behindGlass ? 0 : -limits.nearest;
    const double behind = limits.farthest;
    const ProjectionTraits traits = camera.projection->traits();
    const double frontShare = front + behind > 0 ? front / (front + behind) : 0;
    const double balanced = traits.isParallel ? glm::mix(depths.nearest, depths.farthest, frontShare)
                                              : 1 / glm::mix(1 / depths.nearest, 1 / depths.farthest, frontShare);
    const double convergence = stereo.convergence.value_or(traits.screenDistance.value_or(balanced));

    // A shallow scene would otherwise get eyes so far apart that they see different sides of it.
    double widest = std::min(convergence, 2 * depths.nearest) / 6;
    const Parallax perLength = parallaxOver(camera, {1, convergence}, depths);
    if (perLength.nearest * widest < -front - 1e-12)
        widest = front / -perLength.nearest;
    if (perLength.farthest * widest > behind + 1e-12)
        widest = behind / perLength.farthest;
    return {stereo.separation.value_or(widest), convergence};
}

EyePair eyesForScene(const Stereo& stereo, const Camera& camera, double nearest) {
    if (!camera.isFlat()) // Eyes 6.4 cm apart, for someone who stands 1.6 m above the nearest surface.
        return {stereo.separation.value_or(nearest / 25),
                stereo.convergence.value_or(stereo.behindGlass ? nearest : infinity)};

    // Within twice the nearest depth, nothing comes out of the screen by more than the sky lies behind it.
    const double subject = std::clamp(camera.placement.distance(), nearest, 2 * nearest);
    const double screen = camera.projection->traits().screenDistance.value_or(stereo.behindGlass ? nearest : subject);
    const bool headset = stereo.lensOffset != 0;
    constexpr double skyParallax = 0.025; // Share of the width.
    const double width = 2 * halfExtentAt(camera, subject) * halfSides(camera.aspect).x;
    return {stereo.separation.value_or(std::min(width * skyParallax, subject / 20)),
            stereo.convergence.value_or(headset ? infinity : screen)};
}

} // namespace

void checkLightField(const Stereo& stereo, const Camera& camera) {
    if (!stereo.isLightField())
        return;
    if (!camera.isFlat())
        throw FieldError(keyOf(&Stereo::mode), "a light field is seen through a flat window, so it needs the "
                                               "perspective, orthographic or view-plane projection");
    if (stereo.convergence == infinity)
        throw FieldError(keyOf(&Stereo::convergence), "must be finite for a light field, whose views meet there");
}

bool showsSky(const Frame& frame) {
    return frame.look.background.kind == Background::Kind::Environment && frame.look.environment != "studio" &&
           frame.look.environment != "white" && !frame.camera.projection->traits().isParallel;
}

Stereo forHeadsetUnlessTold(Stereo stereo) {
    if (!stereo.display && !stereo.parallaxBudget && !stereo.behindGlass)
        stereo.display = StereoDisplay::Headset;
    return stereo;
}

EyePair decidedEyes(const Stereo& stereo, const Camera& camera, DepthSpan depths, double metresPerUnit) {
    // The uncropped picture decides, so that separately rendered crops fit together.
    Camera whole = camera;
    whole.viewport = {};
    if (stereo.isLightField()) {
        const double subject = stereo.behindGlass ? depths.nearest : camera.placement.distance();
        const double window = stereo.convergence.value_or(camera.projection->traits().screenDistance.value_or(subject));
        return {2 * window * std::tan(glm::radians(stereo.viewCone()) / 2), window};
    }
    if (const auto rightEye = camera.projection->rightEyeOfHead()) {
        // Each screen is where the eyes converge; this is the distance of the one ahead.
        const auto ahead = whole.project({0, 0, -1});
        const Ray toScreen =
            whole.ray(ahead.value_or(whole.projection->traits().panels.front().area.toUncropped({0, 0})));
        return {stereo.separation.value_or(2 * glm::length(*rightEye)), glm::length(toScreen.direction)};
    }
    if (stereo.display == StereoDisplay::Headset)
        return {stereo.separation.value_or(humanEyeSeparation / metresPerUnit), stereo.convergence.value_or(infinity)};
    return hasBudget(stereo) ? eyesWithinBudget(stereo, whole, depths) : eyesForScene(stereo, whole, depths.nearest);
}

Parallax parallaxLimits(const Stereo& stereo, const Camera& camera) {
    if (stereo.display == StereoDisplay::Headset || (!hasBudget(stereo) && !camera.isFlat())) {
        constexpr double nearestMetres = 0.5; // For life-size eyes that look all round.
        const double most = parallaxGain(camera) * humanEyeSeparation / nearestMetres;
        return {-most, camera.projection->rightEyeOfHead() || stereo.display != StereoDisplay::Headset ? most : 0};
    }
    constexpr std::array<glm::dvec2, 3> usual = {{{2, 2}, {1, 2}, {1, 1}}};
    const glm::dvec2 percent =
        stereo.parallaxBudget.value_or(stereo.display ? usual.at(size_t(*stereo.display)) : glm::dvec2(3));
    // Far things must not be drawn wider apart than the eyes are.
    return {-percent.x / 100, std::min(percent.y / 100, humanEyeSeparation / screenWidthOf(stereo).value_or(1e-9))};
}

Parallax parallaxOver(const Camera& camera, EyePair eyes, DepthSpan depths) {
    return {parallaxAt(camera, eyes, depths.nearest), parallaxAt(camera, eyes, depths.farthest)};
}

DepthSpan comfortableDepths(const Frame& frame) {
    const Parallax limits = parallaxLimits(frame.stereo, frame.camera);
    const auto depthFor = [&](double parallax) {
        const double term = parallax / (frame.separation * parallaxGain(frame.camera));
        if (frame.camera.projection->traits().isParallel)
            return frame.convergence * (1 + term);
        return 1 / frame.convergence > term ? 1 / (1 / frame.convergence - term) : infinity;
    };
    // With a little slack, as automatic eyes put the nearest and farthest thing exactly at the limits.
    return frame.separation > 0 ? DepthSpan{depthFor(1.01 * limits.nearest), depthFor(1.01 * limits.farthest)}
                                : DepthSpan{0, infinity};
}

Parallax measureParallax(const Frame& frame) {
    constexpr glm::ivec2 probes(13, 9);
    const PixelRect pane = frame.panes().front().area;
    double farthest = frame.nearestDepth;
    for (int row = 0; row < probes.y; ++row)
        for (int column = 0; column < probes.x; ++column) {
            const glm::dvec2 position =
                glm::dvec2(pane.origin) + (glm::dvec2(column, row) + 0.5) / glm::dvec2(probes) * glm::dvec2(pane.size);
            if (const auto hit = pick(frame, position))
                farthest = std::max(farthest, frame.camera.depthOf(hit->point));
            else if (showsSky(frame) && !frame.rayAt(position).isEmpty())
                farthest = infinity;
        }
    return parallaxOver(frame.camera, {frame.separation, frame.convergence}, {frame.nearestDepth, farthest});
}

std::optional<std::string> budgetWarning(const Frame& frame, const Parallax& parallax) {
    if (!hasBudget(frame.stereo) || frame.stereo.isLightField() || frame.camera.projection->rightEyeOfHead())
        return std::nullopt;
    if (frame.separation == 0 && !frame.stereo.separation)
        return "both eyes get the same picture, as things lie on a side of the screen where the budget allows none; "
               "change --convergence, --parallax or --behind-glass";
    const Parallax limits = parallaxLimits(frame.stereo, frame.camera);
    constexpr double slack = 2e-4; // Automatic eyes reach the limits exactly.
    if (!frame.stereo.separation ||
        (parallax.nearest > limits.nearest - slack && parallax.farthest < limits.farthest + slack))
        return std::nullopt;
    return "parallax is from " + parallaxText(parallax) + " of the width, beyond the budget of " +
           parallaxText(limits) + "; lower --eye-separation, or leave it automatic";
}

std::optional<std::string> lightFieldWarning(const Frame& frame) {
    constexpr double mostParallax = 3; // Widths of the picture.
    if (!frame.stereo.isLightField() || frame.stage->instances().empty() ||
        parallaxOver(frame.camera, {frame.separation, frame.convergence}, {frame.nearestDepth, frame.convergence})
                .nearest > -mostParallax)
        return std::nullopt;
    return "the nearest surface lies so far before the display that the views hardly agree; step back, or set "
           "--convergence nearer to it";
}

std::string parallaxText(const Parallax& parallax) {
    const auto percent = [](double share) { return formatNumber(std::round(1000 * share) / 10 + 0.0) + "%"; };
    return percent(parallax.nearest) + " to " + percent(parallax.farthest);
}

std::optional<std::string> divergenceWarning(const Frame& frame, const Parallax& parallax) {
    const double width = screenWidthOf(frame.stereo).value_or(0);
    const double apart = parallax.farthest * width;
    if (apart <= 1.001 * humanEyeSeparation || frame.stereo.isLightField())
        return std::nullopt;
    return "on a screen " + formatNumber(width) + " m wide, far things are " + formatNumber(apart * 1000, 3) +
           " mm apart, so eyes would diverge; keep the eye separation below " +
           formatNumber(frame.separation * humanEyeSeparation / apart, 3);
}

} // namespace oriel
