#include "core/raster/passes/outline_painter.h"

#include "core/view/clouds/colouring.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace oriel {
namespace {

/// Pixels across light and heavy lines. The look's line width stands for the usual light weight.
glm::dvec2 outlineWidthsIn(const Frame& frame) {
    const glm::dvec2 weights(frame.lineStyle.visibleWeight(), frame.lineStyle.cutWeight());
    const glm::dvec2 widths = weights * frame.look.lineWidth.value_or(1) / LineStyle().visibleWeight();
    return glm::clamp(frame.stage->sections().empty() ? glm::dvec2(widths.x) : widths, 0.5, 200.0);
}

/// A rotated grid. A single sample lies on a texel's corner, so that the edges between samples run through centres.
std::vector<glm::dvec2> outlineSamplesFor(const Quality& quality) {
    if (quality.samples == 1)
        return {{-0.5, -0.5}};
    return {{-0.125, -0.375}, {0.375, -0.125}, {-0.375, 0.125}, {0.125, 0.375}};
}

glm::dvec2 texelOf(const Pass& pass) {
    return (pass.frustum.max - pass.frustum.min) / glm::dvec2(pass.size);
}

/// The most texels that a pixel spans, anywhere in the pass.
double mostTexelsPerPixel(const Pass& pass) {
    if (pass.pixelAngle == 0)
        return 1;
    const glm::dvec2 corner = glm::max(glm::abs(pass.frustum.min), glm::abs(pass.frustum.max));
    return pass.pixelAngle * (1 + glm::dot(corner, corner)) / std::min(texelOf(pass).x, texelOf(pass).y);
}

void drawOverPass(gl::Program& program, const Pass& pass, glm::ivec2 corner) {
    const double unit = pass.frustum.parallel ? pass.unit() : 1;
    program.set("area", glm::vec4(corner, corner + pass.size - 1));
    program.set("window", glm::vec4(pass.frustum.min / unit, texelOf(pass) / unit));
    gl::confine(corner, pass.size);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace

bool OutlinePainter::drawsOn(const Frame& frame, const Quality& quality) {
    const bool isOpenProfile = frame.shading == Shading::Profile && frame.lineStyle.cutFill != CutFill::Solid;
    return quality.output != Output::Depth && (frame.showsOutlines() || isOpenProfile);
}

bool OutlinePainter::drawsAll(const Frame& frame, const Quality& quality) {
    const auto isOfFaces = [](const Instance& instance) { return instance.mesh->primitive == Primitive::Triangles; };
    return drawsOn(frame, quality) && frame.shading == Shading::Lines && frame.look.background == Background::white() &&
           !frame.grid && !frame.look.ground && !Colouring::of(frame) &&
           std::ranges::all_of(frame.stage->instances(), isOfFaces);
}

double OutlinePainter::reachFor(const Frame& frame) {
    const glm::dvec2 widths = outlineWidthsIn(frame);
    return std::max(widths.x, widths.y) / 2 + 0.5;
}

void OutlinePainter::prepare(const Frame& frame, const Quality& quality, const std::vector<Batch>& batches) {
    dropOrphans();
    m_kinds = m_knownKinds.get(frame.stage, [&] { return surfaceKindsOf(*frame.stage); });
    m_batches = batches;
    std::ranges::stable_sort(m_batches, {}, [&](const Batch& batch) {
        return m_kinds[size_t(batch.partFor(batch.instances[0]) - frame.stage->instances().data())].rank;
    });
    m_cuts.prepare(frame, quality, m_kinds);
}

void OutlinePainter::dropOrphans() {
    m_batches.clear();
    m_kinds = {};
    m_knownKinds.dropOrphans();
    m_cuts.dropOrphans();
}

void OutlinePainter::makeRoom(glm::ivec2 size) {
    if (size.x <= m_room.x && size.y <= m_room.y)
        return;
    const glm::ivec2 grown = (glm::max(size, std::exchange(m_room, glm::ivec2(0))) + 63) / 64 * 64;
    for (Layer* layer : {&m_cover, &m_distances, &m_edges, &m_mended, &m_records}) {
        const bool holdsRecords = layer == &m_records || layer == &m_mended;
        layer->texture = gl::makeTexture(grown, holdsRecords ? GL_RGBA32F : GL_RGBA8, GL_TEXTURE_RECTANGLE);
        gl::setFilters(GL_TEXTURE_RECTANGLE, GL_NEAREST, GL_NEAREST);
        gl::drawInto(layer->framebuffer, layer->texture, GL_TEXTURE_RECTANGLE);
    }
    glBindRenderbuffer(GL_RENDERBUFFER, m_depths.name());
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, grown.x, grown.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, m_depths.name());
    gl::checkErrors();
    m_room = grown;
}

/// Coincident faces of two kinds would fight for each texel, and every such speck would be outlined. So the depths are
/// laid down first, pushed back a little; then of all faces that come that near, the last one drawn stays.
void OutlinePainter::recordFaces(const Pass& pass, SurfacePainter& surfaces) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    pass.clipBySections(true);
    if (std::ranges::any_of(m_kinds, [](SurfaceKind kind) { return kind.rank > 0; })) {
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(0.02F, 16);
        surfaces.drawFaces(pass, m_batches, m_kinds);
        glDisable(GL_POLYGON_OFFSET_FILL);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glDepthMask(GL_FALSE);
    }
    surfaces.drawFaces(pass, m_batches, m_kinds);
}

void OutlinePainter::draw(SurfacePainter& surfaces, const gl::Framebuffer& target, glm::ivec2 size,
                          std::span<const EyeDome::PlacedPass> passes) {
    makeRoom(size);
    const Pass& first = passes.front().pass;
    const Frame& frame = *first.frame;
    const std::vector<glm::dvec2> samples = outlineSamplesFor(*first.quality);
    const auto clear = [&](const Layer& layer) {
        glBindFramebuffer(GL_FRAMEBUFFER, layer.framebuffer.name());
        gl::confine({0, 0}, size);
        gl::setEnabled(GL_SCISSOR_TEST, 4 * size.x * size.y < m_room.x * m_room.y);
        glClearColor(0, 0, 0, 0);
        glDepthMask(GL_TRUE);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    };
    const auto beginStep = [&](const Layer& from, const gl::Framebuffer& into, const char* shader,
                               const char* defines) -> gl::Program& {
        glBindFramebuffer(GL_FRAMEBUFFER, into.name());
        glBindVertexArray(m_noVertices.name());
        gl::bind(from.texture, int(TextureUnit::Picture), GL_TEXTURE_RECTANGLE);
        gl::bind(m_records.texture, int(TextureUnit::SecondPicture), GL_TEXTURE_RECTANGLE);
        gl::Program& program = m_programs.use("screen.vert", shader, defines);
        program.set("source", int(TextureUnit::Picture));
        program.set("records", int(TextureUnit::SecondPicture));
        return program;
    };
    const auto spread = [&](gl::Program& program, glm::dvec2 sample) {
        program.set("jitter", glm::vec2(sample));
        program.set("halfWidths", glm::vec2(outlineWidthsIn(frame) / 2.0));
        program.set("softness", samples.size() == 1 ? 0.5F : 0.25F);
        program.set("halfLength", samples.size() == 1 ? 0.5F : 0.3F);
        program.set("weight", 1.0F / float(samples.size()));
        for (const auto& [pass, corner] : passes) {
            program.set("pixelAngle", float(pass.pixelAngle));
            program.set("reach", int((reachFor(frame) - 0.375) * mostTexelsPerPixel(pass) + 0.9));
            drawOverPass(program, pass, corner);
        }
    };

    clear(m_cover);
    for (const glm::dvec2 sample : samples) {
        glDisable(GL_BLEND);
        clear(m_records);
        for (auto [pass, corner] : passes) {
            const glm::dvec2 shift = sample * texelOf(pass);
            pass.frustum.min += shift;
            pass.frustum.max += shift;
            gl::confine(corner, pass.size);
            recordFaces(pass, surfaces);
            m_cuts.draw(pass, m_driver, m_programs);
        }
        first.clipBySections(false);
        glDisable(GL_DEPTH_TEST);

        const char* rays = first.frustum.parallel ? "PARALLEL" : "";
        gl::Program& mending = beginStep(m_records, m_mended.framebuffer, "outline_mend.frag", rays);
        for (const auto& [pass, corner] : passes)
            drawOverPass(mending, pass, corner);
        gl::Program& finding = beginStep(m_mended, m_edges.framebuffer, "outline_edges.frag", rays);
        finding.set("shear", float(first.frustum.shear));
        finding.set("creaseAngle", float(glm::radians(frame.lineStyle.creaseAngle)));
        for (const auto& [pass, corner] : passes)
            drawOverPass(finding, pass, corner);
        spread(beginStep(m_edges, m_distances.framebuffer, "outline_spread.frag", "ALONG_ROWS"), sample);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE);
        spread(beginStep(m_distances, m_cover.framebuffer, "outline_spread.frag", ""), sample);
    }
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl::Program& inking = beginStep(m_cover, target, "outline_ink.frag", "");
    inking.set("cutColour", frame.look.cutColour.linear());
    for (const auto& [pass, corner] : passes)
        drawOverPass(inking, pass, corner);
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
}

} // namespace oriel
