#include "core/view/comfort.h"

#include "core/base/text.h"
#include "core/view/picking.h"

#include <algorithm>

namespace oriel {
namespace {

double parallaxAt(const Frame& frame, double depth) {
    const Camera& camera = frame.camera;
    Eye left = frame.eye(leftEye);
    Eye right = frame.eye(rightEye);
    left.lensShift = right.lensShift = 0; // A headset's lenses undo it.
    const glm::dvec3 ahead(0, 0, -depth);
    // A dome does not show what is straight ahead at its middle, so curved pictures are measured a little above it.
    for (const glm::dvec3 point :
         {ahead, glm::dvec3(0, 0.6 * depth, -0.8 * depth), glm::dvec3(0, -0.6 * depth, -0.8 * depth)}) {
        const auto inLeft = camera.project(point, left);
        const auto inRight = camera.project(point, right);
        if (inLeft && inRight)
            return (inRight->x - inLeft->x) / 2;
    }
    return 0;
}

} // namespace

Parallax measureParallax(const Frame& frame) {
    constexpr glm::ivec2 probes(13, 9);
    const bool hasSky = frame.look.background.kind == Background::Kind::Environment &&
                        frame.look.environment != "studio" && frame.look.environment != "white" &&
                        !frame.camera.projection->traits().isParallel;
    const glm::dvec2 paneSize(frame.panes().front().area.size);
    double farthest = frame.nearestDepth;
    for (int row = 0; row < probes.y; ++row)
        for (int column = 0; column < probes.x; ++column) {
            const glm::dvec2 position = (glm::dvec2(column, row) + 0.5) / glm::dvec2(probes) * paneSize;
            if (const auto hit = pick(frame, position))
                farthest = std::max(farthest, frame.camera.depthOf(hit->point));
            else if (hasSky && !frame.rayAt(position).isEmpty())
                farthest = frame.stage->size() * 1e9;
        }
    return {parallaxAt(frame, frame.nearestDepth), parallaxAt(frame, farthest)};
}

std::optional<std::string> divergenceWarning(const Frame& frame, const Parallax& parallax) {
    constexpr double humanEyes = 0.064; // Metres apart.
    const double apart = parallax.farthest * frame.stereo.screenWidth.value_or(0);
    if (apart <= humanEyes)
        return std::nullopt;
    return "on a screen " + formatNumber(*frame.stereo.screenWidth) + " m wide, far things are " +
           formatNumber(apart * 1000, 3) + " mm apart, so eyes would diverge; keep the eye separation below " +
           formatNumber(frame.separation * humanEyes / apart, 3);
}

} // namespace oriel
