#pragma once

#include "core/view/frame.h"

namespace oriel {

/// Shares of one eye's picture width. Positive lies behind the screen.
struct Parallax {
    double nearest = 0;
    double farthest = 0;
};

struct EyePair {
    double separation = 0;
    double convergence = infinity;
};

/// Throws FieldError if the camera cannot make the light field that is asked for.
void checkLightField(const Stereo& stereo, const Camera& camera);

/// Whether there is something to see at infinity.
bool showsSky(const Frame& frame);

/// For what is seen from within, where eyes that follow the scene would make the viewer a giant.
Stereo forHeadsetUnlessTold(Stereo stereo);
/// Gives values to those of the two that are automatic.
EyePair decidedEyes(const Stereo& stereo, const Camera& camera, DepthSpan depths, double metresPerUnit);

/// The budget that the user set, or else what most people bear.
Parallax parallaxLimits(const Stereo& stereo, const Camera& camera);

/// Of what lies straight ahead.
Parallax parallaxOver(const Camera& camera, EyePair eyes, DepthSpan depths);

/// The depths between which a frame keeps to its limits.
DepthSpan comfortableDepths(const Frame& frame);

/// The farthest value comes from a grid of probes, and counts the sky when one with features is shown.
Parallax measureParallax(const Frame& frame);
/// Such as "-1% to 2.5%".
std::string parallaxText(const Parallax& parallax);
/// Says so when, at the stated screen width, eyes would have to point apart.
std::optional<std::string> divergenceWarning(const Frame& frame, const Parallax& parallax);

/// Says so when something is so near that it crosses the picture several times over, from a light field's first view to
/// its last.
std::optional<std::string> lightFieldWarning(const Frame& frame);

/// Says so when given eyes break the budget that the user set, or when it leaves no room for stereo.
std::optional<std::string> budgetWarning(const Frame& frame, const Parallax& parallax);

} // namespace oriel
