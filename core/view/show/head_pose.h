#pragma once

#include "core/base/choice_set.h"
#include "core/view/view.h"

namespace oriel {

/// How a tracked head has moved from its usual place, in the room's axes.
struct HeadPose {
    glm::dvec3 offset{0}; ///< Metres.
    glm::dvec3 angles{0}; ///< Pitch, yaw and roll, in degrees.

    bool operator==(const HeadPose&) const = default;
};

/// In the order of opentrack's datagrams.
enum class TrackerAxis { X, Y, Z, Yaw, Pitch, Roll };

Texts namesOf(TrackerAxis);

/// Those that count the other way round than the room's.
using TrackerFlips = ChoiceSet<TrackerAxis>;

/// From a datagram of opentrack's "UDP over network". Nothing for anything else, or for a pose that no head has.
std::optional<HeadPose> parseOpentrack(std::string_view datagram, const TrackerFlips& flips);

/// A rig's head follows the pose, but stops short of its screens. Other views stay as they are.
View withHead(View view, const HeadPose& pose);

} // namespace oriel
