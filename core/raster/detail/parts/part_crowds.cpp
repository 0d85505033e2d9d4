#include "core/raster/detail/parts/part_crowds.h"

namespace oriel {
namespace {

constexpr size_t fewestInCrowd = 1000;

DrawnParts allSingly(const Stage& stage) {
    DrawnParts parts;
    for (const Instance& instance : stage.instances())
        parts.singles.push_back(&instance);
    return parts;
}

/// Copies of one mesh share their calls without being joined.
bool hasManyMeshes(const Stage& stage) {
    size_t meshes = 0;
    for (const auto& scene : stage.scenes())
        meshes += scene->meshes.size();
    return meshes >= fewestInCrowd;
}

} // namespace

DrawnParts PartCrowds::partsOf(const Frame& frame, const Camera& camera, std::span<const glm::dvec4> planes,
                               std::optional<size_t> budget) {
    const Stage& stage = *frame.stage;
    const size_t count = stage.instances().size();
    if (count < fewestInCrowd || frame.shading == Shading::Profile)
        return allSingly(stage);
    Crowd& crowd = m_crowds.get(frame.stage, [] { return Crowd(); });
    const auto exactParts = [&] {
        // Outlines are drawn where one part meets another.
        if (frame.showsOutlines() || !hasManyMeshes(stage))
            return allSingly(stage);
        if (!crowd.joined)
            crowd.joined = std::make_unique<JoinedParts>(stage);
        return crowd.joined->parts();
    };
    if (!budget)
        return exactParts();

    if (!crowd.tree)
        crowd.tree = std::make_unique<PartTree>(stage);
    const size_t share = *budget - std::min(crowd.tree->otherPrimitives(), *budget / 2);
    // Joining saves at most a call for each part.
    if (crowd.tree->fullCost() <= share + count * trianglesPerCall) {
        DrawnParts exact = exactParts();
        const size_t calls = hasManyMeshes(stage) ? exact.singles.size() + exact.groups.size() : count / 10;
        if (crowd.tree->fullCost() <= share + (count - calls) * trianglesPerCall)
            return exact;
    }
    return crowd.tree->within(share, camera, planes);
}

void PartCrowds::dropOrphans() {
    m_crowds.dropIf([](const Identity<Stage>& stage) { return stage.isGone(); });
}

} // namespace oriel
