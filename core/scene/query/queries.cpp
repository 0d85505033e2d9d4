#include "core/scene/query/queries.h"

#include "core/scene/query/clouds.h"
#include "core/scene/query/search.h"

namespace oriel {
namespace {

double entryDistance(Box box, const RayQuery& query) {
    const double slack = query.radius + query.spread * (glm::distance(query.origin, box.centre()) + box.diagonal()) +
                         box.diagonal() * 1e-9;
    double enter = query.nearest;
    double leave = query.farthest;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min[axis] - slack - query.origin[axis];
        const double high = box.max[axis] + slack - query.origin[axis];
        if (query.direction[axis] == 0) {
            if (low > 0 || high < 0)
                return infinity;
            continue;
        }
        const double a = low / query.direction[axis];
        const double b = high / query.direction[axis];
        enter = std::max(enter, std::min(a, b));
        leave = std::min(leave, std::max(a, b));
    }
    return enter <= leave ? enter : infinity;
}

/// Möller and Trumbore's test, with a little overlap so that no ray slips between neighbours.
double triangleDistance(const Corners& corners, const RayQuery& query) {
    constexpr double overlap = 1e-9;
    const glm::dvec3 first = corners[1] - corners[0];
    const glm::dvec3 second = corners[2] - corners[0];
    const glm::dvec3 across = glm::cross(query.direction, second);
    const double area = glm::dot(first, across);
    if (area == 0)
        return infinity;
    const glm::dvec3 offset = query.origin - corners[0];
    const glm::dvec3 lever = glm::cross(offset, first);
    const double u = glm::dot(offset, across) / area;
    const double v = glm::dot(query.direction, lever) / area;
    return u >= -overlap && v >= -overlap && u + v <= 1 + overlap ? glm::dot(second, lever) / area : infinity;
}

/// The share of the way from `a` to `b` that comes nearest to the origin.
double nearestShare(glm::dvec3 a, glm::dvec3 b) {
    const double length2 = glm::dot(b - a, b - a);
    return length2 > 0 ? std::clamp(glm::dot(a, a - b) / length2, 0.0, 1.0) : 0;
}

std::optional<glm::dvec3> pointNearRay(const Corners& corners, const RayQuery& query) {
    const auto aside = [&](glm::dvec3 point) {
        return point - query.origin - query.direction * glm::dot(point - query.origin, query.direction);
    };
    const glm::dvec3 point = glm::mix(corners[0], corners[1], nearestShare(aside(corners[0]), aside(corners[1])));
    const double allowed = query.radius + query.spread * glm::dot(point - query.origin, query.direction);
    return glm::length(aside(point)) <= allowed ? std::optional(point) : std::nullopt;
}

double distanceToPrimitive(Corners corners, glm::dvec3 point) {
    for (glm::dvec3& corner : corners)
        corner -= point;
    const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    bool overFace = glm::dot(normal, normal) > 0;
    double toEdge = infinity;
    for (size_t edge = 0; edge < 3; ++edge) {
        const glm::dvec3 a = corners[edge];
        const glm::dvec3 b = corners[(edge + 1) % 3];
        overFace = overFace && glm::dot(glm::cross(a, b), normal) >= 0;
        toEdge = std::min(toEdge, glm::length(glm::mix(a, b, nearestShare(a, b))));
    }
    return overFace ? std::abs(glm::dot(corners[0], glm::normalize(normal))) : toEdge;
}

std::pair<double, const Instance*> nearestTo(const Stage& stage, glm::dvec3 point) {
    std::pair<double, const Instance*> best(infinity, nullptr);
    searchStage(
        stage, best.first, [&](const Box& box) { return box.distanceTo(point); },
        [&](const Instance& instance, const Corners& corners) {
            if (const double distance = distanceToPrimitive(corners, point); distance < best.first)
                best = {distance, &instance};
        });
    return best;
}

std::optional<Hit> firstHit(const Stage& stage, const RayQuery& query, bool meetsClouds) {
    std::optional<Hit> hit;
    double best = query.farthest;
    const auto visit = [&](const Instance& instance, const Corners& corners) {
        const bool isTriangle = instance.mesh->primitive == Primitive::Triangles;
        const bool isOfCloud = !isTriangle && isCloud(*instance.mesh);
        if (isOfCloud && !meetsClouds)
            return;
        const auto beside = isTriangle ? std::nullopt : pointNearRay(corners, query);
        if (!isTriangle && !beside)
            return;
        const double distance =
            beside ? glm::dot(*beside - query.origin, query.direction) : triangleDistance(corners, query);
        if (!(distance > query.nearest && distance < best))
            return;
        const glm::dvec3 point = beside.value_or(query.origin + query.direction * distance);
        const glm::dvec3 normal = isTriangle ? glm::normalize(frontNormal(instance, corners)) : glm::dvec3(0);
        const bool culled = !instance.material().doubleSided && glm::dot(normal, query.direction) > 0;
        if (query.asDrawn &&
            (culled || (isOfCloud ? isCutFromCloud(stage, point, stage.staging().slice) : isCutAway(stage, point))))
            return;
        best = distance;
        hit = Hit{&instance, distance, point, normal, corners};
    };
    searchStage(
        stage, best, [&](const Box& box) { return entryDistance(box, query); }, visit);
    return hit;
}

} // namespace

bool isCutAway(const Stage& stage, glm::dvec3 point, const Section* except) {
    return std::ranges::any_of(
        stage.sections(), [&](const Section& cut) { return &cut != except && heightAbove(cut.keptSide(), point) < 0; });
}

std::optional<Hit> castRay(const Stage& stage, const RayQuery& query) {
    return firstHit(stage, query, true);
}

std::optional<Hit> castRayPastClouds(const Stage& stage, const RayQuery& query) {
    return firstHit(stage, query, false);
}

double clearance(const Stage& stage, glm::dvec3 point) {
    return nearestTo(stage, point).first;
}

const Instance* nearestInstance(const Stage& stage, glm::dvec3 point) {
    return nearestTo(stage, point).second;
}

glm::dvec3 outermostVertex(const Stage& stage, glm::dvec3 direction) {
    double best = infinity;
    glm::dvec3 outermost(0);
    searchStage(
        stage, best, [&](const Box& box) { return -box.reach(direction); },
        [&](const Instance&, const Corners& corners) {
            for (const glm::dvec3& corner : corners)
                if (const double value = -glm::dot(direction, corner); value < best) {
                    best = value;
                    outermost = corner;
                }
        });
    return outermost;
}

void clipPolygon(std::vector<glm::dvec3>& polygon, glm::dvec4 plane) {
    if (std::ranges::all_of(polygon, [&](glm::dvec3 point) { return heightAbove(plane, point) >= 0; }))
        return;
    std::vector<glm::dvec3> kept;
    for (size_t index = 0; index < polygon.size(); ++index) {
        const glm::dvec3 a = polygon[index];
        const glm::dvec3 b = polygon[(index + 1) % polygon.size()];
        const double heightA = heightAbove(plane, a);
        const double heightB = heightAbove(plane, b);
        if (heightA >= 0)
            kept.push_back(a);
        if ((heightA >= 0) != (heightB >= 0))
            kept.push_back(glm::mix(a, b, heightA / (heightA - heightB)));
    }
    polygon = std::move(kept);
}

double leastHeightWithin(const Stage& stage, glm::dvec4 base, std::span<const glm::dvec4> sides) {
    std::vector<glm::dvec4> planes(sides.begin(), sides.end());
    planes.push_back(base);
    // Half of a cloud's slice lies beyond its plane.
    const glm::dvec4 beyond(0, 0, 0, stage.sections().empty() ? 0 : sliceThickness(stage) / 2);
    for (const Section& section : stage.sections())
        planes.push_back(section.keptSide() + beyond);

    double best = infinity;
    std::vector<glm::dvec3> polygon;
    const auto bound = [&](const Box& box) {
        const bool outside = std::ranges::any_of(planes, [&](glm::dvec4 plane) { return box.isBehind(plane); });
        return outside ? infinity : std::max(0.0, base.w - box.reach(-glm::dvec3(base)));
    };
    searchStage(stage, best, bound, [&](const Instance&, const Corners& corners) {
        if (std::ranges::all_of(corners, [&](glm::dvec3 corner) { return heightAbove(base, corner) >= best; }))
            return;
        polygon.assign(corners.begin(), corners.end());
        for (const glm::dvec4& plane : planes)
            clipPolygon(polygon, plane);
        for (const glm::dvec3& point : polygon)
            best = std::min(best, std::max(0.0, heightAbove(base, point)));
    });
    return best;
}

} // namespace oriel
