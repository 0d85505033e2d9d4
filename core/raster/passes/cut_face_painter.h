#pragma once

#include "core/base/weak_cache.h"
#include "core/raster/gl/driver.h"
#include "core/raster/passes/pass.h"
#include "core/scene/query/surface_kinds.h"

#include <array>
#include <span>

namespace oriel {

/// Records the faces of cuts for OutlinePainter, over whatever has been drawn. What sections keep is convex, so nothing
/// can hide a cut that faces the eye.
class CutFacePainter {
public:
    /// Drafts leave out cuts that are not known yet.
    void prepare(const Frame& frame, const Quality& quality, std::span<const SurfaceKind> kinds);
    void draw(const Pass& pass, gl::Driver& driver, gl::Programs& programs) const;
    void dropOrphans();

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

    struct Uploaded {
        std::vector<Face> faces; ///< Each covers those before it.
        gl::VertexArray layout;
        gl::Buffer vertices; ///< From the stage's centre, in its size.
    };

    static Uploaded uploaded(const Stage& stage, std::span<const SurfaceKind> kinds, bool partsKinds);

    std::array<WeakCache<Stage, Uploaded>, 2> m_known; ///< Without and with the lines between kinds.
    const Uploaded* m_prepared = nullptr;
};

} // namespace oriel
