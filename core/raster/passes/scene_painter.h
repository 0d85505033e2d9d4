#pragma once

#include "core/raster/passes/coincident_faces.h"
#include "core/raster/passes/helper_painter.h"
#include "core/raster/passes/mirror_maps.h"
#include "core/raster/passes/outline_painter.h"
#include "core/raster/passes/splat_painter.h"
#include "core/raster/passes/surface_painter.h"

namespace oriel {

/// Draws a frame's stage through ordinary frusta, and keeps what all of them share up to date.
class ScenePainter {
public:
    ScenePainter(gl::Driver& driver, gl::Programs& programs);

    /// Call before the frame's passes. It changes the framebuffer binding.
    void prepare(const Frame& frame, const Quality& quality);
    static void clear(const Look& look, Output output);
    /// Into the current viewport, which must be cleared and have depth and stencil buffers.
    void drawSolids(const Pass& pass) { drawSolids(pass, m_batches, m_cubes); }
    /// After the solids of the same pass: the backdrop, the ground, the grid, splats and what is see-through.
    void drawOverSolids(const Pass& pass) { drawOverSolids(pass, m_batches, m_cubes); }
    /// Over what these passes have drawn into the first `size` texels of a framebuffer that has one sample.
    void drawOutlines(const gl::Framebuffer& target, glm::ivec2 size, std::span<const EyeDome::PlacedPass> passes) {
        m_outlines.draw(m_surfaces, target, size, passes);
    }
    /// Whether the prepared frame has anything whose width is measured in pixels.
    bool hasStrokes() const { return m_hasStrokes; }

    void prepareForMotion(const std::shared_ptr<const Stage>& stage) { m_levels.prepare(stage); }
    void dropOrphans();

private:
    /// `allowance` counts only where the quality coarsens scans.
    BatchesInTurn batchesFor(const Frame& frame, const Camera& camera, const Quality& quality,
                             const CellAllowance& allowance);
    void drawShadowCasters(const Pass& pass);
    void drawSolids(const Pass& pass, const BatchesInTurn& batches, const MirrorMaps::Cubes& cubes);
    void drawOverSolids(const Pass& pass, const BatchesInTurn& batches, const MirrorMaps::Cubes& cubes);
    void drawInTurn(const Pass& pass, const BatchesInTurn& batches, const MirrorMaps::Cubes& cubes, float slope);
    /// Clears and draws the whole of the bound framebuffer.
    void drawAlone(const Pass& pass, const BatchesInTurn& batches, const MirrorMaps::Cubes& cubes);
    void drawCube(std::span<const Pass, 6> faces, const MirrorMaps::Cubes& others,
                  const std::function<void(size_t)>& bindFace);

    const gl::Driver& m_driver;
    GpuScene m_gpu;
    DetailLevels m_levels;
    PartCrowds m_crowds;
    CoincidenceSorter m_sorter;
    Lighting m_lighting;
    SurfacePainter m_surfaces;
    HelperPainter m_helpers;
    SplatPainter m_splats;
    MirrorMaps m_mirrors;
    OutlinePainter m_outlines;
    BatchesInTurn m_batches;
    MirrorMaps::Cubes m_cubes;
    bool m_hasStrokes = false;
};

} // namespace oriel
