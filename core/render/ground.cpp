#include "core/render/ground.h"

#include "core/camera/navigation.h"

#include <algorithm>
#include <cmath>

namespace oriel {

glm::dvec3 footOf(const Stage& stage) {
    if (stage.bounds().empty())
        return glm::dvec3(0);
    const glm::dvec3 up = upVector(stage.upAxis());
    const glm::dvec3 centre = stage.bounds().centre();
    return centre + up * (glm::dot(up, stage.exactBounds().min - centre) - 5e-4 * stage.size());
}

std::optional<OpenGround> groundOf(const Frame& frame) {
    const glm::dvec3 up = upVector(frame.stage->upAxis());
    const double height = glm::dot(footOf(*frame.stage), up);
    if (!frame.look.hasPhysicalSky() || glm::dot(frame.camera.placement.location, up) <= height)
        return std::nullopt;
    return OpenGround{height, glm::vec3(0.2F)};
}

double gridStep(const Frame& frame) {
    const Camera& camera = frame.camera;
    const double extent =
        camera.isFlat() ? 2 * halfExtentAt(camera, camera.placement.distance()) : frame.stage->size() / 2;
    return std::pow(
        10, std::ceil(std::log10(std::clamp(extent, 1e-4 * frame.stage->size(), 4 * frame.stage->size()) / 40)));
}

} // namespace oriel
