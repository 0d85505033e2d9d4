#include "core/raster/passes/pass.h"

#include "core/scene/query/clouds.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

glm::dvec2 texelsPerSlope(const Pass& pass) {
    return glm::dvec2(pass.size) / (pass.frustum.max - pass.frustum.min);
}

} // namespace

glm::dmat4 Pass::nearFromWorld() const {
    return glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(1 / unit())), -eye);
}

glm::dmat4 Pass::worldFromNear() const {
    return glm::scale(glm::translate(glm::dmat4(1), eye), glm::dvec3(unit()));
}

glm::dmat4 Pass::nearFrom(glm::dmat4 worldFromMesh) const {
    worldFromMesh[3] -= glm::dvec4(eye, 0);
    return glm::scale(glm::dmat4(1), glm::dvec3(1 / unit())) * worldFromMesh;
}

glm::dmat4 Pass::clipFromNear() const {
    Frustum scaled = frustum;
    if (frustum.parallel) {
        scaled.min /= unit();
        scaled.max /= unit();
    }
    return scaled.clipFromCamera({range.hither / unit(), range.yon / unit()}) * glm::dmat4(glm::transpose(axes));
}

glm::dmat4 Pass::clipFromWorld() const {
    return frustum.clipFromCamera(range) * glm::translate(glm::dmat4(glm::transpose(axes)), -eye);
}

std::span<const Section> Pass::sections() const {
    return isShadow && frame->look.cutCastsShadows == true ? std::span<const Section>() : frame->stage->sections();
}

std::vector<glm::dvec4> Pass::boundingPlanes() const {
    const glm::dmat4 viewFromWorld = glm::translate(glm::dmat4(glm::transpose(axes)), -eye);
    std::vector<glm::dvec4> planes = {glm::dvec4(0, 0, -1, -range.hither) * viewFromWorld};
    for (const glm::dvec4& side : frustum.sides())
        planes.push_back(side * viewFromWorld);
    for (const Section& section : sections())
        planes.push_back(section.keptSide());
    return planes;
}

std::vector<glm::dvec4> Pass::boundingPlanes(double slice) const {
    std::vector<glm::dvec4> planes = boundingPlanes();
    planes.resize(planes.size() - sections().size());
    std::ranges::copy(planesAroundSlice(*frame->stage, slice), std::back_inserter(planes));
    return planes;
}

float Pass::lineTexels(double pixels) const {
    if (pixelAngle == 0)
        return float(pixels);
    const glm::dvec2 density = texelsPerSlope(*this);
    const glm::dvec2 middle = (frustum.min + frustum.max) / 2.0;
    return float(pixels * pixelAngle * std::sqrt(density.x * density.y) * std::pow(1 + glm::dot(middle, middle), 0.75));
}

std::string Pass::defines() const {
    std::string names;
    names += sections().empty() ? "" : " SECTIONS";
    names += cutsBySpheres() ? " SPHERICAL_RANGE" : "";
    names += quality->output == Output::Depth && !isShadow ? " DEPTH" : "";
    return names;
}

void Pass::apply(gl::Program& program) const {
    program.set("clipFromNear", glm::mat4(clipFromNear()));
    program.set("viewFromNear", glm::mat3(glm::transpose(axes)));
    program.set("parallelRay",
                frustum.parallel ? glm::vec4(glm::normalize(axes * frustum.ray({0, 0}).direction), 1) : glm::vec4(0));
    program.set("texelsPerSlope", pixelAngle == 0 ? glm::vec2(1) : glm::vec2(texelsPerSlope(*this)));
    program.set("pixelAngle", float(pixelAngle));

    const Camera& camera = frame->camera;
    program.set("cameraPosition", nearFromWorld(camera.placement.location));
    program.set("cameraRange", glm::vec2(glm::min(glm::dvec2(camera.range.hither, camera.range.yon) / unit(), 1e30)));
    program.set("depthAxis", camera.isFlat() ? glm::vec3(camera.placement.forward()) : glm::vec3(0));
    program.set("unit", float(unit()));

    const bool mapsTones = quality->output != Output::Linear && frame->look.toneMapping != ToneMapping::Off;
    program.set("exposure", float(std::exp2(frame->look.exposure)));
    program.set("rollOffStart", mapsTones ? 0.76F : 1e30F);
    // Surfaces reflect 4% of the environment, and the sky is a quarter as bright as the others.
    program.set("veil", mapsTones ? (frame->look.hasPhysicalSky() ? 0.01F : 0.04F) : 0.0F);

    std::vector<glm::vec4> planes;
    for (const Section& section : sections())
        planes.emplace_back(-section.normal, (section.offset - glm::dot(section.normal, eye)) / unit());
    program.setArray("sections", planes);
}

void Pass::clipBySections(bool isOn, std::optional<size_t> except) const {
    for (size_t index = 0; index < sections().size(); ++index)
        gl::setEnabled(GLenum(GL_CLIP_DISTANCE0 + index), isOn && index != except);
}

} // namespace oriel
