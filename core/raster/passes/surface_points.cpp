// What SurfacePainter does for clouds, and for meshes that are coloured by a field.
#include "core/raster/passes/surface_job.h"
#include "core/scene/query/mesh_facts.h"
#include "core/view/clouds/palettes.h"

#include <algorithm>
#include <array>

namespace oriel {

std::string SurfacePainter::cloudDefinesFor(const Job& job) {
    std::string names;
    if (job.colouring) {
        names += job.colouring->isByHeight() ? " BY_HEIGHT" : (job.colouring->isByClass() ? " BY_CLASS" : " BY_FIELD");
        // Along a ramp, a triangle passes through the colours between those of its corners.
        names += job.mesh().primitive == Primitive::Points || job.colouring->isByClass() ? " VERTEX_VALUES"
                                                                                         : " FRAGMENT_VALUES";
    }
    names += job.slice ? " SLICE" : "";
    names += job.closesPoints() ? " CLOSED" : "";
    names += job.facesEye() ? " FACING" : "";
    return names;
}

void SurfacePainter::applyColouring(const Job& job) {
    const Colouring& colouring = *job.colouring;
    const Pass& pass = job.pass;
    std::vector<glm::vec4> palette;
    const auto add = [&](Colour colour) { palette.emplace_back(glm::vec3(colour.srgb) / 255.0F, 1); };
    if (colouring.isByClass())
        for (size_t code = 0; code < asprs::namedClasses + asprs::spareColours; ++code)
            add(asprs::colourOfClass(code));
    else
        std::ranges::for_each(rampFor(colouring.name()), add);
    m_program->setArray("palette", palette);

    const glm::dvec2 range = pass.frame->look.colourRange.value_or(glm::dvec2(0, 1));
    // With both ends alike, the ramp is a threshold.
    const double span = range.x == range.y ? 1e-20 : range.y - range.x;
    const glm::dvec3 up = upVector(pass.frame->stage->upAxis());
    m_program->set("fieldRange", glm::vec2(range.x, 1 / span));
    m_program->set("shareFromNear", glm::vec4(glm::dvec4(up * pass.unit(), glm::dot(up, pass.eye) - range.x) / span));
}

void SurfacePainter::applyPointShape(const Job& job) {
    const Pass& pass = job.pass;
    const glm::dvec2 texelsPerWindow = glm::dvec2(pass.size) / (pass.frustum.max - pass.frustum.min);
    if (job.slice) {
        m_program->set("halfSlice", float(*job.slice / 2 / pass.unit()));
        m_program->set("sectionCount", int(pass.frame->stage->sections().size()));
    }
    if (job.facesEye()) {
        m_program->set("pixelAngle", float(pass.pointAngle));
        m_program->set("texelsPerSlope", glm::vec2(texelsPerWindow));
    }
    if (job.closesPoints()) {
        std::array<float, 2> sizes{};
        glGetFloatv(GL_POINT_SIZE_RANGE, sizes.data());
        // Away from a curved pass's axis, a point takes up to this many times its pixels.
        const double stretch = job.facesEye() ? 3 : 1;
        const double pixelsPerWindow =
            job.facesEye() ? 1 / pass.pointAngle
                           : std::max(texelsPerWindow.x, texelsPerWindow.y) * (pass.frustum.parallel ? pass.unit() : 1);
        m_program->set("closing", glm::vec3(pixelsPerWindow, std::min(pass.widestPoint, sizes[1] / stretch), sizes[1]));
    }
}

float SurfacePainter::leastPointSize(const Job& job) {
    // A stand-in's fewer points must be larger to cover the same surface.
    const double thinning =
        job.batch.chosen.empty() ? double(job.first().mesh->primitiveCount()) / double(job.mesh().primitiveCount()) : 1;
    return m_driver.usablePointSize(
        float(job.pass.frame->look.pointSize.value_or(2) * std::min(std::cbrt(thinning), 4.0)));
}

PointSizes SurfacePainter::pointSizesOf(const Job& job, const Instance& instance) {
    const Pass& pass = job.pass;
    PointSizes sizes{std::max(leastPointSize(job), 1.0F)};
    if (!job.closesPoints())
        return sizes;
    const glm::dvec2 texelsPerWindow = glm::dvec2(pass.size) / (pass.frustum.max - pass.frustum.min);
    // The clip space's w is the depth, in some unit, or else constant.
    const glm::dmat4 clipFromNear = pass.clipFromNear();
    const double wPerLength = pass.frustum.parallel
                                  ? clipFromNear[3].w
                                  : glm::length(glm::dvec3(glm::transpose(clipFromNear)[3])) / pass.unit();
    sizes.widths = pointWidthsOf(job.batch.mesh);
    sizes.perWidth = float(scaleOf(instance) * std::max(texelsPerWindow.x, texelsPerWindow.y) * wPerLength);
    sizes.most = float(pass.widestPoint);
    return sizes;
}

void SurfacePainter::bindCloudValues(const Job& job) {
    if (const auto field = job.colouring ? job.colouring->fieldIn(job.mesh()) : std::nullopt)
        m_gpu.bindScalars(job.batch.mesh, *field);
    if (job.closesPoints()) {
        const PointWidths widths = pointWidthsOf(job.batch.mesh);
        m_gpu.bindWidthSteps(job.batch.mesh, widths.steps);
        // A draft of a huge cloud spends its time where discs overlap, and a level's even points can do with less.
        const float share = job.pass.quality->isDraft() && !job.batch.chosen.empty() ? 0.8F : 1;
        m_program->set("widthSteps", glm::vec2(share * widths.narrowest, 1 / PointWidths::stepsPerDoubling));
    }
}

} // namespace oriel
