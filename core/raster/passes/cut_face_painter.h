#pragma once

#include "core/raster/gl/driver.h"
#include "core/raster/passes/pass.h"
#include "core/scene/query/surface_kinds.h"

#include <span>

namespace oriel {

/// Records the faces of cuts for the outliner, over whatever has been drawn. What sections keep is convex, so nothing
/// can hide a cut that faces the eye.
class CutFacePainter {
public:
    /// Drafts leave out cuts that are not known yet.
    void prepare(const Frame& frame, const Quality& quality, std::span<const SurfaceKind> kinds);
    void draw(const Pass& pass, gl::Driver& driver, gl::Programs& programs) const;

private:
    /// Triangle fans and then lines, within the vertex buffer.
    struct Face {
        size_t section;
        uint32_t rank;
        bool isHeavy;
        Box bounds;
        GLint first;
        GLsizei fanVertices;
        GLsizei lineVertices;
    };

    void applyHatch(const Pass& pass, const Section& section, gl::Program& program) const;

    std::weak_ptr<const Stage> m_stage;
    bool m_partsKinds = false;
    std::vector<Face> m_faces; ///< Each covers those before it.
    gl::VertexArray m_layout;
    gl::Buffer m_vertices; ///< From the stage's centre, in its size.
};

} // namespace oriel
