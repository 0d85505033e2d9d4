#pragma once

#include "core/base/error.h"

#include <cmath>
#include <functional>

namespace oriel {

/// Is told the share of some work that is done, 0 to 1, on the working thread. Returning false cancels the work.
using Progress = std::function<bool(double)>;

/// Throws Cancelled when the listener asks to stop.
inline void report(const Progress& progress, double share) {
    if (progress && !progress(share))
        throw Cancelled();
}

/// The progress of a part of some work, which runs between these two shares of it.
inline Progress partOf(const Progress& whole, double from, double to) {
    return [=](double share) { return !whole || whole(std::lerp(from, to, share)); };
}

/// The progress of step `index` out of `count` equal steps.
inline Progress stepOf(const Progress& whole, size_t index, size_t count) {
    return partOf(whole, double(index) / double(count), double(index + 1) / double(count));
}

} // namespace oriel
