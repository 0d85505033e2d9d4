#include "core/scene/finds/surface_samples.h"

#include <cmath>

namespace oriel {
namespace {

/// Calls `use(corner, firstEdge, secondEdge)`, with the edges in the order that gives the front's normal.
void forEachShownTriangle(const Stage& stage, auto use) {
    for (const Instance& instance : stage.instances()) {
        const Mesh& mesh = *instance.mesh;
        const size_t second = instance.isMirrored() ? 2 : 1;
        for (size_t index = 0; mesh.primitive == Primitive::Triangles && index < mesh.primitiveCount(); ++index) {
            const auto at = [&](size_t corner) {
                return transformed(instance.worldFromMesh, glm::dvec3(mesh.positions[mesh.vertex(index, corner)]));
            };
            const glm::dvec3 first = at(0);
            use(first, at(second) - first, at(3 - second) - first);
        }
    }
}

} // namespace

std::vector<SurfaceSample> sampleSurface(const Stage& stage, size_t count) {
    double total = 0;
    forEachShownTriangle(
        stage, [&](glm::dvec3, glm::dvec3 one, glm::dvec3 other) { total += glm::length(glm::cross(one, other)); });
    std::vector<SurfaceSample> samples;
    if (!(total > 0 && total < infinity))
        return samples;
    // One sample from each equal share of the area, placed by a sequence that never falls in step with a mesh's rows.
    const auto jitter = [&] {
        return glm::fract(double(samples.size()) * glm::dvec3(0.8191725, 0.6710436, 0.5497005) + 0.5);
    };
    double passed = 0;
    double next = 0.5;
    forEachShownTriangle(stage, [&](glm::dvec3 corner, glm::dvec3 one, glm::dvec3 other) {
        const glm::dvec3 normal = glm::cross(one, other);
        for (passed += glm::length(normal) / total * double(count); next < passed;
             next = double(samples.size()) + jitter().z) {
            const glm::dvec2 square = jitter();
            const glm::dvec2 within = square.x + square.y > 1 ? 1.0 - square : square;
            samples.push_back({corner + one * within.x + other * within.y, glm::normalize(normal)});
        }
    });
    return samples;
}

ShownSurface shownSurfaceOf(const Stage& stage) {
    ShownSurface surface;
    for (const Instance& instance : stage.instances())
        if (instance.mesh->primitive == Primitive::Triangles)
            surface.emplace_back(instance.mesh, instance.worldFromMesh);
    return surface;
}

} // namespace oriel
