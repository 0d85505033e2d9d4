#include "core/view/upright_views.h"

#include "core/camera/projections/orthographic.h"
#include "core/scene/query/likeness.h"
#include "core/view/daylight/daylight_look.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

/// `towardsEye` is level.
NamedView uprightView(std::string name, glm::dvec3 towardsEye, UpAxis upAxis) {
    View view{.projection = Orthographic(), .shading = Shading::Lines};
    const double yaw = Placement{towardsEye, glm::dvec3(0), upVector(upAxis)}.angles(upAxis).yaw;
    view.aim.angles = {0, yaw, 0};
    view.annotation.isFull = true;
    return {std::move(name), view, {Keep::Cut}};
}

/// In a model that names none, everything.
std::vector<const Instance*> wallsOf(const Stage& stage) {
    std::vector<const Instance*> walls;
    std::vector<const Instance*> all;
    for (const Instance& instance : stage.instances()) {
        all.push_back(&instance);
        if (kindOf(stage.scenes(), instance.node) == "IfcWall")
            walls.push_back(&instance);
    }
    return walls.empty() ? all : walls;
}

/// Radians about the up axis, within an eighth of a turn, by which the largest upright triangle is out of square.
double turnOf(std::span<const Instance* const> walls, const Stage& stage) {
    const glm::dmat3 level = worldFromLevel(stage.upAxis());
    // A scan has no triangle that speaks for a wall.
    glm::dvec3 largest(0, 0, 1e-3 * stage.size() * stage.size());
    for (const Instance* wall : walls) {
        const Mesh& mesh = *wall->mesh;
        const glm::dmat3 axes = glm::transpose(level) * glm::dmat3(wall->worldFromMesh);
        for (size_t triangle = 0; mesh.primitive == Primitive::Triangles && triangle < mesh.primitiveCount();
             ++triangle) {
            const auto edge = [&](size_t corner) {
                return axes * glm::dvec3(mesh.positions[mesh.vertex(triangle, corner)] -
                                         mesh.positions[mesh.vertex(triangle, 0)]);
            };
            const glm::dvec3 normal = glm::cross(edge(1), edge(2));
            if (std::abs(normal.y) < 1e-3 * glm::length(normal) && glm::length(normal) > glm::length(largest))
                largest = normal;
        }
    }
    const double turn = std::remainder(std::atan2(largest.x, largest.z), glm::half_pi<double>());
    return std::abs(turn) < 1e-5 ? 0 : turn;
}

/// Near the middle of the walls, but not along the inside of one, where it would be all black.
Section middleCutOf(std::span<const Instance* const> walls, glm::dvec3 normal, const Stage& stage) {
    const double thickestWall = 1 / stage.metresPerUnit();
    std::vector<std::pair<glm::dvec2, double>> alongside; // Where each lies along the normal, and its size.
    glm::dvec2 whole(infinity, -infinity);
    for (const Instance* wall : walls) {
        const glm::dvec4 heightOf = glm::dvec4(normal, 0) * wall->worldFromMesh;
        const Box box{wall->mesh->bounds().min, wall->mesh->bounds().max};
        const glm::dvec2 span = heightOf.w + glm::dvec2(-box.reach(-glm::dvec3(heightOf)), box.reach(heightOf));
        whole = {std::min(whole.x, span.x), std::max(whole.y, span.y)};
        if (span.y - span.x < thickestWall)
            alongside.emplace_back(span + glm::dvec2(-0.15, 0.15) * thickestWall, wall->bounds.diagonal());
    }
    const auto offsetAt = [&](double share) { return std::lerp(whole.x, whole.y, share); };
    constexpr std::array shares = {0.5, 0.55, 0.45, 0.6, 0.4, 0.7, 0.3, 0.8, 0.2};
    const double best = *std::ranges::min_element(shares, {}, [&](double share) {
        double sizes = 0;
        for (const auto& [span, size] : alongside)
            sizes += span.x < offsetAt(share) && offsetAt(share) < span.y ? size : 0;
        return sizes;
    });
    return Section::rounded(normal + 0.0, offsetAt(best), whole.y - whole.x);
}

/// `bearing` is degrees clockwise from north.
std::string compassPointOf(double bearing) {
    constexpr std::array points = {"North", "North-East", "East", "South-East",
                                   "South", "South-West", "West", "North-West"};
    return points.at(size_t(glm::mod(std::floor(bearing / 45 + 0.5), 8.0)));
}

} // namespace

NamedView sectionView(const Section& cut, UpAxis upAxis, std::span<const NamedView> others) {
    const auto nameFor = [](int index) {
        return "Section " + (index < 26 ? std::string(1, char('A' + index)) : std::to_string(index + 1));
    };
    int index = 0;
    while (std::ranges::count(others, nameFor(index), &NamedView::name) > 0)
        ++index;
    NamedView section = uprightView(nameFor(index), cut.normal, upAxis);
    section.staging.sections = {cut};
    return section;
}

std::vector<NamedView> elevationsAndSections(const Stage& stage, const Look& look) {
    if (stage.instances().empty())
        throw Error("nothing is shown to draw");
    const std::vector<const Instance*> walls = wallsOf(stage);
    const double turn = turnOf(walls, stage);
    const glm::dmat3 level = worldFromLevel(stage.upAxis());
    std::array<glm::dvec3, 4> fronts;
    fronts[0] = level * glm::dvec3(std::sin(turn), 0, std::cos(turn));
    std::vector<NamedView> views;
    for (size_t side = 0; side < fronts.size(); ++side) {
        fronts[side] = side == 0 ? fronts[0] : glm::cross(level[1], fronts[side - 1]);
        const double bearing = 180 - glm::degrees(turn) - 90 * double(side) - decidedNorth(look, stage);
        views.push_back(uprightView(compassPointOf(bearing) + " Elevation", fronts[side], stage.upAxis()));
    }
    for (const glm::dvec3 front : {fronts[0], fronts[1]})
        views.push_back(sectionView(middleCutOf(walls, front, stage), stage.upAxis(), views));
    return views;
}

} // namespace oriel
