#include "core/view/walking.h"

#include "core/camera/navigation.h"
#include "core/camera/projections/perspective.h"
#include "core/scene/query/queries.h"
#include "core/view/framing/framing.h"
#include "core/view/framing/standpoint.h"

namespace oriel {
namespace {

/// In metres.
namespace body {
constexpr double radius = 0.25;
constexpr double highestStep = 0.45; // Two risers, which is as many as lie within the radius.
constexpr double deepestStep = 1;    // Off a table.
constexpr double lowestEye = 0.7;
constexpr double usualEye = 1.6;
constexpr double highestEye = 2.2;
constexpr double widestGap = 0.6; // Many models have no floor in their doorways.
constexpr double pace = 0.1;      // Shorter than any tread.
} // namespace body

bool isDoor(const Instance& instance) {
    const std::vector<Node>& nodes = instance.scene->nodes;
    for (uint32_t node = instance.node.node; node > 0; node = uint32_t(nodes[node].parent)) {
        if (!nodes[node].category.empty())
            return nodes[node].category.starts_with("IfcDoor");
        const std::string name = replaced(replaced(lowerCase(nodes[node].name), "indoor", ""), "outdoor", "");
        if (name.find("door") != std::string::npos)
            return true;
    }
    return false;
}

/// Also from behind, as a wall is one whichever way it faces.
std::optional<Hit> obstacle(const Stage& stage, glm::dvec3 origin, glm::dvec3 direction, double farthest) {
    RayQuery ray{.origin = origin, .direction = direction, .farthest = farthest, .asDrawn = false};
    for (auto hit = castRay(stage, ray); hit; hit = castRay(stage, ray)) {
        if (!isDoor(*hit->instance) && !isCutAway(stage, hit->point))
            return hit;
        ray.nearest = hit->distance;
    }
    return std::nullopt;
}

class Walker {
public:
    Walker(const Stage& stage, double eyeHeight)
        : m_stage(stage), m_up(upVector(stage.upAxis())), m_metre(1 / stage.metresPerUnit()), m_eyeHeight(eyeHeight) {}

    Stride pace(glm::dvec3 eye, glm::dvec3 way) const {
        const auto wall = wallAhead(eye, way);
        if (!wall)
            return ontoFloor(eye, way);
        const glm::dvec3 along = glm::cross(*wall, m_up);
        const glm::dvec3 slide =
            glm::dot(along, along) > 1e-6 ? along * glm::dot(way, along) / glm::dot(along, along) : glm::dvec3(0);
        if (glm::length(slide) < 0.1 * glm::length(way) || wallAhead(eye, slide))
            return {eye, true};
        return ontoFloor(eye, slide);
    }

private:
    glm::dvec3 kneeUnder(glm::dvec3 eye) const { return eye - m_up * (m_eyeHeight - body::highestStep * m_metre); }

    /// Whether it is met from within a solid that one has been put into, as the back of another face behind shows.
    bool isWayOut(const Hit& hit, glm::dvec3 way) const {
        const auto behind =
            obstacle(m_stage, hit.point - glm::normalize(way) * hit.distance, -glm::normalize(way), 2 * m_metre);
        return glm::dot(hit.normal, way) > 0 && behind && behind->instance == hit.instance &&
               glm::dot(behind->normal, way) < 0;
    }

    /// Its normal.
    std::optional<glm::dvec3> wallAhead(glm::dvec3 eye, glm::dvec3 way) const {
        for (const double share : {0.0, 0.25, 0.5, 1.0})
            if (const auto hit = obstacle(m_stage, glm::mix(kneeUnder(eye), eye, share), glm::normalize(way),
                                          glm::length(way) + body::radius * m_metre))
                // A stair that is about to be climbed reaches the knee at the far end of the ray.
                if ((share > 0 || hit->distance < glm::length(way) + body::radius / 2 * m_metre) &&
                    !isWayOut(*hit, way))
                    return hit->normal;
        return std::nullopt;
    }

    Stride ontoFloor(glm::dvec3 eye, glm::dvec3 way) const {
        for (int further = 0; further * body::pace <= body::widestGap; ++further) {
            const glm::dvec3 stride = way + glm::normalize(way) * (further * body::pace * m_metre);
            if (further > 0 && wallAhead(eye, stride))
                break;
            if (const auto floor = obstacle(m_stage, kneeUnder(eye + stride), -m_up,
                                            (body::highestStep + body::deepestStep) * m_metre))
                return {floor->point + m_up * m_eyeHeight};
        }
        return {eye, true};
    }

    const Stage& m_stage;
    glm::dvec3 m_up;
    double m_metre; ///< In the model's units.
    double m_eyeHeight;
};

/// Degrees of yaw.
double mostOpenHeading(const Stage& stage, glm::dvec3 eye) {
    const auto roomAt = [&](double yaw) {
        const glm::dvec3 ahead = Placement::fromAngles(eye, {0, yaw}, stage.upAxis()).forward();
        const auto wall = castRay(stage, {.origin = eye, .direction = ahead, .asDrawn = false});
        return wall ? wall->distance : 0; // There is nothing to see out of a window.
    };
    std::pair<double, double> best(-1, 0);
    for (int yaw = 0; yaw < 360; yaw += 15)
        if (const double room = roomAt(yaw - 20) + roomAt(yaw) + roomAt(yaw + 20); room > best.first)
            best = {room, yaw};
    return best.second;
}

} // namespace

std::optional<double> heightAboveFloor(const Stage& stage, glm::dvec3 eye) {
    const double metre = 1 / stage.metresPerUnit();
    const glm::dvec3 up = upVector(stage.upAxis());
    if (stage.size() < 3 * metre)
        return std::nullopt;
    // From the knee first, which is below a table's top.
    for (const double start : {body::usualEye - body::highestStep, body::lowestEye})
        if (const auto floor = obstacle(stage, eye - up * start * metre, -up, (body::highestEye - start) * metre))
            return start * metre + floor->distance;
    return std::nullopt;
}

Stride walked(const Stage& stage, glm::dvec3 eye, glm::dvec3 way) {
    const std::optional<double> height = heightAboveFloor(stage, eye);
    if (!height)
        return {eye + way};
    const Walker walker(stage, *height);
    const double paces = std::ceil(glm::length(way) * stage.metresPerUnit() / body::pace);
    Stride stride{eye};
    for (int done = 0; done < paces && !stride.isBlocked; ++done)
        stride = walker.pace(stride.eye, way / paces);
    return stride;
}

bool isFloor(const Hit& hit, UpAxis upAxis) {
    return std::abs(glm::dot(hit.normal, upVector(upAxis))) >= 0.7 * glm::length(hit.normal);
}

glm::dvec3 eyeAbove(const Stage& stage, glm::dvec3 floor) {
    const glm::dvec3 up = upVector(stage.upAxis());
    const auto ceiling =
        castRay(stage, {.origin = floor, .direction = up, .nearest = 1e-4 * stage.size(), .asDrawn = false});
    // In the open, the model's own size tells whether it is one to stand in.
    const double open = std::min(stage.size() / 4, 3 / stage.metresPerUnit());
    const bool isLifeSize = open * stage.metresPerUnit() > 1 && stage.size() * stage.metresPerUnit() < 2000;
    return floor + up * (ceiling || !isLifeSize ? eyeHeight(stage, ceiling ? ceiling->distance : stage.size() / 4)
                                                : body::usualEye / stage.metresPerUnit());
}

View standingOn(View view, const Stage& stage, double aspect, glm::dvec3 floor) {
    const glm::dvec3 eye = eyeAbove(stage, floor);
    const Placement before = placementOf(pinned(view, stage, aspect));
    if (view.projection->traits().isParallel) {
        Perspective wide;
        wide.fov = 65;
        view = {.projection = wide, .stereo = view.stereo, .shading = view.shading, .isTraced = view.isTraced};
    }
    view.isCut = false;
    view.aim = Aim::at(view.projection->traits().surrounds
                           ? moved(before, eye - before.location)
                           : Placement::fromAngles(eye, {0, mostOpenHeading(stage, eye)}, stage.upAxis(),
                                                   2 * glm::distance(eye, floor)));
    return view;
}

} // namespace oriel
