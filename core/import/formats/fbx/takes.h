#pragma once

#include "core/import/formats/fbx/curve.h"
#include "core/import/formats/fbx/reading.h"

#include <map>

namespace oriel::fbx {

/// What one layer of a take does to one property.
struct Track {
    std::array<Curve, 3> curves;
    std::array<std::optional<double>, 3> constants; ///< For the parts that have no keys.
    bool isAdditive = false;                        ///< Otherwise it replaces what the layers below give.
    double weight = 1;
};

/// A property in one take: its tracks, lowest layer first.
struct Motion {
    std::vector<Track> tracks;
    bool isScale = false; ///< Additive layers multiply it.

    glm::dvec3 valueAt(double time, glm::dvec3 resting) const;
    bool varies() const;
    void addSampleTimes(std::vector<double>& times, bool isAngle) const;
};

/// An animation stack of version 7, or a take of version 6.
struct Take {
    std::string name;
    double start = 0; ///< Seconds.
    double stop = 0;
    std::map<std::pair<const Object*, std::string_view>, Motion> motions = {};

    /// Null if the property is not animated.
    const Motion* find(const Object& object, std::string_view property) const;
};

/// Those that animate something. Throws Error.
std::vector<Take> readTakes(Reading& reading);

} // namespace oriel::fbx
