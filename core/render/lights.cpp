#include "core/render/lights.h"

#include "core/render/environment.h"
#include "core/render/sky/physical_sky.h"

#include <algorithm>
#include <cmath>

namespace oriel {

glm::dvec3 towardsSun(const Frame& frame) {
    const glm::dvec2 angles = frame.look.sunAngles;
    return worldFromLevel(frame.stage->upAxis()) * Angles{-angles.y, angles.x}.rotation()[2];
}

std::optional<Sunlight> sunOf(const Frame& frame) {
    const glm::dvec3 towards = towardsSun(frame);
    if (frame.look.sun != true || glm::dot(towards, upVector(frame.stage->upAxis())) < -1e-12)
        return std::nullopt;
    const glm::vec3 strength =
        frame.look.hasPhysicalSky() ? Environment::of(frame)->sky->light.sunlight : glm::vec3(0.98F, 0.88F, 0.72F);
    return Sunlight{towards, strength, frame.look.sunSoftness};
}

float environmentStrength(const Frame& frame) {
    // The studio stands in for lights that are missing, so it steps back when there are others.
    const bool hasOthers = sunOf(frame) || (frame.look.modelLights && !frame.stage->lights().empty());
    return frame.look.environment == "studio" && hasOthers ? 0.6F : 1.0F;
}

glm::mat3 environmentFromWorld(const Frame& frame) {
    if (frame.look.hasPhysicalSky()) // It must stay with its sun.
        return glm::transpose(worldFromLevel(frame.stage->upAxis()));
    const glm::dmat3 upright =
        frame.look.lightFollowsCamera ? frame.camera.placement.axes() : worldFromLevel(frame.stage->upAxis());
    return glm::transpose(upright * Angles{0, frame.look.environmentTurn}.rotation());
}

std::vector<Lamp> lampsOf(const Stage& stage, size_t most) {
    std::vector<Lamp> lamps;
    for (const auto& [light, worldFromLight] : stage.lights()) {
        Lamp lamp{glm::dvec3(worldFromLight[3]), glm::normalize(glm::dvec3(worldFromLight[2])),
                  light.kind == LightKind::Directional, light.range};
        if (light.kind == LightKind::Spot)
            lamp.cone = glm::cos(glm::vec2(light.outerAngle, light.innerAngle));
        lamp.intensity = light.intensity * float(lamp.isDirectional ? 1 : 1 / (stage.size() * stage.size()));
        lamps.push_back(lamp);
    }
    const auto strengthAtMiddle = [&](const Lamp& lamp) {
        const double distance =
            lamp.isDirectional ? 1
                               : std::max(glm::distance(lamp.position, stage.bounds().centre()) / stage.size(), 0.2);
        return std::max({lamp.intensity.r, lamp.intensity.g, lamp.intensity.b}) / (distance * distance);
    };
    std::ranges::stable_sort(lamps, std::greater(), strengthAtMiddle);
    lamps.resize(std::min(lamps.size(), most));
    const double strongest = lamps.empty() ? 0 : strengthAtMiddle(lamps[0]);
    for (Lamp& lamp : lamps)
        lamp.intensity *= float(0.7 / std::max(strongest * std::sqrt(double(lamps.size())), 1e-30));
    return lamps;
}

} // namespace oriel
