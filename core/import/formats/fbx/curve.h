#pragma once

#include "core/import/formats/fbx/records.h"

#include <vector>

namespace oriel::fbx {

/// One number over time.
struct Curve {
    /// How the value goes on from a key to the next.
    enum class Course { Held, HeldAtNext, Straight, Cubic };

    /// An end of a Bézier segment.
    struct Tangent {
        double slope = 0;        ///< Per second.
        double weight = 1.0 / 3; ///< The share of the segment's time that it spans.
    };

    struct Key {
        double time = 0; ///< Seconds.
        double value = 0;
        Course course = Course::Straight;
        Tangent in = {};
        Tangent out = {};
    };

    std::vector<Key> keys; ///< By rising time.

    /// It must have keys. Before the first and after the last, the value stays put.
    double valueAt(double time) const;
    bool varies() const;
    /// Adds times between which straight lines follow the curve closely. Degrees also advance only a few at a time.
    void addSampleTimes(std::vector<double>& times, bool isAngle) const;
};

/// From an `AnimationCurve` of version 7. Throws Error.
Curve readCurve(const Record& record, double ticksPerSecond);
/// From a `Channel` in a take of version 6.
Curve readTakeCurve(const Record& channel, double ticksPerSecond);

} // namespace oriel::fbx
