#include "core/view/show/head_pose.h"

#include "core/camera/projections/rig.h"

#include <cstring>

namespace oriel {

Texts namesOf(TrackerAxis) {
    return {"x", "y", "z", "yaw", "pitch", "roll"};
}

std::optional<HeadPose> parseOpentrack(std::string_view datagram, const TrackerFlips& flips) {
    std::array<double, 6> values{}; // Centimetres and degrees.
    if (datagram.size() != sizeof values)
        return std::nullopt;
    std::memcpy(values.data(), datagram.data(), sizeof values);
    for (size_t axis = 0; axis < values.size(); ++axis) {
        if (!(std::abs(values[axis]) <= (axis < 3 ? 2000 : 360)))
            return std::nullopt;
        values[axis] *= flips.contains(TrackerAxis(axis)) ? -1 : 1;
    }
    return HeadPose{glm::dvec3(values[0], values[1], values[2]) / 100.0, {values[4], values[3], values[5]}};
}

View withHead(View view, const HeadPose& pose) {
    auto* rig = dynamic_cast<Rig*>(view.projection.operator->());
    if (!rig)
        return view;
    // The clearance is a least of linear functions, so along a line it never falls short of this estimate.
    const double least = humanEyeSeparation;
    const double before = rig->clearanceOf(rig->headInRoom());
    const double after = rig->clearanceOf(rig->headInRoom() + pose.offset);
    const double share = after >= std::min(least, before) ? 1 : std::max((before - least) / (before - after), 0.0);
    rig->head = rig->headInRoom() + pose.offset * share;
    rig->headAngles += pose.angles;
    return view;
}

} // namespace oriel
