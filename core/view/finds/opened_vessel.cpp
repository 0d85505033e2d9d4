#include "core/view/finds/opened_vessel.h"

#include "core/scene/finds/clipped_mesh.h"
#include "core/scene/finds/shared_results.h"
#include "core/scene/query/cuts.h"
#include "core/scene/query/queries.h"

namespace oriel {
namespace {

/// Positive on the side to which a direction of the frame points.
glm::dvec4 planeThrough(const glm::dmat4& frame, glm::dvec3 direction) {
    const glm::dvec3 normal = glm::dmat3(frame) * direction;
    return {normal, -glm::dot(normal, glm::dvec3(frame[3]))};
}

/// `cut` is the vessel's frame with the section on its left.
std::vector<Instance> halvesOf(const Stage& stage, const glm::dmat4& drawing, const glm::dmat4& cut) {
    std::vector<Instance> halves;
    for (const Instance& whole : stage.instances()) {
        if (auto right = clippedInstance(whole, planeThrough(drawing, {1, 0, 0})))
            halves.push_back(*right);
        const auto left = clippedInstance(whole, planeThrough(cut, {-1, 0, 0}));
        if (auto behind = left ? clippedInstance(*left, planeThrough(cut, {0, 0, -1})) : std::nullopt) {
            behind->worldFromMesh = drawing * glm::inverse(cut) * behind->worldFromMesh;
            behind->bounds = transformed(behind->worldFromMesh, behind->mesh->bounds());
            halves.push_back(*behind);
        }
    }
    return halves;
}

std::vector<ProfileLine> sectionLoopsOf(const Stage& stage, const glm::dmat4& cut) {
    const glm::dvec4 plane = planeThrough(cut, {0, 0, 1});
    const glm::dmat4 cutFromWorld = glm::inverse(cut);
    std::vector<ProfileLine> loops;
    for (std::vector<glm::dvec3>& loop : cutThrough(stage, {glm::dvec3(plane), -plane.w}).loops) {
        clipPolygon(loop, planeThrough(cut, {-1, 0, 0}));
        if (loop.size() < 3)
            continue;
        ProfileLine& profile = loops.emplace_back();
        for (const glm::dvec3& point : loop)
            profile.push_back(glm::dvec2(transformed(cutFromWorld, point)) * glm::dvec2(-1, 1));
    }
    return loops;
}

} // namespace

VesselLayout::VesselLayout(const Stage& stage, const VesselOptions& options)
    : vessel(blamingFlag(keyOf(&VesselOptions::isDrawn), vesselOf, stage)),
      sectionAzimuth(options.sectionAt.value_or(vessel->bestSection)) {
    // A sherd stands just clear of the centre line, where it is least foreshortened.
    constexpr double clearance = 3;
    worldFromDrawing = vessel->facing(vessel->isSherd() ? vessel->arc.x - clearance : sectionAzimuth + 90);
    const double below = options.showsFigures ? 0.3 * vessel->reach : 0;
    extent = {{-vessel->reach, -below, -vessel->reach}, {vessel->reach, vessel->height, vessel->reach}};
}

std::shared_ptr<const OpenedVessel> openVessel(const Stage& measured, const std::shared_ptr<const Stage>& shown,
                                               const VesselOptions& options) {
    static SharedResults<std::pair<Identity<Stage>, VesselOptions>, std::weak_ptr<const OpenedVessel>> known(16);
    const VesselLayout layout(measured, options);
    return known.share({shown, options}, [&] {
        const glm::dmat4 cut = layout.vessel->facing(layout.sectionAzimuth + 90);
        // A stage cannot be moved, so it is made in its place.
        return std::shared_ptr<const OpenedVessel>(new OpenedVessel{
            layout, Stage(*shown, halvesOf(*shown, layout.worldFromDrawing, cut)), sectionLoopsOf(measured, cut),
            cutMeridians(measured, layout.vessel->worldFromVessel, 1, layout.sectionAzimuth).front()});
    });
}

} // namespace oriel
