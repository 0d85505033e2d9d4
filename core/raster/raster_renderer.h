#pragma once

#include "core/raster/atlas.h"
#include "core/raster/passes/eye_dome.h"
#include "core/raster/passes/scene_painter.h"
#include "core/render/tile_renderer.h"

namespace oriel {

/// Draws through any camera with OpenGL, by the patches of view/plan. It belongs to the context that is current when
/// it is made.
class RasterRenderer final : public TileRenderer {
public:
    RasterRenderer();

    Tile draw(const Frame& frame, EyePlace eye, glm::ivec2 size, const PixelRect& area,
              const Quality& quality) override;
    /// The same, left in OpenGL's hands: bottom row first.
    gl::Texture drawTexture(const Frame& frame, EyePlace eye, glm::ivec2 size, const PixelRect& area,
                            const Quality& quality);
    void dropOrphans() override { m_painter->dropOrphans(); }
    Texts takeWarnings() override { return m_driver.takeWarnings(); }

    const gl::Driver& driver() const { return m_driver; }
    /// Starts making the stand-ins that drafts of a large stage need.
    void prepareForMotion(const std::shared_ptr<const Stage>& stage) { m_painter->prepareForMotion(stage); }

private:
    struct Job;
    /// Where patches are drawn before they are warped into the picture. It grows with use, and so is a rectangle
    /// texture: read by whole texels, its size cannot show in the rounding.
    struct Scratch {
        glm::ivec2 size{0};
        gl::Texture colours;
        gl::Framebuffer plain;
        gl::Framebuffer multisampled;
        gl::Renderbuffer samples;
        gl::Renderbuffer depths;
    };

    gl::Texture drawPatches(const Frame& frame, EyePlace eye, glm::ivec2 size, const PixelRect& area,
                            const Quality& quality);
    Scratch& scratchFor(glm::ivec2 size, Output output, int samples);
    const Scratch& drawAtlas(const Atlas& atlas, const Job& job, int round);
    void warpIntoPicture(const Atlas& atlas, const Scratch& scratch, const Job& job, int round);

    gl::Driver m_driver;
    gl::Programs m_programs;
    std::optional<ScenePainter> m_painter;
    std::map<std::pair<Output, int>, Scratch> m_scratches;
    EyeDome m_eyeDome;
    gl::Framebuffer m_target;
    gl::VertexArray m_warpLayout;
    gl::Buffer m_warpVertices;
};

} // namespace oriel
