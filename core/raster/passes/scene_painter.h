#pragma once

#include "core/raster/passes/helper_painter.h"
#include "core/raster/passes/surface_painter.h"

namespace oriel {

GLenum textureFormat(Output output);

/// Draws a frame's stage through ordinary frusta, and keeps what all of them share up to date.
class ScenePainter {
public:
    explicit ScenePainter(gl::Programs& programs);

    /// Call before the frame's passes. It changes the framebuffer binding.
    void prepare(const Frame& frame, const Quality& quality);
    static void clear(const Look& look, Output output);
    /// Into the current viewport, which must be cleared and have depth and stencil buffers.
    void draw(const Pass& pass);
    /// Whether the prepared frame has anything whose width is measured in pixels.
    bool hasStrokes() const { return m_hasStrokes; }

    void prepareForMotion(const Stage& stage) { m_levels.prepare(stage); }
    void dropOrphans();
    Texts takeWarnings() { return m_gpu.takeWarnings(); }

private:
    /// The cube maps of a stage's reflectors, for one way of shading.
    struct Probes {
        std::weak_ptr<const Stage> stage;
        Look look;
        bool isDraft = false;
        int framesSinceDrawn = 0;
        std::vector<std::optional<gl::Texture>> cubes;
    };

    /// Clears and draws the whole of the bound framebuffer.
    void drawAlone(const Pass& pass);
    void updateProbes(const Frame& frame, const Quality& quality);
    gl::Texture drawProbe(const Frame& frame, const Quality& quality, size_t reflector);

    GpuScene m_gpu;
    DetailLevels m_levels;
    Lighting m_lighting;
    SurfacePainter m_surfaces;
    HelperPainter m_helpers;
    std::vector<Batch> m_batches;
    std::map<std::pair<Shading, Output>, Probes> m_probes;
    std::vector<const gl::Texture*> m_cubes;
    bool m_hasStrokes = false;
};

} // namespace oriel
