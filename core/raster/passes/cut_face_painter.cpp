#include "core/raster/passes/cut_face_painter.h"

#include "core/raster/detail/draw_list.h"
#include "core/scene/query/cut_faces.h"
#include "core/view/framing/sections.h"
#include "core/view/plan/plan.h"

#include <cmath>

namespace oriel {
namespace {

/// The world's length in a pixel, at the camera's point of interest.
double pixelLengthIn(const Frame& frame) {
    const double distance = frame.camera.placement.distance();
    const auto frustum = frame.camera.frustum();
    if (!frustum)
        return distance * pixelAngle(frame.camera, frame.eyeSize);
    return (frustum->max.x - frustum->min.x) / frame.viewSize().x * (frustum->parallel ? 1 : distance);
}

/// The hatch lies on the section's plane, so that it runs on across patches and has a depth in stereo.
void applyCutHatch(const Pass& pass, const Section& section, gl::Program& program) {
    constexpr double spacingInLineWidths = 5.5;
    const Frame& frame = *pass.frame;
    const glm::dmat3 axes = frame.camera.placement.axes();
    glm::dvec3 across = glm::cross(section.normal, axes[0] + axes[1]);
    if (glm::length(across) < 0.1)
        across = glm::cross(section.normal, axes[2]);
    across = glm::normalize(across) / (spacingInLineWidths * frame.look.lineWidth.value_or(1) * pixelLengthIn(frame));
    program.set("hatchFromNear", glm::vec4(across * pass.unit(), glm::fract(glm::dot(across, pass.eye))));
}

} // namespace

void CutFacePainter::prepare(const Frame& frame, const Quality& quality, std::span<const SurfaceKind> kinds) {
    const bool partsKinds = frame.lineStyle.cutFill != CutFill::Solid;
    dropOrphans();
    WeakCache<Stage, Uploaded>& known = m_known[partsKinds ? 1 : 0];
    if (!frame.stage->sections().empty() && (!quality.isDraft() || known.find(frame.stage)))
        m_prepared = &known.get(frame.stage, [&] { return uploaded(*frame.stage, kinds, partsKinds); });
}

void CutFacePainter::dropOrphans() {
    m_prepared = nullptr;
    for (WeakCache<Stage, Uploaded>& known : m_known)
        known.dropOrphans();
}

CutFacePainter::Uploaded CutFacePainter::uploaded(const Stage& stage, std::span<const SurfaceKind> kinds,
                                                  bool partsKinds) {
    Uploaded result;
    std::vector<glm::vec3> vertices;
    for (size_t section = 0; section < stage.sections().size(); ++section) {
        const auto add = [&](const CutFace& cut, bool isHeavy) {
            Face face{section, cut.rank, isHeavy, {}, GLint(vertices.size()), 0, GLsizei(cut.openLines.size())};
            const auto addVertex = [&](glm::dvec3 point) {
                face.bounds.add(point);
                vertices.emplace_back((point - stage.bounds().centre()) / stage.size());
            };
            for (const std::vector<glm::dvec3>& loop : cut.loops)
                for (size_t last = 2; last < loop.size(); ++last)
                    for (const size_t corner : {size_t(0), last - 1, last})
                        addVertex(loop[corner]);
            face.fanVertices = GLsizei(vertices.size()) - face.first;
            std::ranges::for_each(cut.openLines, addVertex);
            if (!face.bounds.empty())
                result.faces.push_back(face);
        };
        const CutFaces faces = cutFacesOf(stage, stage.sections()[section], kinds, partsKinds);
        for (const CutFace& fitting : faces.fittings)
            add(fitting, false);
        add(faces.solid, true);
        for (const CutFace& kind : faces.kinds)
            add(kind, true);
    }
    glBindVertexArray(result.layout.name());
    glBindBuffer(GL_ARRAY_BUFFER, result.vertices.name());
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(std::span(vertices).size_bytes()), vertices.data(), GL_STATIC_DRAW);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    return result;
}

void CutFacePainter::draw(const Pass& pass, gl::Driver& driver, gl::Programs& programs) const {
    if (!m_prepared)
        return;
    // As in face_record.glsl.
    constexpr int cutBit = 1;
    constexpr int heavyBit = 2;
    constexpr int codesPerKind = 8;

    const Frame& frame = *pass.frame;
    const Stage& stage = *frame.stage;
    const float filledShare = std::array{2.0F, 0.16F, 0.0F}.at(size_t(frame.lineStyle.cutFill));
    std::vector<glm::dvec4> planes = pass.boundingPlanes();
    planes.resize(planes.size() - stage.sections().size());
    gl::Program& program = programs.use("cut_face.vert", "cut_face.frag", pass.defines());
    pass.apply(program);
    program.set("centre", pass.nearFromWorld(stage.bounds().centre()));
    glBindVertexArray(m_prepared->layout.name());
    glDisable(GL_DEPTH_TEST);
    driver.setLineWidth(1);
    for (const Face& face : m_prepared->faces) {
        const Section& section = stage.sections()[face.section];
        if (isOutside(face.bounds, planes) ||
            (frame.shading != Shading::Profile && !isSeenFromOutside(section, frame.camera, pass.eye)))
            continue;
        pass.clipBySections(true, face.section);
        applyCutHatch(pass, section, program);
        program.set("planeNormal", glm::vec3(section.normal));
        program.set("code", int(face.rank + 1) * codesPerKind + cutBit + (face.isHeavy ? heavyBit : 0));
        program.set("inkedShare", face.isHeavy ? filledShare : 0.0F);
        // The first round counts windings in the stencil buffer; the second fills, and clears the count.
        glEnable(GL_STENCIL_TEST);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        glStencilFunc(GL_ALWAYS, 0, ~0U);
        glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, GL_INCR_WRAP);
        glStencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, GL_DECR_WRAP);
        glDrawArrays(GL_TRIANGLES, face.first, face.fanVertices);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glStencilFunc(GL_NOTEQUAL, 0, ~0U);
        glStencilOp(GL_KEEP, GL_ZERO, GL_ZERO);
        glDrawArrays(GL_TRIANGLES, face.first, face.fanVertices);
        glDisable(GL_STENCIL_TEST);
        glDrawArrays(GL_LINES, face.first + face.fanVertices, face.lineVertices);
    }
}

} // namespace oriel
