#pragma once

#include "core/view/frame.h"

namespace oriel {

/// Shares of one eye's picture width. Positive lies behind the screen.
struct Parallax {
    double nearest = 0;
    double farthest = 0;
};

/// The farthest value comes from a grid of probes, and counts the sky when one with features is shown.
Parallax measureParallax(const Frame& frame);
/// Says so when, at the stated screen width, eyes would have to point apart.
std::optional<std::string> divergenceWarning(const Frame& frame, const Parallax& parallax);

} // namespace oriel
