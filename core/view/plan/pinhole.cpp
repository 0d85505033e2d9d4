// Fits a pinhole to a rectangle of a curved picture, from a grid of probe rays. It stands on the middle ray and looks
// along it. At each probe, the Jacobian of slope by pixel says how many pixels a unit of slope crosses there; the
// greatest is the density of texels at which no pixel is magnified. In stereo the rays start beside the pinhole, and
// the error is how far that moves a point at the sky against one at the distance where the warp is exact; a point at
// the nearest surface moves as far the other way.
#include "core/view/plan/pinhole.h"

#include <algorithm>

namespace oriel {
namespace {

constexpr int probesPerSide = 5;
constexpr double probeStep = 1e-3; // Pixels, for derivatives.
/// Cosine of the widest angle off a pinhole's axis; its texels get wastefully small beyond.
constexpr double widestCosine = 0.55;
/// Near a pole a pixel is a sliver. Its narrow side is resolved down to this share of its long one.
constexpr double thinnestPixel = 1.0 / 2;

glm::dvec2 slopeOf(glm::dvec3 homogeneous) {
    return glm::dvec2(homogeneous) / homogeneous.z;
}

glm::dmat3 axesAround(glm::dvec3 forward, glm::dvec3 rightward) {
    glm::dvec3 up = glm::cross(rightward, forward);
    if (glm::length(up) < 1e-14)
        up = glm::cross(std::abs(forward.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0), forward);
    up = glm::normalize(up);
    return {glm::cross(forward, up), up, -forward};
}

/// Pixels crossed per unit of slope along each of the pinhole's axes, given the slope's change per pixel.
glm::dvec2 pixelsPerSlope(glm::dvec2 perColumn, glm::dvec2 perRow) {
    const double longest = std::max(glm::length(perColumn), glm::length(perRow));
    if (longest < 1e-13)
        return glm::dvec2(0);
    const double area = std::max(std::abs(perColumn.x * perRow.y - perColumn.y * perRow.x), 1e-300);
    const glm::dvec2 exact(std::hypot(perColumn.y, perRow.y) / area, std::hypot(perColumn.x, perRow.x) / area);
    return glm::min(exact, 1 / (thinnestPixel * longest));
}

} // namespace

PanelRays::PanelRays(const PlanRequest& request, const Crop& panel) : m_request(request) {
    const Crop crop = request.camera.cropOf(request.eye);
    const PixelRect whole{{0, 0}, request.size};
    // Only a picture of several panels ends at their edges; a single one carries on under a shifted crop.
    const double reach = panel == Crop{} ? 1e6 : 1 - 1e-12;
    m_lowest = whole.positionOf(crop.toCropped(panel.toUncropped({-reach, reach})));
    m_highest = whole.positionOf(crop.toCropped(panel.toUncropped({reach, -reach})));
    const auto firstCentreFrom = [&](glm::dvec2 edge) {
        return glm::ivec2(glm::clamp(glm::ceil(edge - 0.5 - 1e-6), glm::dvec2(0), glm::dvec2(request.size)));
    };
    m_area = {firstCentreFrom(m_lowest), firstCentreFrom(m_highest) - firstCentreFrom(m_lowest)};
    m_pixelsPerInset = std::min(request.size.x / crop.width, request.size.y / crop.height);

    const double eyeReach = std::abs(request.eye.offset);
    m_exactInverseDistance = eyeReach == 0 ? 0 : 0.5 / std::max(request.nearest - eyeReach, eyeReach);
}

Ray PanelRays::rawAt(glm::dvec2 position) const {
    const PixelRect whole{{0, 0}, m_request.size};
    Ray ray = m_request.camera.ray(whole.uvAt(glm::clamp(position, m_lowest, m_highest)), m_request.eye);
    ray.inset *= m_pixelsPerInset;
    return ray;
}

Ray PanelRays::at(glm::dvec2 position) const {
    Ray ray = rawAt(position);
    ray.direction = glm::normalize(ray.direction);
    return ray;
}

Pinhole fitPinhole(const PanelRays& rays, const PixelRect& area) {
    const glm::dvec2 first = glm::dvec2(area.origin) + 0.5;
    const glm::dvec2 spacing = glm::dvec2(area.size - 1) / double(probesPerSide - 1);
    const glm::dvec2 middle = glm::dvec2(area.origin) + glm::dvec2(area.size) / 2.0;
    const auto positionOf = [&](int index) {
        return first + spacing * glm::dvec2(index % probesPerSide, index / probesPerSide);
    };

    std::array<Ray, size_t(probesPerSide) * probesPerSide> probes;
    for (size_t index = 0; index < probes.size(); ++index)
        probes[index] = rays.at(positionOf(int(index)));
    const Ray& centre = probes[probes.size() / 2];
    const double deepest = std::ranges::max(probes, {}, &Ray::inset).inset;

    Pinhole pinhole;
    pinhole.isEmpty = deepest < -glm::length(spacing) - 1;
    pinhole.origin = centre.origin;
    pinhole.axes =
        axesAround(centre.direction, rays.at(middle + glm::dvec2(probeStep, 0)).direction - centre.direction);
    for (size_t step = 1; step < probesPerSide; ++step) {
        const size_t across = probes.size() / 2 - probesPerSide / 2 + step;
        const size_t down = probesPerSide / 2 + step * probesPerSide;
        pinhole.angles += glm::dvec2(glm::distance(probes[across].direction, probes[across - 1].direction),
                                     glm::distance(probes[down].direction, probes[down - probesPerSide].direction));
    }
    const double exactAt = rays.exactInverseDistance();
    pinhole.isTooWide = std::ranges::any_of(
        probes, [&](const Ray& ray) { return glm::normalize(pinhole.sees(ray, exactAt)).z < widestCosine; });
    if (pinhole.isEmpty || pinhole.isTooWide)
        return pinhole;

    glm::dvec2 lowest(infinity);
    glm::dvec2 highest(-infinity);
    for (size_t index = 0; index < probes.size(); ++index) {
        const Ray& ray = probes[index];
        const glm::dvec2 slope = slopeOf(pinhole.sees(ray, exactAt));
        lowest = glm::min(lowest, slope);
        highest = glm::max(highest, slope);
        const glm::dvec2 skySlope = slopeOf(pinhole.sees(ray, 0));
        const auto changePer = [&](glm::dvec2 step) {
            return (slopeOf(pinhole.sees(rays.at(positionOf(int(index)) + step * probeStep), 0)) - skySlope) /
                   probeStep;
        };
        const glm::dvec2 perColumn = changePer({1, 0});
        const glm::dvec2 perRow = changePer({0, 1});
        glm::dvec2 density = pixelsPerSlope(perColumn, perRow);
        // Beyond the rim, rays only stand in for the sliver of picture that the probes may have missed.
        if (ray.isEmpty())
            density = glm::min(density, 1 / std::max({glm::length(perColumn), glm::length(perRow), 1e-13}));
        pinhole.density = glm::max(pinhole.density, density * rays.request().density);
        pinhole.stereoError = std::max(pinhole.stereoError, glm::length((slope - skySlope) * density));
    }
    pinhole.density = glm::max(pinhole.density, 1.0);
    pinhole.texels = (highest - lowest) * pinhole.density + 2.0;
    return pinhole;
}

} // namespace oriel
