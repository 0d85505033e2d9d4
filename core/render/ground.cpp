#include "core/render/ground.h"

#include "core/camera/navigation.h"
#include "core/render/sky/physical_sky.h"
#include "core/scene/query/queries.h"
#include "core/view/daylight/daylight_look.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

/// How far the ground lies under a floor, so as not to fight with it.
double hairOf(const Stage& stage) {
    return 5e-4 * stage.size();
}

/// In the world, of a level of a model that stands upright.
double worldHeightOfLevel(const Stage& stage, uint32_t model, double level) {
    const glm::dvec3 own = upVector(stage.scenes()[model]->upAxis) * level;
    return glm::dot(upVector(stage.upAxis()), transformed(stage.worldFromModel(model), own));
}

/// The first model that names storeys and still stands upright.
std::optional<uint32_t> uprightBuildingOf(const Stage& stage) {
    for (uint32_t model = 0; model < stage.scenes().size(); ++model) {
        const Scene& scene = *stage.scenes()[model];
        const glm::dvec3 up = glm::dmat3(stage.worldFromModel(model)) * upVector(scene.upAxis);
        if (!scene.building.storeys.empty() && glm::dot(glm::normalize(up), upVector(stage.upAxis())) > 0.9999)
            return model;
    }
    return std::nullopt;
}

/// The lowest point of the upper side of the models' own terrain; infinite if they have none.
double lowestTerrainOf(const Stage& stage) {
    const glm::dvec3 up = upVector(stage.upAxis());
    double lowest = infinity;
    for (const Instance& instance : stage.instances()) {
        const Mesh& mesh = *instance.mesh;
        const std::string& category = instance.scene->nodes[instance.node.node].category;
        if ((category != "IfcSite" && category != "IfcGeographicElement") || mesh.primitive != Primitive::Triangles)
            continue;
        const glm::dvec4 heightOf = glm::dvec4(up, 0) * instance.worldFromMesh;
        for (size_t triangle = 0; triangle < mesh.primitiveCount(); ++triangle) {
            const auto corner = [&](size_t index) { return glm::dvec3(mesh.positions[mesh.vertex(triangle, index)]); };
            const glm::dvec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
            if (glm::dot(area, glm::dvec3(heightOf)) > 0.3 * glm::length(area) * glm::length(glm::dvec3(heightOf)))
                for (size_t index = 0; index < 3; ++index)
                    lowest = std::min(lowest, heightAbove(heightOf, corner(index)));
        }
    }
    return lowest;
}

/// Whether the view is meant to show what lies under a building's ground level.
bool looksBelowGround(const Frame& frame, uint32_t building, double level) {
    const Stage& stage = *frame.stage;
    const glm::dvec3 up = upVector(stage.upAxis());
    const auto opensGround = [&](const Section& cut) {
        return glm::dot(cut.normal, up) < 0.9999 || cut.offset <= level;
    };
    // A plan's cut leaves the ground where it is, so that shadows on it keep their length.
    if (std::ranges::any_of(stage.sections(), opensGround) ||
        glm::dot(up, stage.exactBounds().max) <= level + 2 * hairOf(stage))
        return true;
    if (frame.camera.projection->traits().isParallel)
        return false;
    const glm::dvec3 eye = frame.camera.placement.location;
    if (glm::dot(up, eye) <= level)
        return true;
    // From indoors one may look down the cellar stairs.
    const Building& own = stage.scenes()[building]->building;
    double lowestFloor = own.rooms.empty() ? own.storeys.front().floorLevel : infinity;
    for (const Room& room : own.rooms)
        lowestFloor = std::min(lowestFloor, glm::dot(upVector(stage.scenes()[building]->upAxis), room.standpoint));
    return worldHeightOfLevel(stage, building, lowestFloor) < level &&
           castRay(stage, {.origin = eye, .direction = up}).has_value();
}

} // namespace

glm::dvec3 footOf(const Stage& stage) {
    if (stage.bounds().empty())
        return glm::dvec3(0);
    const glm::dvec3 up = upVector(stage.upAxis());
    const glm::dvec3 centre = stage.bounds().centre();
    return centre + up * (glm::dot(up, stage.exactBounds().min - centre) - hairOf(stage));
}

double groundHeight(const Frame& frame) {
    const Stage& stage = *frame.stage;
    if (frame.look.daylight.groundLevel)
        return *frame.look.daylight.groundLevel - hairOf(stage);
    const double foot = glm::dot(upVector(stage.upAxis()), footOf(stage));
    const auto building = hasTrueSun(frame.look) ? uprightBuildingOf(stage) : std::nullopt;
    if (!building)
        return foot;
    const double datum = worldHeightOfLevel(stage, *building, stage.scenes()[*building]->building.datum);
    const double level = std::min(datum, lowestTerrainOf(stage)) - hairOf(stage);
    return level > foot && !looksBelowGround(frame, *building, level) ? level : foot;
}

std::optional<OpenGround> groundOf(const Frame& frame) {
    const bool isLit =
        frame.shading == Shading::Lit || frame.shading == Shading::Clay || frame.shading == Shading::Edges;
    if (!frame.look.hasPhysicalSky() || frame.look.background.kind != Background::Kind::Environment || !isLit)
        return std::nullopt;
    const glm::dvec3 up = upVector(frame.stage->upAxis());
    const Placement& camera = frame.camera.placement;
    const double height = groundHeight(frame);
    const bool isFromBelow = frame.camera.projection->traits().isParallel ? glm::dot(up, camera.forward()) > levelSlope
                                                                          : glm::dot(up, camera.location) <= height;
    return isFromBelow ? std::nullopt : std::optional(OpenGround{height, PhysicalSky::groundColour});
}

double gridStep(const Frame& frame) {
    const Camera& camera = frame.camera;
    const double extent =
        camera.isFlat() ? 2 * halfExtentAt(camera, camera.placement.distance()) : frame.stage->size() / 2;
    return std::pow(
        10, std::ceil(std::log10(std::clamp(extent, 1e-4 * frame.stage->size(), 4 * frame.stage->size()) / 40)));
}

} // namespace oriel
