#include "core/raster/passes/scene_painter.h"

namespace oriel {

GLenum textureFormat(Output output) {
    return std::array<GLenum, 3>{GL_SRGB8_ALPHA8, GL_RGBA16F, GL_R32F}.at(size_t(output));
}

ScenePainter::ScenePainter(gl::Programs& programs)
    : m_surfaces(programs, m_gpu, m_lighting), m_helpers(programs, m_lighting) {}

void ScenePainter::dropOrphans() {
    m_batches.clear();
    m_gpu.dropOrphans();
}

void ScenePainter::prepare(const Frame& frame, const Quality& quality) {
    m_cubes.clear();
    m_batches.clear();
    if (frame.shading != Shading::Profile)
        m_batches = drawList(frame, m_levels, quality.draftPrimitives);
    m_hasStrokes = frame.shading == Shading::Wireframe || frame.shading == Shading::Edges ||
                   !frame.stage->sections().empty() || std::ranges::any_of(m_batches, [](const Batch& batch) {
                       return batch.mesh->primitive != Primitive::Triangles;
                   });
    m_lighting.prepare(frame, quality, [this](const Pass& pass) { drawAlone(pass); });
    const bool showsFinish =
        frame.shading == Shading::Lit || frame.shading == Shading::Unlit || frame.shading == Shading::Edges;
    if (showsFinish && quality.output != Output::Depth && !frame.stage->reflectors().empty())
        updateProbes(frame, quality);
}

void ScenePainter::updateProbes(const Frame& frame, const Quality& quality) {
    const size_t count = frame.stage->reflectors().size();
    Probes& probes = m_probes[{frame.shading, quality.output}];
    // Strokes follow the picture's size, which is no reason to draw the maps again.
    Look look = frame.look;
    look.pointSize = look.lineWidth = std::nullopt;
    const bool isCurrent =
        probes.stage.lock() == frame.stage && probes.look == look && (quality.isDraft() || !probes.isDraft);
    const bool mayWait =
        quality.isDraft() && probes.cubes.size() == count && ++probes.framesSinceDrawn < look.mirrorInterval;
    const auto publish = [&] {
        m_cubes.clear();
        for (const std::optional<gl::Texture>& cube : probes.cubes)
            m_cubes.push_back(cube ? &*cube : nullptr);
    };
    if (!isCurrent && !mayWait) {
        probes.stage.reset();
        probes.cubes.clear();
        probes.cubes.resize(count);
        // In a second round, each sees the others as mirrors too; the last one already does.
        for (size_t turn = 0; turn < (quality.isDraft() ? count : 2 * count - 1); ++turn) {
            publish();
            if (!frame.stage->reflectors()[turn % count].bounds.empty())
                probes.cubes[turn % count] = drawProbe(frame, quality, turn % count);
        }
        probes.stage = frame.stage;
        probes.look = look;
        probes.isDraft = quality.isDraft();
        probes.framesSinceDrawn = 0;
    }
    publish();
}

gl::Texture ScenePainter::drawProbe(const Frame& frame, const Quality& quality, size_t reflector) {
    const int side = quality.isDraft() ? std::min(frame.look.mirrorSize, 96) : frame.look.mirrorSize;
    gl::Texture cube;
    gl::bind(cube, int(TextureUnit::Picture), GL_TEXTURE_CUBE_MAP);
    for (GLenum face = 0; face < 6; ++face)
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GLint(textureFormat(quality.output)), side, side, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    gl::setFilters(GL_TEXTURE_CUBE_MAP, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
    const gl::Framebuffer target;
    const gl::Renderbuffer depths;
    glBindRenderbuffer(GL_RENDERBUFFER, depths.name());
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, side, side);

    Pass pass{&frame, &quality, frame.stage->reflectors()[reflector].bounds.centre()};
    pass.range = {1e-4 * frame.stage->size(), 1.1 * frame.stage->size()};
    pass.size = glm::ivec2(side);
    pass.hiddenReflector = int(reflector);
    pass.isProbe = true;
    for (int face = 0; face < 6; ++face) {
        const double sign = face % 2 == 0 ? 1 : -1;
        const glm::dvec3 up =
            face / 2 == 1 ? glm::dvec3(0, 0, sign) : glm::dvec3(0, -1, 0); // As OpenGL looks faces up.
        pass.axes = Placement{glm::dvec3(0), sign * glm::dmat3(1)[face / 2], up}.axes();
        gl::drawInto(target, cube, GLenum(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face));
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, depths.name());
        drawAlone(pass);
    }
    gl::bind(cube, int(TextureUnit::Picture), GL_TEXTURE_CUBE_MAP);
    glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
    return cube;
}

void ScenePainter::clear(const Look& look, Output output) {
    const bool isPlain = output != Output::Depth && look.background.kind == Background::Kind::Colour;
    const glm::vec4 colour = isPlain ? glm::vec4(look.background.colour.linear(), 1) : glm::vec4(0);
    glClearColor(colour.r, colour.g, colour.b, colour.a);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void ScenePainter::drawAlone(const Pass& pass) {
    gl::confine({0, 0}, pass.size);
    clear(pass.frame->look, pass.quality->output);
    draw(pass);
}

void ScenePainter::draw(const Pass& pass) {
    using Layer = SurfacePainter::Layer;
    const Frame& frame = *pass.frame;
    const Background& background = frame.look.background;
    const bool isBare = pass.isShadow || pass.quality->output == Output::Depth;
    const bool hasEdges = !isBare && (frame.shading == Shading::Wireframe || frame.shading == Shading::Edges);

    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    gl::setEnabled(GL_POLYGON_OFFSET_FILL, hasEdges || pass.isShadow);
    glPolygonOffset(pass.isShadow ? 1.5F : pass.lineTexels(frame.look.lineWidth.value_or(1)), 4);

    pass.clipBySections(true);
    m_surfaces.draw(pass, m_batches, Layer::Solid, m_cubes);
    if (isBare && !pass.isShadow)
        m_surfaces.draw(pass, m_batches, Layer::SeeThrough, m_cubes);
    glDisable(GL_POLYGON_OFFSET_FILL);
    if (hasEdges) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        m_surfaces.draw(pass, m_batches, Layer::Edges, {});
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    if (!pass.isShadow)
        m_helpers.drawCuts(pass);
    pass.clipBySections(false);
    if (isBare)
        return;

    glDepthMask(GL_FALSE);
    // A mirror shows the environment even where the picture itself is see-through.
    if (background.kind == Background::Kind::Environment || (pass.isProbe && background.isTransparent()))
        m_helpers.drawBackdrop(pass);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (frame.look.ground)
        m_helpers.drawGround(pass);
    if (frame.grid && !pass.isProbe)
        m_helpers.drawGrid(pass);
    pass.clipBySections(true);
    m_surfaces.draw(pass, m_batches, Layer::SeeThrough, m_cubes);
    pass.clipBySections(false);
}

} // namespace oriel
