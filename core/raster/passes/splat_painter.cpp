#include "core/raster/passes/splat_painter.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

/// Four texels each, of the 65,536 that OpenGL 3.3 promises a buffer texture.
constexpr size_t splatsPerCall = 16384;
/// A splat costs as much as several triangles, being two that hide nothing.
constexpr size_t primitivesPerSplat = 3;

bool holdsSplats(const Stage& stage) {
    return std::ranges::any_of(stage.instances(), [](const Instance& each) { return !each.mesh->splats.empty(); });
}

SplatViewpoint splatViewpointOf(const Pass& pass) {
    const Frame& frame = *pass.frame;
    const Placement& placement = frame.camera.placement;
    // Mirror maps outlive the frame's camera.
    SplatViewpoint viewpoint{pass.isProbe ? pass.eye : placement.location};
    const auto frustum = pass.isProbe ? std::nullopt : frame.camera.frustum();
    if (frustum) {
        viewpoint.forward = placement.forward();
        viewpoint.isParallel = frustum->parallel;
    }
    if (pass.quality->draftPrimitives) {
        viewpoint.budget = *pass.quality->draftPrimitives / primitivesPerSplat;
        if (frustum && !frame.stereo.isOn())
            viewpoint.planes =
                Pass{&frame, nullptr, placement.location, placement.axes(), *frustum, {0, 1}}.boundingPlanes();
    }
    return viewpoint;
}

/// Captures are trained with 0.3 px² added to each splat's variance, which also keeps small ones from flickering.
SplatBlur splatBlurOf(const Pass& pass) {
    const double texel = (pass.frustum.max.y - pass.frustum.min.y) / pass.size.y;
    const double blur = std::sqrt(0.3) * (pass.pixelAngle > 0 ? pass.pixelAngle : std::abs(texel));
    return pass.frustum.parallel ? SplatBlur{0, float(blur / pass.unit())} : SplatBlur{float(blur), 0};
}

/// In the list's space. The near plane is not among them: it was fitted to the splats' centres.
std::vector<glm::vec4> splatPlanesOf(Pass pass, glm::dvec3 viewpoint) {
    pass.range.hither = 0;
    std::vector<glm::vec4> planes;
    for (const glm::dvec4& plane : pass.boundingPlanes()) {
        const glm::dvec3 normal(plane);
        planes.emplace_back(glm::dvec4(normal, (plane.w + glm::dot(normal, viewpoint)) / pass.unit()) /
                            glm::length(normal));
    }
    return planes;
}

} // namespace

/// Where the pass is being drawn.
struct PicturePlace {
    GLuint framebuffer = 0;
    glm::ivec2 corner{0};
    glm::ivec2 size{0};
    int samples = 1;

    static PicturePlace current() {
        GLint framebuffer = 0;
        GLint samples = 0;
        glm::ivec4 viewport(0);
        glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
        glGetIntegerv(GL_SAMPLES, &samples);
        glGetIntegerv(GL_VIEWPORT, &viewport.x);
        return {GLuint(framebuffer), {viewport.x, viewport.y}, {viewport.z, viewport.w}, std::max(samples, 1)};
    }

    void bind() const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        gl::confine(corner, size);
    }

    /// Copies some of its buffers to the corner of another framebuffer, and leaves that bound.
    void carryTo(const gl::Framebuffer& other, GLbitfield buffers) const {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, other.name());
        gl::confine({0, 0}, size);
        glBlitFramebuffer(corner.x, corner.y, corner.x + size.x, corner.y + size.y, 0, 0, size.x, size.y, buffers,
                          GL_NEAREST);
    }
};

struct SplatPainter::Job {
    const Pass& pass;
    const Listed& listed;
    const std::vector<uint32_t>& order;
    const PicturePlace& picture;
    const SplatLayer& layer;
    bool hasSurfaces;

    std::string defines() const { return pass.defines() + (layer.samples > 1 ? " MULTISAMPLED" : ""); }
};

void SplatPainter::dropOrphans() {
    m_thinner.dropOrphans();
    if (m_listed && m_listed->stage.expired()) {
        m_listed.reset();
        m_layers.clear();
    }
}

const SplatPainter::Listed& SplatPainter::listedFor(const Pass& pass) {
    const std::shared_ptr<const Stage>& stage = pass.frame->stage;
    const SplatViewpoint viewpoint = splatViewpointOf(pass);
    if (m_listed && m_listed->stage.lock() == stage && m_listed->viewpoint == viewpoint)
        return *m_listed;
    m_listed.reset();
    return m_listed.emplace(
        Listed{stage, viewpoint, SplatList(m_thinner.runsFor(*stage, viewpoint), viewpoint, pass.unit())});
}

const SplatLayer& SplatPainter::layerFor(const Pass& pass, int samples) {
    const Output output = pass.quality->output;
    glm::ivec2 size = (pass.size + 63) / 64 * 64;
    if (const auto known = m_layers.find({output, samples}); known != m_layers.end()) {
        if (glm::all(glm::lessThanEqual(pass.size, known->second.size)))
            return known->second;
        size = glm::max(size, known->second.size);
        m_layers.erase(known);
    }
    // Half floats lose faint splats to rounding, but not every card can multisample full ones.
    const GLenum precision = samples == 1 || m_driver.isSoftware ? GL_RGBA32F : GL_RGBA16F;
    return m_layers.try_emplace({output, samples}, size, samples, output, precision).first->second;
}

void SplatPainter::drawQuads(const Job& job) {
    glBindVertexArray(m_layout.name());
    if (!m_corners) {
        std::vector<uint16_t> corners;
        for (size_t splat = 0; splat < splatsPerCall; ++splat)
            for (const size_t corner : {0, 1, 2, 2, 1, 3})
                corners.push_back(uint16_t(4 * splat + corner));
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, m_corners.emplace().name());
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, GLsizeiptr(std::span(corners).size_bytes()), corners.data(),
                     GL_STATIC_DRAW);
    }
    gl::bind(m_streamTexture, int(TextureUnit::Picture), GL_TEXTURE_BUFFER);
    glBindBuffer(GL_TEXTURE_BUFFER, m_stream.name());
    std::vector<PlacedSplat> some;
    for (size_t first = 0; first < job.order.size(); first += splatsPerCall) {
        if (job.pass.quality->shouldStop && job.pass.quality->shouldStop())
            throw Cancelled();
        some.resize(std::min(splatsPerCall, job.order.size() - first));
        for (size_t index = 0; index < some.size(); ++index)
            some[index] = job.listed.list[job.order[first + index]];
        glBufferData(GL_TEXTURE_BUFFER, GLsizeiptr(std::span(some).size_bytes()), some.data(), GL_STREAM_DRAW);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, m_stream.name());
        glDrawElements(GL_TRIANGLES, GLsizei(6 * some.size()), GL_UNSIGNED_SHORT, nullptr);
    }
}

void SplatPainter::blend(const Job& job, const gl::Framebuffer& framebuffer, bool onlyBehindFront) {
    const Pass& pass = job.pass;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    gl::confine({0, 0}, pass.size);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    gl::setEnabled(GL_DEPTH_TEST, job.hasSurfaces);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);

    gl::Program& program =
        m_programs.use("splat.vert", "splat.frag",
                       job.defines() + (job.hasSurfaces ? " SURFACES" : "") + (onlyBehindFront ? " BEHIND_FRONT" : "") +
                           (pass.frame->cutsByRange && !pass.isProbe ? " RANGE" : ""));
    pass.apply(program);
    const SplatBlur blur = splatBlurOf(pass);
    program.set("blur", glm::vec2(blur.perDepth, blur.fixed));
    program.set("faintest", pass.quality->isDraft() ? 1.0F / 32 : 1.0F / 255);
    program.set("viewpoint", pass.nearFromWorld(job.listed.viewpoint.position));
    program.set("sectionCount", int(pass.frame->stage->sections().size()));
    program.set("splats", int(TextureUnit::Picture));
    if (onlyBehindFront) {
        gl::bind(job.layer.frontDepths, int(TextureUnit::SecondPicture), job.layer.target());
        program.set("frontDepths", int(TextureUnit::SecondPicture));
    }
    drawQuads(job);
}

void SplatPainter::layOverPicture(const Job& job) {
    job.picture.carryTo(job.layer.copy, GL_COLOR_BUFFER_BIT);
    job.picture.bind();
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    gl::Program& program = m_programs.use("screen.vert", "splat_layer.frag", job.defines());
    gl::bind(job.layer.colours, int(TextureUnit::Picture), job.layer.target());
    gl::bind(job.layer.behind, int(TextureUnit::SecondPicture), job.layer.target());
    program.set("splats", int(TextureUnit::Picture));
    program.set("behind", int(TextureUnit::SecondPicture));
    program.set("corner", glm::vec2(job.picture.corner));
    program.set("samples", job.layer.samples);
    program.set("brightest", isToneMapped(job.pass.quality->output) ? 1.0F : 6e4F);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
}

void SplatPainter::draw(const Pass& pass, const std::vector<Batch>& batches,
                        const std::function<void()>& drawSeeThrough) {
    if (!holdsSplats(*pass.frame->stage))
        return drawSeeThrough();
    if (pass.frame->shading == Shading::Profile) {
        m_driver.warn("splats have no surface to cut, so a profile leaves them out");
        return drawSeeThrough();
    }
    const Listed& listed = listedFor(pass);
    const std::vector<uint32_t> order =
        listed.list.backToFront(splatPlanesOf(pass, listed.viewpoint.position), splatBlurOf(pass));
    if (order.empty())
        return drawSeeThrough();

    const PicturePlace picture = PicturePlace::current();
    // Splats have no edges of their own, so only those of surfaces need several samples.
    const bool hasSurfaces = !batches.empty();
    const SplatLayer& layer = layerFor(pass, hasSurfaces ? picture.samples : 1);
    const Job job{pass, listed, order, picture, layer, hasSurfaces};
    glDepthMask(GL_FALSE);
    if (hasSurfaces)
        picture.carryTo(layer.againstFront, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    if (pass.quality->output != Output::Depth && std::ranges::any_of(batches, &Batch::isSeeThrough)) {
        glDepthMask(GL_TRUE);
        drawSeeThrough(); // For its depths alone.
        glDepthMask(GL_FALSE);
        picture.carryTo(layer.againstSolids, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        blend(job, layer.againstSolids, true);
        layOverPicture(job);
        drawSeeThrough();
    }
    blend(job, layer.againstFront, false);
    layOverPicture(job);
}

} // namespace oriel
