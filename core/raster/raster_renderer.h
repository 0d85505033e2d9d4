#pragma once

#include "core/raster/atlas.h"
#include "core/raster/passes/scene_painter.h"

namespace oriel {

/// Draws one eye's picture through any camera, for viewports and exports alike. It belongs to the OpenGL context
/// that is current when it is made.
class RasterRenderer {
public:
    RasterRenderer();

    /// `area` of a picture of `size` pixels: bottom row first, in premultiplied colours. Throws Error or Cancelled.
    gl::Texture render(const Frame& frame, Side side, glm::ivec2 size, const PixelRect& area, const Quality& quality);

    /// Starts making the stand-ins that drafts of a large stage need.
    void prepareForMotion(const Stage& stage) { m_painter.prepareForMotion(stage); }
    /// Frees what belongs to scenes that are gone.
    void dropOrphans() { m_painter.dropOrphans(); }
    Texts takeWarnings() { return m_painter.takeWarnings(); }

private:
    struct Job;
    /// Where patches are drawn before they are carried into the picture.
    struct Scratch {
        glm::ivec2 size{0};
        gl::Texture colours;
        gl::Framebuffer plain;
        gl::Framebuffer multisampled;
        gl::Renderbuffer samples;
        gl::Renderbuffer depths;
    };

    Scratch& scratchFor(glm::ivec2 size, Output output, int samples);
    const Scratch& drawAtlas(const Atlas& atlas, const Job& job, int round);
    void warpIntoPicture(const Atlas& atlas, const Scratch& scratch, const Job& job, int round);

    gl::Programs m_programs;
    ScenePainter m_painter;
    std::map<std::pair<Output, int>, Scratch> m_scratches;
    gl::Framebuffer m_target;
    gl::VertexArray m_warpLayout;
    gl::Buffer m_warpVertices;
};

} // namespace oriel
