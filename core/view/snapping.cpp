#include "core/view/snapping.h"

#include "core/scene/query/cuts.h"
#include "core/view/picking.h"

#include <numbers>

namespace oriel {
namespace {

/// Surfaces or lines that meet at more than 20° make an edge or a corner.
constexpr double creaseCosine = 0.94;

class Snapper {
public:
    Snapper(const Frame& frame, glm::dvec2 position, double reach)
        : m_frame(frame), m_stage(*frame.stage), m_pane(frame.paneAt(position)), m_position(position), m_reach(reach),
          m_ray(frame.rayAt(position)) {}

    std::optional<Snap> best() {
        if (m_ray.isEmpty())
            return std::nullopt;
        const auto hit = pick(m_frame, m_position, m_reach);
        if (hit && hit->instance->mesh->primitive == Primitive::Points) {
            // However wide it is drawn, and so however far its centre lies.
            m_best = {hit->point, SnapKind::Corner, hit->instance->node.model};
            m_bestDistance = glm::distance(seenAt(hit->point).value_or(m_position), m_position);
        } else if (hit) {
            offer(hit->point, SnapKind::Face, hit->instance->node.model);
        }
        for (const Section& section : m_stage.sections())
            offerCut(section);
        offerEdges();
        return m_best;
    }

private:
    std::optional<glm::dvec2> seenAt(glm::dvec3 point) const { return positionIn(m_frame, m_pane, point); }

    /// World units for a pixel, at the depth of a point on the ray.
    double pixelSizeAt(glm::dvec3 point) const {
        const Ray beside = m_frame.rayAt(m_position + glm::dvec2(0, 0.01));
        return 100 * glm::distance(point, beside.at(glm::distance(point, m_ray.origin) / glm::length(m_ray.direction)));
    }

    void offer(glm::dvec3 point, SnapKind kind, uint32_t model) {
        const auto seen = seenAt(point);
        const double distance = seen ? glm::distance(*seen, m_position) : infinity;
        // On a plan, the foot of a wall lies right under its cut, and must not be taken for it.
        if ((distance <= m_reach || kind >= SnapKind::CutFace) &&
            (!m_best || std::pair(kind, distance) < std::pair(m_best->kind, m_bestDistance))) {
            m_best = {point, kind, model};
            m_bestDistance = distance;
        }
    }

    /// Whether nothing is drawn in front of the point, and no filled cut.
    bool isVisible(glm::dvec3 point, const Section* lyingIn = nullptr) const {
        const auto seen = seenAt(point);
        if (!seen || isCutAway(m_stage, point, lyingIn))
            return false;
        const auto hit = pick(m_frame, *seen, 0);
        const double depth = m_frame.camera.depthOf(point);
        return (!hit || m_frame.camera.depthOf(hit->point) > depth - 1e-4 * m_stage.size()) &&
               (lyingIn || depth <= m_filledDepth);
    }

    glm::dvec3 nearestToRay(glm::dvec3 from, glm::dvec3 to) const {
        const glm::dvec3 direction = glm::normalize(m_ray.direction);
        const glm::dvec3 a = glm::cross(from - m_ray.origin, direction);
        const glm::dvec3 b = glm::cross(to - m_ray.origin, direction);
        return glm::mix(from, to, a == b ? 0 : std::clamp(glm::dot(a, a - b) / glm::dot(a - b, a - b), 0.0, 1.0));
    }

    void offerCut(const Section& section) {
        const double along =
            (section.offset - glm::dot(section.normal, m_ray.origin)) / glm::dot(section.normal, m_ray.direction);
        if (!(along > 0 && along < infinity))
            return;
        const glm::dvec3 inPlane = m_ray.at(along);
        const glm::dvec3 direction = glm::normalize(m_ray.direction);
        const double slant = std::max(std::abs(glm::dot(direction, section.normal)), 0.1);
        const auto offerIfVisible = [&](glm::dvec3 point, SnapKind kind) {
            if (const auto seen = seenAt(point);
                seen && glm::distance(*seen, m_position) <= m_reach && isVisible(point, &section))
                offer(point, kind, nearestInstance(m_stage, point)->node.model);
        };

        const std::vector<glm::dvec3> lines =
            traceNear(m_stage, section, inPlane, m_reach * pixelSizeAt(inPlane) / slant);
        std::map<std::array<double, 3>, std::vector<glm::dvec3>> waysFrom;
        for (size_t end = 0; end < lines.size(); ++end)
            waysFrom[{lines[end].x, lines[end].y, lines[end].z}].push_back(glm::normalize(lines[end ^ 1] - lines[end]));
        for (const auto& [point, ways] : waysFrom)
            if (ways.size() != 2 || glm::dot(ways[0], ways[1]) > -creaseCosine)
                offerIfVisible({point[0], point[1], point[2]}, SnapKind::CutCorner);
        for (size_t start = 0; start < lines.size(); start += 2)
            offerIfVisible(nearestToRay(lines[start], lines[start + 1]), SnapKind::CutLine);

        // A ray that goes on to the back of a surface started within a solid, whose cut is filled.
        const auto beyond = castRay(m_stage, {.origin = inPlane, .direction = direction, .asDrawn = false});
        if (glm::dot(direction, section.normal) < 0 && beyond && glm::dot(beyond->normal, direction) > 0 &&
            isVisible(inPlane, &section)) {
            m_filledDepth = std::min(m_filledDepth, m_frame.camera.depthOf(inPlane));
            offer(inPlane, SnapKind::CutFace, beyond->instance->node.model);
        }
    }

    /// Whether the surface ends, steps or bends there, going by what is seen on either side.
    bool isEdge(glm::dvec3 point, glm::dvec3 towards, const Hit& own) const {
        const auto seen = seenAt(point);
        const auto next = seenAt(point + (towards - point) * 1e-3);
        if (!seen || !next || *seen == *next)
            return false;
        const glm::dvec2 along = glm::normalize(*next - *seen);
        return std::ranges::any_of(std::array{-0.3, 0.3}, [&](double side) {
            const auto hit = pick(m_frame, *seen + side * glm::dvec2(-along.y, along.x), 0);
            return !hit || std::abs(glm::dot(hit->normal, own.normal)) < creaseCosine ||
                   std::abs(glm::dot(hit->point - point, own.normal)) > pixelSizeAt(own.point);
        });
    }

    /// Of the primitives that are seen around the position.
    void offerEdges() {
        constexpr int probes = 12;
        std::vector<std::array<glm::dvec3, 3>> done;
        for (int probe = 0; probe <= 2 * probes; ++probe) {
            const double angle = 2 * std::numbers::pi * probe / probes;
            const double radius = m_reach * (probe == 0 ? 0 : (probe <= probes ? 0.4 : 1));
            const auto hit = pick(m_frame, m_position + radius * glm::dvec2(std::cos(angle), std::sin(angle)), 1);
            if (!hit || std::ranges::count(done, hit->corners) > 0)
                continue;
            done.push_back(hit->corners);
            for (size_t side = 0; side < 3; ++side)
                offerSide(hit->corners[side], hit->corners[(side + 1) % 3], *hit);
        }
    }

    void offerSide(glm::dvec3 from, glm::dvec3 to, const Hit& hit) {
        const glm::dvec3 nearest = nearestToRay(from, to);
        const auto seen = seenAt(nearest);
        if (from == to || !seen || glm::distance(*seen, m_position) > m_reach)
            return;
        // At a corner other surfaces begin, so the side is judged a little way along.
        const glm::dvec3 judged = glm::mix(nearest, (from + to) / 2.0, 0.1);
        if (hit.instance->mesh->primitive == Primitive::Triangles && !isEdge(judged, to, hit))
            return;
        for (const auto& [point, kind] :
             {std::pair(from, SnapKind::Corner), {to, SnapKind::Corner}, {nearest, SnapKind::Edge}})
            if (isVisible(point))
                offer(point, kind, hit.instance->node.model);
    }

    const Frame& m_frame;
    const Stage& m_stage;
    const Pane m_pane;
    const glm::dvec2 m_position;
    const double m_reach;
    const Ray m_ray;
    double m_filledDepth = infinity; ///< Of a filled cut under the position, which hides what lies beyond.
    std::optional<Snap> m_best;
    double m_bestDistance = infinity;
};

} // namespace

std::optional<Snap> snap(const Frame& frame, glm::dvec2 position, double reach) {
    return Snapper(frame, position, reach).best();
}

} // namespace oriel
