#include "core/raster/passes/scene_painter.h"

#include "core/camera/projections/cube_map.h"
#include "core/view/daylight/daylight_look.h"

namespace oriel {

ScenePainter::ScenePainter(gl::Driver& driver, gl::Programs& programs)
    : m_driver(driver), m_gpu(driver), m_surfaces(driver, programs, m_gpu, m_lighting),
      m_helpers(driver, programs, m_lighting), m_splats(driver, programs), m_mirrors(driver),
      m_outlines(driver, programs) {}

void ScenePainter::dropOrphans() {
    m_batches = {};
    m_cubes.clear();
    m_crowds.dropOrphans();
    m_gpu.dropOrphans();
    m_sorter.dropOrphans();
    m_lighting.dropOrphans();
    m_splats.dropOrphans();
    m_mirrors.dropOrphans();
    m_outlines.dropOrphans();
}

BatchesInTurn ScenePainter::batchesFor(const Frame& frame, const Camera& camera, const Quality& quality,
                                       const CellAllowance& allowance) {
    return m_sorter.sorted(drawList(frame, camera, m_levels, m_crowds, quality.draftPrimitives,
                                    quality.coarsensScans ? std::optional(allowance) : std::nullopt),
                           quality);
}

void ScenePainter::drawShadowCasters(const Pass& pass) {
    const auto isOfScan = [](const Batch& batch) { return !batch.chosen.empty(); };
    if (pass.quality->isDraft() || std::ranges::none_of(m_batches.all, isOfScan))
        return drawAlone(pass, m_batches, {});
    // The map outlives the frame's camera, so its own texels decide how coarse a scan may be.
    const double texelsPerCell = pass.frame->shading == Shading::Raking ? 1 : (hasTrueSun(pass.frame->look) ? 2 : 4);
    const glm::dvec2 sides = (pass.frustum.max - pass.frustum.min) / glm::dvec2(pass.size);
    const double texel = std::min(sides.x, sides.y);
    drawAlone(pass, batchesFor(*pass.frame, pass.frame->camera, *pass.quality, {pass.eye, texelsPerCell * texel, 0}),
              {});
}

void ScenePainter::prepare(const Frame& frame, const Quality& quality) {
    m_cubes.clear();
    m_gpu.prepare(frame);
    m_batches = batchesFor(frame, frame.camera, quality, CellAllowance::of(frame));
    m_hasStrokes = frame.shading == Shading::Wireframe || frame.shading == Shading::Edges ||
                   !frame.stage->sections().empty() || !m_batches.strokes.empty();
    if (OutlinePainter::drawsOn(frame, quality)) {
        m_hasStrokes = true;
        m_outlines.prepare(frame, quality, m_batches.all);
    }
    m_lighting.prepare(frame, quality, std::bind_front(&ScenePainter::drawShadowCasters, this));
    if (showsMaterials(frame.shading) && quality.output != Output::Depth && !frame.stage->reflectors().empty() &&
        !frame.leavesSurfacesOut)
        m_cubes = m_mirrors.cubesFor(frame, quality, m_lighting.environment(), m_hasStrokes,
                                     std::bind_front(&ScenePainter::drawCube, this));
}

void ScenePainter::drawCube(std::span<const Pass, 6> faces, const MirrorMaps::Cubes& others,
                            const std::function<void(size_t)>& bindFace) {
    // Sorted from the mirror's centre, since the maps outlive the frame's camera.
    const Pass& first = faces[0];
    const Camera fromCentre{.placement = Placement::fromAxes(first.eye, glm::dmat3(1), first.unit()),
                            .projection = CubeMap()};
    const BatchesInTurn batches = first.quality->isDraft() ? m_batches
                                                           : batchesFor(*first.frame, fromCentre, *first.quality,
                                                                        {first.eye, 0, 4.0 / first.size.x});
    for (size_t face = 0; face < faces.size(); ++face) {
        bindFace(face);
        drawAlone(faces[face], batches, others);
    }
}

void ScenePainter::clear(const Look& look, Output output) {
    const bool isPlain = output != Output::Depth && look.background.kind == Background::Kind::Colour;
    const glm::vec4 colour = isPlain ? glm::vec4(look.background.colour.linear(), 1) : glm::vec4(0);
    glClearColor(colour.r, colour.g, colour.b, colour.a);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void ScenePainter::drawAlone(const Pass& pass, const BatchesInTurn& batches, const MirrorMaps::Cubes& cubes) {
    gl::confine({0, 0}, pass.size);
    clear(pass.frame->look, pass.quality->output);
    drawSolids(pass, batches, cubes);
    drawOverSolids(pass, batches, cubes);
}

/// `slope` is that of the polygon offset in force, or 0.
void ScenePainter::drawInTurn(const Pass& pass, const BatchesInTurn& batches, const MirrorMaps::Cubes& cubes,
                              float slope) {
    using Layer = SurfacePainter::Layer;
    {
        const DepthSetback setback(m_driver, 1, slope);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        m_surfaces.draw(pass, batches.depths, Layer::Depths, cubes);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        m_surfaces.draw(pass, batches.plain, Layer::Solid, cubes);
    }
    glDepthMask(GL_FALSE);
    m_surfaces.draw(pass, batches.colours, Layer::Colours, cubes);
    glDepthMask(GL_TRUE);
    m_surfaces.draw(pass, batches.strokes, Layer::Solid, cubes);
}

void ScenePainter::drawSolids(const Pass& pass, const BatchesInTurn& batches, const MirrorMaps::Cubes& cubes) {
    using Layer = SurfacePainter::Layer;
    const Frame& frame = *pass.frame;
    const bool isBare = pass.isShadow || pass.quality->output == Output::Depth;
    const bool hasEdges = !isBare && (frame.shading == Shading::Wireframe || frame.shading == Shading::Edges);

    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    gl::setEnabled(GL_POLYGON_OFFSET_FILL, hasEdges || pass.isShadow);
    const float edgeSlope = hasEdges ? pass.lineTexels(frame.look.lineWidth.value_or(1)) : 0;
    glPolygonOffset(pass.isShadow ? (hasTrueSun(frame.look) ? 2 : 1.5F) : edgeSlope, 4);

    pass.clipBySections(true);
    if (isBare)
        m_surfaces.draw(pass, batches.all, Layer::Solid, cubes);
    else
        drawInTurn(pass, batches, cubes, edgeSlope);
    if (isBare && (!pass.isShadow || hasTrueSun(frame.look)))
        m_surfaces.draw(pass, batches.all, Layer::SeeThrough, cubes);
    glDisable(GL_POLYGON_OFFSET_FILL);
    if (hasEdges) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        m_surfaces.draw(pass, batches.all, Layer::Edges, {});
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    if (!pass.isShadow)
        m_helpers.drawCuts(pass);
    pass.clipBySections(false);
}

void ScenePainter::drawOverSolids(const Pass& pass, const BatchesInTurn& batches, const MirrorMaps::Cubes& cubes) {
    using Layer = SurfacePainter::Layer;
    const Frame& frame = *pass.frame;
    const Background& background = frame.look.background;
    if (pass.isShadow)
        return;
    if (pass.quality->output == Output::Depth)
        return m_splats.draw(pass, batches.all, [] {});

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
    m_splats.draw(pass, batches.all, [&] {
        pass.clipBySections(true);
        m_surfaces.draw(pass, batches.all, Layer::SeeThrough, cubes);
        pass.clipBySections(false);
    });
}

} // namespace oriel
