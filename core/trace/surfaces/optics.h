#pragma once

#include <glm/glm.hpp>

/// glTF's metallic-roughness model, as the rasteriser has it in lighting.glsl.
namespace oriel::trace {

/// A layer that reflects.
struct Gloss {
    glm::vec3 normal{0, 1, 0};
    glm::vec3 headOn{0}; ///< The share that it reflects.
    float atRim = 0;
    float roughness = 1;

    /// Of even light.
    glm::vec3 shareTowards(glm::vec3 eye) const;
    /// For a light that would make white matt paper, facing it, as bright as 1. `blur` widens the highlight by the
    /// light's own variance, in square radians.
    glm::vec3 responseTo(glm::vec3 light, glm::vec3 eye, float blur) const;
    /// A direction from which light is reflected to the eye; likely ones are likelier. `square` is a random point.
    glm::vec3 sampled(glm::vec3 eye, glm::vec2 square) const;
};

/// What a material does with light at one spot. Colours are linear.
struct Optics {
    glm::vec3 colour{0};  ///< As an unlit picture shows it.
    glm::vec3 diffuse{0}; ///< Of the light that the gloss lets by.
    glm::vec3 passing{0}; ///< Likewise, what goes on to the other side.
    glm::vec3 glow{0};
    float coverage = 1;
    float openness = 1; ///< From an occlusion map.
    bool isUnlit = false;
    Gloss gloss;
    Gloss coat;
    glm::vec4 sheen{0}; ///< Its colour and roughness.

    bool hasCoat() const { return coat.atRim > 0; }
    /// The share that enters and leaves through the coat.
    float underCoat(glm::vec3 eye) const;
    /// The share that the gloss lets by as well.
    float underGloss(glm::vec3 eye) const;
    /// Of even light, without the reflections.
    glm::vec3 scatteredTowards(glm::vec3 eye) const;
    /// With the highlights; see Gloss::responseTo.
    glm::vec3 responseTo(glm::vec3 light, glm::vec3 eye, float blur) const;
};

/// A material as bounced light meets it: all that it reflects is scattered evenly.
struct Matt {
    glm::vec3 albedo{0};
    glm::vec3 glow{0};
    glm::vec3 passing{0};

    static Matt of(const Optics& optics);
};

} // namespace oriel::trace
