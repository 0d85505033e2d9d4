#pragma once

#include "core/trace/light/beacons.h"

namespace oriel::trace {

/// A frame's surfaces and every source of its light. Its members refer to each other, so it stays where it is made.
struct LightingRig {
    World world;
    SkyLight sky;
    Lamps lamps;
    std::optional<Beacons> beacons; ///< Only for a picture that is lit.

    LightingRig(std::shared_ptr<const Geometry> geometry, const Frame& frame)
        : world(std::move(geometry), frame), sky(frame), lamps(frame, world.geometry(), sky) {
        if (isLitByTracer(frame))
            beacons.emplace(world, sky, lamps);
    }
    LightingRig(const LightingRig&) = delete;
    LightingRig& operator=(const LightingRig&) = delete;

    static bool isLitByTracer(const Frame& frame) { return frame.isTraced && frame.shading != Shading::Unlit; }
};

} // namespace oriel::trace
