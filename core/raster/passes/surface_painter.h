#pragma once

#include "core/raster/detail/draw_list.h"
#include "core/raster/detail/point_culler.h"
#include "core/raster/detail/visibility_buffer.h"
#include "core/raster/gpu_scene.h"
#include "core/raster/passes/lighting.h"
#include "core/scene/query/surface_kinds.h"

#include <bitset>

namespace oriel {

/// Draws the models' own triangles, lines and points.
class SurfacePainter {
public:
    SurfacePainter(gl::Driver& driver, gl::Programs& programs, GpuScene& gpu, const Lighting& lighting);

    /// `Depths` and `Colours` together do what `Solid` does, and settle coincident faces. Those from `Edges` on have no
    /// colours of their own.
    enum class Layer { Solid, SeeThrough, Depths, Colours, Edges, Faces };

    /// `probes` are cube maps for the stage's reflectors; one that is null shows the node's own material.
    void draw(const Pass& pass, const std::vector<Batch>& batches, Layer layer,
              std::span<const gl::Texture* const> probes);
    /// Writes the records of face_record.glsl. `kinds` are those of the stage's instances.
    void drawFaces(const Pass& pass, const std::vector<Batch>& batches, std::span<const SurfaceKind> kinds) {
        m_kinds = kinds;
        draw(pass, batches, Layer::Faces, {});
    }

private:
    struct Job;
    using Maps = std::bitset<textureSlotCount>; ///< By TextureSlot.

    Maps mapsFor(const Job& job) const;
    std::string definesFor(const Job& job, Maps maps) const;
    void prepare(const Job& job);
    void applyMaterial(const Job& job, Maps maps);
    static std::string cloudDefinesFor(const Job& job);
    void applyColouring(const Job& job);
    void applyPointShape(const Job& job);
    /// Adds them to the bound mesh.
    void bindCloudValues(const Job& job);
    float leastPointSize(const Job& job);
    /// Of a pass that is not warped.
    PointSizes pointSizesOf(const Job& job, const Instance& instance);
    /// Sets the placements of the instances of one call.
    void place(const Job& job, std::span<const Instance* const> instances);
    void drawBatch(const Job& job, std::span<const glm::dvec4> planes);

    // Where it saves time, each of these replaces the bound indices and the ranges by what is still to be drawn.
    bool drawSmallTriangles(const Job& job, const Instance& instance);
    bool bindUnculled(const Job& job, const Instance& instance);

    CullingView cullingViewOf(const Job& job, const Instance& instance, bool hides) const;
    void bindIndices(const Job& job, std::span<const uint32_t> indices);
    bool suitsVisibilityBuffer(const Job& job) const;
    void bindForVisibility(const Job& job, const Instance& instance, const VisibleTriangles& visible);
    void drawBlocks(const Job& job, const Instance& instance, const VisibleTriangles& visible,
                    std::span<const glm::vec2> samples);

    gl::Driver& m_driver;
    gl::Programs& m_programs;
    GpuScene& m_gpu;
    const Lighting& m_lighting;

    gl::Program* m_program = nullptr;
    std::vector<gl::Program*> m_programsOfPass;
    std::tuple<const Material*, unsigned, const gl::Texture*> m_state; ///< Of the last job prepared.
    std::vector<const Instance*> m_visible;
    std::vector<PrimitiveRange> m_ranges;
    std::span<const SurfaceKind> m_kinds; ///< While faces are drawn.
    gl::Buffer m_chosenIndices;

    VisibilityBuffer m_visibility;
    gl::Buffer m_codes;
    gl::Buffer m_blocks;
    gl::VertexArray m_blockLayout;
    std::array<gl::Texture, 6> m_bufferTextures;
};

} // namespace oriel
