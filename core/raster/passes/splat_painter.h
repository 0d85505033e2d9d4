#pragma once

#include "core/raster/detail/draw_list.h"
#include "core/raster/detail/splat_list.h"
#include "core/raster/gl/driver.h"
#include "core/raster/passes/splat_layer.h"

#include <functional>
#include <map>

namespace oriel {

/// Draws Gaussian splats. Each is evaluated along the fragment's own ray, so all passes that hold a ray agree on it.
class SplatPainter {
public:
    SplatPainter(gl::Driver& driver, gl::Programs& programs) : m_driver(driver), m_programs(programs) {}

    /// Over the solids of the bound framebuffer, within the viewport. `drawSeeThrough` draws the rest of the batches:
    /// it is called whether or not there are splats, and between those behind it and those in front. It leaves
    /// blending and the depth test on, and the depth mask off.
    void draw(const Pass& pass, const std::vector<Batch>& batches, const std::function<void()>& drawSeeThrough);
    void dropOrphans();

private:
    struct Job;
    struct Listed {
        std::weak_ptr<const Stage> stage;
        SplatViewpoint viewpoint;
        SplatList list;
    };

    const Listed& listedFor(const Pass& pass);
    const SplatLayer& layerFor(const Pass& pass, int samples);
    /// Into the layer's colours, tested against the depths of `framebuffer`.
    void blend(const Job& job, const gl::Framebuffer& framebuffer, bool onlyBehindFront);
    void drawQuads(const Job& job);
    void layOverPicture(const Job& job);

    gl::Driver& m_driver;
    gl::Programs& m_programs;
    SplatThinner m_thinner;
    std::optional<Listed> m_listed;
    std::map<std::pair<Output, int>, SplatLayer> m_layers; ///< By output and samples.
    gl::VertexArray m_layout;
    std::optional<gl::Buffer> m_corners;
    gl::Buffer m_stream;
    gl::Texture m_streamTexture;
};

} // namespace oriel
