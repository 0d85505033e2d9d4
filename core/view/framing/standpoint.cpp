#include "core/view/framing/standpoint.h"

#include "core/scene/query/queries.h"

#include <algorithm>
#include <numbers>

namespace oriel {
namespace {

/// Free space above a floor.
struct Gap {
    glm::dvec3 foot;
    double headroom;
};

struct Spot {
    glm::dvec3 eye{0};
    double score = -infinity;
};

/// Looks for standpoints, working in level space: y up.
class StandpointFinder {
public:
    explicit StandpointFinder(const Stage& stage) : m_stage(stage), m_worldFromLevel(worldFromLevel(stage.upAxis())) {
        for (const glm::dvec3& point : stage.outline())
            m_box.add(point * m_worldFromLevel);
    }

    std::optional<glm::dvec3> best() const {
        constexpr int reach = 3;
        Spot winner;
        for (int x = -reach; x <= reach; ++x)
            for (int z = -reach; z <= reach; ++z) {
                const glm::dvec3 aside = glm::dvec3(x, 0, z) / (2.0 * reach + 2);
                for (const Gap& gap : gapsAlong(m_box.centre() + aside * m_box.size()))
                    if (const double score = rate(gap) - 1.5 * glm::length(aside); score > winner.score)
                        winner = {eyeIn(gap), score};
            }
        return winner.score > -infinity ? std::optional(m_worldFromLevel * winner.eye) : std::nullopt;
    }

private:
    std::optional<Hit> cast(glm::dvec3 origin, glm::dvec3 direction, double nearest = 0) const {
        return castRay(m_stage, {.origin = m_worldFromLevel * origin,
                                 .direction = m_worldFromLevel * direction,
                                 .nearest = nearest,
                                 .asDrawn = false});
    }

    glm::dvec3 eyeIn(const Gap& gap) const { return gap.foot + glm::dvec3(0, eyeHeight(m_stage, gap.headroom), 0); }

    /// The roomy ones in the column through a point.
    std::vector<Gap> gapsAlong(glm::dvec3 column) const {
        constexpr int mostLayers = 16;
        const double height = m_box.size().y;
        const double roomy = std::min(height * 0.3, 1.9 / m_stage.metresPerUnit());
        const glm::dvec3 top(column.x, m_box.max.y, column.z);
        std::vector<Gap> gaps;
        double ceiling = 0; // Below the top.
        for (int layer = 0; layer < mostLayers && ceiling < height; ++layer) {
            const auto hit = cast(top, {0, -1, 0}, ceiling + height * 1e-4);
            const double floor = hit ? hit->distance : height;
            if (floor - ceiling >= roomy)
                gaps.push_back({top - glm::dvec3(0, floor, 0), floor - ceiling});
            ceiling = floor;
        }
        return gaps;
    }

    /// Minus infinity for a spot that is not in a room at all.
    double rate(const Gap& gap) const {
        constexpr int rays = 12;
        const glm::dvec3 eye = eyeIn(gap);
        const double width = std::min(m_box.size().x, m_box.size().z);
        int walls = 0;
        int backs = 0;
        double elbowRoom = width / 4;
        for (int index = 0; index < rays; ++index) {
            const double angle = 2 * std::numbers::pi * (index + 0.13) / rays;
            const glm::dvec3 direction(std::sin(angle), 0, std::cos(angle));
            if (const auto hit = cast(eye, direction)) {
                const bool isBack = glm::dot(hit->normal, m_worldFromLevel * direction) > 0;
                walls += !isBack || hit->instance->material().doubleSided ? 1 : 0;
                backs += isBack ? 1 : 0;
                elbowRoom = std::min(elbowRoom, hit->distance);
            }
        }
        // Seeing only backs means being inside a solid, unless it is as big as a room that was modelled inside out.
        const bool inSolid = backs * 2 > walls;
        const bool roomSized =
            elbowRoom * m_stage.metresPerUnit() >= 0.49 && m_box.size().y * m_stage.metresPerUnit() >= 1.99;
        // Where the size does not suggest a room, a gap between two parts of an object must not pass for one.
        if (walls < (roomSized ? rays * 2 / 3 : rays - 1) || (inSolid && !roomSized) || !(elbowRoom > 0))
            return -infinity;
        // The lowest floor is better than a table or a roof, and open air better than the underside of a stair or a
        // lamp.
        const double upright = eyeHeight(m_stage, m_box.size().y);
        const double rise = std::min((gap.foot.y - m_box.min.y) / upright, 2.0);
        const double freedom = std::min(clearance(m_stage, m_worldFromLevel * eye) / upright, 1.0);
        return double(walls) / rays + 4 * elbowRoom / width - (inSolid ? 2 : 0) - 2 * rise + 1.5 * freedom;
    }

    const Stage& m_stage;
    glm::dmat3 m_worldFromLevel;
    Box m_box;
};

} // namespace

double eyeHeight(const Stage& stage, double headroom) {
    constexpr double standing = 1.6; // Metres.
    const double metres = headroom * stage.metresPerUnit();
    // A headroom outside this span means a scale model, or units that were guessed wrongly.
    return metres >= 1.9 && metres <= 100 ? standing / stage.metresPerUnit() : headroom * 0.55;
}

std::optional<glm::dvec3> findStandpoint(const Stage& stage) {
    return stage.instances().empty() ? std::nullopt : StandpointFinder(stage).best();
}

} // namespace oriel
