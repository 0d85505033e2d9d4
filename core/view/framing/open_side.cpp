#include "core/view/framing/open_side.h"

#include "core/scene/query/queries.h"
#include "core/view/framing/framing.h"

namespace oriel {
namespace {

/// Counts of rays in a grid over the part's bounding sphere.
struct Exposure {
    int onPart = 0;
    int unblocked = 0;
};

Exposure exposureOf(const View& view, const Stage& stage, const Stage& part) {
    constexpr int reach = 10;
    const Placement camera = placementOf(view);
    const glm::dmat3 axes = camera.axes();
    const double spacing = part.size() / (2 * reach);
    Exposure exposure;
    for (int row = -reach; row <= reach; ++row)
        for (int column = -reach; column <= reach; ++column) {
            const glm::dvec3 aside = axes * glm::dvec3(column, row, 0) * spacing;
            const glm::dvec3 origin = camera.location + (view.projection->traits().isParallel ? aside : glm::dvec3(0));
            RayQuery ray{.origin = origin,
                         .direction = glm::normalize(part.bounds().centre() + aside - origin),
                         .radius = spacing / 2};
            if (const auto hit = castRay(part, ray)) {
                ray.farthest = hit->distance - 1e-3 * part.size();
                ray.radius = 0;
                ++exposure.onPart;
                exposure.unblocked += castRay(stage, ray) ? 0 : 1;
            }
        }
    return exposure;
}

} // namespace

std::optional<View> framingFromOpenSide(const View& view, const Stage& stage, const Stage& part, double aspect) {
    const View straight = framing(view, stage, aspect, part.outline());
    const Exposure present = exposureOf(straight, stage, part);
    const Placement camera = placementOf(straight);
    const double yaw = camera.angles(stage.upAxis()).yaw;

    View best = straight;
    double bestScore = present.unblocked;
    for (const double pitch : {-15.0, -50.0, 25.0})
        for (int turn = 0; turn < 12; ++turn) {
            View turned = straight;
            turned.aim = Aim::at(
                Placement::fromAngles(camera.location, {pitch, yaw + 30 * turn}, stage.upAxis(), camera.distance()));
            turned = framing(turned, stage, aspect, part.outline());
            // People look down on things rather than up at them.
            if (const double score = exposureOf(turned, stage, part).unblocked * (pitch > 0 ? 0.6 : 1);
                score > 1.1 * bestScore) {
                best = turned;
                bestScore = score;
            }
        }
    // A plan or an elevation is meant to stay one, also where it shows a wall edge-on.
    const bool isEnough = view.projection->traits().isParallel
                              ? present.unblocked >= 0.3 * present.onPart
                              : present.unblocked >= 0.6 * present.onPart && present.unblocked >= 0.25 * bestScore;
    if (isEnough)
        return straight;
    return bestScore > 0 ? std::optional(best) : std::nullopt;
}

} // namespace oriel
