#pragma once

#include "core/raster/passes/cut_face_painter.h"
#include "core/raster/passes/eye_dome.h"
#include "core/raster/passes/surface_painter.h"

namespace oriel {

/// Draws silhouettes, creases and cuts as lines, found in the picture (after Saito and Takahashi, "Comprehensible
/// rendering of 3-D shapes"): each texel records its face's plane and kind, and a line runs wherever neighbours
/// disagree. That needs no knowledge of how triangles join, so solids that pass through each other, unwelded meshes and
/// moving ones all come out right. It is done once for each sample, to smooth the lines.
class OutlinePainter {
public:
    OutlinePainter(gl::Driver& driver, gl::Programs& programs) : m_driver(driver), m_programs(programs) {}

    static bool drawsOn(const Frame& frame, const Quality& quality);
    /// Whether the lines are all there is to see, as the rest would be white on white.
    static bool drawsAll(const Frame& frame, const Quality& quality);
    /// Pixels from an edge to the rim of the widest line.
    static double reachFor(const Frame& frame);

    void prepare(const Frame& frame, const Quality& quality, const std::vector<Batch>& batches);
    /// Over what these passes have drawn into the first `size` texels of a framebuffer that has one sample.
    void draw(SurfacePainter& surfaces, const gl::Framebuffer& target, glm::ivec2 size,
              std::span<const EyeDome::PlacedPass> passes);
    void dropOrphans();

private:
    struct Layer {
        gl::Texture texture;
        gl::Framebuffer framebuffer;
    };

    void makeRoom(glm::ivec2 size);
    void recordFaces(const Pass& pass, SurfacePainter& surfaces);

    gl::Driver& m_driver;
    gl::Programs& m_programs;
    WeakCache<Stage, std::vector<SurfaceKind>> m_knownKinds;
    std::span<const SurfaceKind> m_kinds;
    std::vector<Batch> m_batches; ///< By rising rank.
    CutFacePainter m_cuts;
    glm::ivec2 m_room{0};
    Layer m_records;
    Layer m_mended;
    Layer m_edges;
    Layer m_distances;
    Layer m_cover;
    gl::Renderbuffer m_depths;
    gl::VertexArray m_noVertices;
};

} // namespace oriel
