#include "core/scene/query/cut_faces.h"

#include <algorithm>
#include <array>

namespace oriel {
namespace {

using TraceKey = std::array<double, 6>;

TraceKey traceKeyOf(glm::dvec3 one, glm::dvec3 other) {
    return std::min(TraceKey{one.x, one.y, one.z, other.x, other.y, other.z},
                    TraceKey{other.x, other.y, other.z, one.x, one.y, one.z});
}

/// Loops are made of the trace's very points, so what they leave over can be looked up.
CutFace cutFaceOf(uint32_t rank, Cut cut) {
    std::vector<TraceKey> used;
    for (const std::vector<glm::dvec3>& loop : cut.loops)
        for (size_t index = 0; index < loop.size(); ++index)
            used.push_back(traceKeyOf(loop[index], loop[(index + 1) % loop.size()]));
    std::ranges::sort(used);
    CutFace face{rank, std::move(cut.loops), {}};
    for (size_t index = 0; index < cut.lines.size(); index += 2)
        if (!std::ranges::binary_search(used, traceKeyOf(cut.lines[index], cut.lines[index + 1])))
            face.openLines.insert(face.openLines.end(), {cut.lines[index], cut.lines[index + 1]});
    return face;
}

} // namespace

CutFaces cutFacesOf(const Stage& stage, const Section& section, std::span<const SurfaceKind> kinds, bool partsKinds) {
    constexpr uint32_t together = ~0U;
    const auto kindOfInstance = [&](const Instance& instance) {
        return kinds[size_t(&instance - stage.instances().data())];
    };
    // Faces of several colours may close one solid, so all that is solid is cut as one.
    const auto fittingsApart = [&](const Instance& instance) {
        const SurfaceKind kind = kindOfInstance(instance);
        return kind.role == BuildingRole::Fitting ? kind.rank : together;
    };
    CutFaces faces;
    for (auto& [group, cut] : cutsThrough(stage, section, fittingsApart))
        if (group == together)
            faces.solid = cutFaceOf(0, std::move(cut));
        else
            faces.fittings.push_back(cutFaceOf(group, std::move(cut)));

    if (!partsKinds || std::ranges::none_of(kinds, [](SurfaceKind kind) { return kind.rank > 0; }))
        return faces;
    const auto solidsApart = [&](const Instance& instance) {
        return fittingsApart(instance) == together ? kindOfInstance(instance).rank : together;
    };
    for (auto& [group, cut] : cutsThrough(stage, section, solidsApart))
        if (group != together && !cut.loops.empty())
            faces.kinds.push_back({group, std::move(cut.loops), {}});
    if (faces.kinds.size() == 1)
        faces.kinds.clear();
    return faces;
}

} // namespace oriel
