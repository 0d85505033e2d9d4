#pragma once

#include <glm/glm.hpp>

#include <array>
#include <filesystem>
#include <vector>

namespace oriel {

/// Says which place of a picture a projector must show at each of its own, for a dome that is lit through a mirror.
struct WarpMesh {
    struct Node {
        glm::dvec2 place; ///< On the projector: y spans ±1 upward, and x as far as its shape needs.
        glm::vec3 source; ///< In the picture, from 0 to 1 and from its bottom-left corner; then the brightness.
    };
    std::vector<std::array<Node, 3>> triangles;
    double aspect = 1; ///< Of the projector that the mesh fills.

    /// Paul Bourke's text format. Throws FileError.
    static WarpMesh read(const std::filesystem::path& file);

    /// A size for a picture of this shape, of which a projector of `size` pixels magnifies little.
    glm::ivec2 sourceSizeFor(glm::ivec2 size, double sourceAspect) const;
};

/// A mesh, looked up for each pixel of one projector.
class WarpMap {
public:
    WarpMap(const WarpMesh& mesh, glm::ivec2 size);

    glm::ivec2 size() const { return m_size; }

    /// `read` gives the colour and alpha of one of the picture's pixels. All count from the top-left corner.
    /// `empty` is for where the mesh does not reach.
    glm::vec4 colourAt(glm::ivec2 pixel, glm::ivec2 sourceSize, const auto& read, glm::vec4 empty) const {
        const glm::vec3 source = m_sources[size_t(pixel.y) * size_t(m_size.x) + size_t(pixel.x)];
        if (source.z < 0)
            return empty;
        const glm::vec2 at = glm::clamp(glm::vec2(source.x, 1 - source.y) * glm::vec2(sourceSize) - 0.5F, glm::vec2(0),
                                        glm::vec2(sourceSize - 1));
        const glm::ivec2 low(at);
        const glm::ivec2 high = glm::min(low + 1, sourceSize - 1);
        const glm::vec2 share = at - glm::vec2(low);
        const auto along = [&](int y) {
            return glm::mix(read(glm::ivec2(low.x, y)), read(glm::ivec2(high.x, y)), share.x);
        };
        return glm::mix(along(low.y), along(high.y), share.y) * glm::vec4(glm::vec3(source.z), 1);
    }

    /// All of an opaque picture whose pixels are 0xAARRGGBB, into one of the projector's size.
    void bend(const uint32_t* source, glm::ivec2 sourceSize, uint32_t* result) const;

private:
    glm::ivec2 m_size;
    std::vector<glm::vec3> m_sources; ///< With a negative brightness where there is none.
};

} // namespace oriel
