#pragma once

#include "core/view/view.h"

namespace oriel {

/// How a tracked head has moved from its usual place, in the room's axes.
struct HeadPose {
    glm::dvec3 offset{0}; ///< Metres.
    glm::dvec3 angles{0}; ///< Pitch, yaw and roll, in degrees.

    bool operator==(const HeadPose&) const = default;
};

/// Those of a tracker's axes that count the other way round than the room's.
struct TrackerFlips {
    static constexpr std::string_view syntax = "a list of x, y, z, yaw, pitch and roll";

    std::array<bool, 6> isFlipped = {};

    static std::optional<TrackerFlips> parse(std::string_view text);
    std::string text() const;
    bool operator==(const TrackerFlips&) const = default;
};

/// From a datagram of opentrack's "UDP over network". Nothing for anything else, or for a pose that no head has.
std::optional<HeadPose> parseOpentrack(std::string_view datagram, const TrackerFlips& flips);

/// A rig's head follows the pose, but stops short of its screens. Other views stay as they are.
View withHead(View view, const HeadPose& pose);

} // namespace oriel
