#pragma once

#include "core/raster/passes/pass.h"

#include <algorithm>
#include <span>

namespace oriel {

/// Eye-dome lighting, after Boucheny: a point of a cloud gets darker the more its neighbours in the picture rise
/// towards the eye. Neighbours are looked for in directions that depend on the camera alone, within the patches'
/// margins; so tiles, patches and the faces of a cube meet without seams.
class EyeDome {
public:
    /// Of the stencil buffer: set where a cloud is the nearest thing.
    static constexpr GLuint cloudBit = 0x80;

    struct PlacedPass {
        Pass pass;
        glm::ivec2 corner; ///< In the framebuffer.
    };

    static bool shinesOn(const Frame& frame, const Quality& quality) {
        return frame.look.eyeDome == true && quality.output != Output::Depth;
    }
    /// Pixels within which it looks for neighbours, given the width of a point.
    static double reachFor(double pointWidth) { return std::max(1.5, 0.5 * pointWidth); }

    /// Darkens the clouds that these passes have drawn into the first `size` texels of a framebuffer.
    void shade(gl::Programs& programs, const gl::Framebuffer& target, glm::ivec2 size,
               std::span<const PlacedPass> passes);

private:
    void copyDepths(const gl::Framebuffer& source, glm::ivec2 size);

    glm::ivec2 m_room{0};
    gl::Texture m_depths;
    gl::Framebuffer m_depthTarget;
    gl::VertexArray m_noVertices;
};

} // namespace oriel
