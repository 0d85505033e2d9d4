#include "core/import/formats/splats/capture.h"

#include "core/import/formats/vertex_colours.h"
#include "core/import/limits.h"

#include <meshoptimizer.h>

#include <cmath>
#include <limits>

namespace oriel::splats {
namespace {

constexpr size_t splatsPerReport = 1 << 16;

/// False for what is not a number, too.
template <class Vector>
bool liesWithin(Vector values, float bound) {
    return glm::all(glm::lessThan(glm::abs(values), Vector(bound)));
}

} // namespace

glm::vec4 withLargestPart(size_t place, glm::vec3 others) {
    glm::vec4 parts(std::sqrt(std::max(1 - glm::dot(others, others), 0.0F)));
    for (int part = 0, next = 0; part < 4; ++part)
        if (size_t(part) != place)
            parts[part] = others[next++];
    return parts;
}

Capture::Capture(SceneBuilder& builder, size_t count, int degree) : m_builder(builder) {
    limits::check(count, mostSplats, "splats");
    if (count == 0)
        throw Error("it holds no splats");
    m_mesh.primitive = Primitive::Points;
    m_mesh.positions.resize(count);
    m_mesh.colours.resize(count);
    m_mesh.splats.scales.resize(count);
    m_mesh.splats.rotations.resize(count);
    m_mesh.splats.colours.resize(count);
    m_mesh.splats.degree = degree;
    m_mesh.splats.harmonics.resize(count * 3 * coefficientsOf(degree));
}

void Capture::leaveOut(size_t index) {
    // The builder drops such points, and says how many.
    m_mesh.positions[index].x = std::numeric_limits<float>::quiet_NaN();
}

void Capture::set(size_t index, const Gaussian& gaussian) {
    if (index % splatsPerReport == 0)
        m_builder.progress(double(index) / double(m_mesh.positions.size()));
    // Strays lie kilometres out, but only survey coordinates are as far as this.
    if (index == 0 && glm::length(gaussian.position) > 1e5)
        m_mesh.origin = originNear(gaussian.position);
    const glm::vec4 colour(gaussian.colour, gaussian.opacity);
    if (!liesWithin(gaussian.scales, 1e12F) || !liesWithin(gaussian.rotation, 1e12F) || !liesWithin(colour, 6e4F))
        return leaveOut(index);
    const float length = glm::length(gaussian.rotation);
    m_mesh.positions[index] = gaussian.position - m_mesh.origin;
    m_mesh.colours[index] = colourBytes({gaussian.colour, 1});
    m_mesh.splats.scales[index] = glm::abs(gaussian.scales);
    m_mesh.splats.rotations[index] = length > 1e-15F ? gaussian.rotation / length : glm::vec4(0, 0, 0, 1);
    m_mesh.splats.colours[index] = {gaussian.colour, glm::clamp(gaussian.opacity, 0.0F, 1.0F)};
}

void Capture::setHarmonic(size_t index, size_t coefficient, glm::vec3 rgb) {
    if (!liesWithin(rgb, 6e4F))
        return leaveOut(index);
    uint16_t* halves = &m_mesh.splats.harmonics[3 * (index * coefficientsOf(m_mesh.splats.degree) + coefficient)];
    for (int channel = 0; channel < 3; ++channel)
        halves[channel] = meshopt_quantizeHalf(rgb[channel]);
}

void Capture::finish(Upward upward) {
    Node& root = m_builder.scene.nodes[0];
    // Half a turn about x. The harmonics stay right, since they are evaluated in the mesh's own space.
    if (upward == Upward::MinusY)
        root.parentFromNode[1][1] = root.parentFromNode[2][2] = -1;
    m_mesh.material = m_builder.addMaterial(whiteMaterial("Splats"));
    root.meshes.push_back(m_builder.addMesh(std::move(m_mesh)));
}

} // namespace oriel::splats
