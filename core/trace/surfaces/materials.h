#pragma once

#include "core/trace/surfaces/geometry.h"
#include "core/trace/surfaces/optics.h"
#include "core/trace/surfaces/texture_filter.h"
#include "core/view/clouds/colouring.h"
#include "core/view/frame.h"

#include <map>

namespace oriel::trace {

/// A ray's cone where it meets a surface.
struct Footprint {
    glm::vec3 direction{0, 0, -1};
    float width = 0; ///< Square to the ray.
};

/// What a frame's shading makes of each part's material, from any thread.
class Materials {
public:
    /// Up to here, a reflection is one exact ray.
    static constexpr float mirrorRoughness = 0.105F;
    /// From here, a non-metal's reflection takes no rays.
    static constexpr float mattRoughness = 0.5F;

    /// The geometry must outlive it.
    Materials(const Geometry& geometry, const Frame& frame, glm::vec3 groundColour);

    Optics opticsAt(const Spot& spot, const Footprint& footprint) const;
    Matt mattAt(const Spot& spot, float width) const;
    /// As the frame shows it.
    const Material& of(uint32_t part) const { return m_skins[part].material; }
    /// Whether it may reflect exactly, somewhere.
    bool mayMirror(uint32_t part) const { return part != Spot::groundPart && m_skins[part].mayMirror; }
    /// Whether any may reflect by a few rays, whose noise must then be smoothed.
    bool hasRoughReflections() const { return m_hasRoughReflections; }
    /// Of the light that crosses a length of trace space within a body.
    glm::vec3 unabsorbed(uint32_t part, float length) const;

private:
    struct PartSkin {
        Material material;
        std::array<const TextureFilter*, textureSlotCount> filters{};
        bool keepsColours = true; ///< Those of its texture and vertices.
        bool isColouredByValue = false;
        bool mayMirror = false;
        std::optional<Matt> even = {}; ///< If it is the same all over.
    };
    class Reader;

    PartSkin skinOf(const Part& part, Shading shading, double glassIndex);
    glm::vec3 colourOfValue(const Spot& spot) const;

    const Geometry& m_geometry;
    std::optional<Colouring> m_colouring;
    glm::dvec2 m_colourRange;
    glm::vec3 m_groundColour;
    std::map<std::pair<const Image*, bool>, TextureFilter> m_filters;
    std::vector<PartSkin> m_skins;
    bool m_hasRoughReflections = false;
};

} // namespace oriel::trace
