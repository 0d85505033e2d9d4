#include "core/trace/light/lamps.h"

#include "core/render/lights.h"
#include "core/trace/sampling.h"

namespace oriel::trace {

NearLamp::Beam NearLamp::beamTo(glm::vec3 point) const {
    const float distance = std::max(glm::distance(position, point), 1e-6F);
    const glm::vec3 towards = (position - point) / distance;
    const float fade = std::max(1 - squared(squared(distance / range)), 0.0F) / squared(std::max(distance, fitting));
    return {{point, towards, 0, distance - fitting},
            intensity * (fade * glm::smoothstep(cone.x, cone.y, glm::dot(towards, back)))};
}

Lamps::Lamps(const Frame& frame, const Geometry& geometry, const SkyLight& sky) : distant(sky.suns()) {
    constexpr size_t mostLamps = 256;
    const Stage& stage = *frame.stage;
    const double fitting = std::min(0.06 / stage.metresPerUnit(), stage.size() / 100);
    for (const Lamp& lamp : lampsOf(stage, frame.look.modelLights ? mostLamps : 0))
        if (lamp.isDirectional)
            distant.push_back({lamp.back, lamp.intensity});
        else
            near.push_back({geometry.fromWorld(lamp.position),
                            lamp.back,
                            {lamp.cone.x, std::max(lamp.cone.y, lamp.cone.x + 1e-3F)},
                            lamp.intensity * squared(float(stage.size() / geometry.unit())),
                            lamp.range > 0 ? float(lamp.range / geometry.unit()) : endless,
                            float(fitting / geometry.unit())});
}

} // namespace oriel::trace
