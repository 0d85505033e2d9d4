#pragma once

#include "core/raster/gl/program.h"
#include "core/render/quality.h"
#include "core/view/frame.h"

namespace oriel {

/// Texture units, from 0. Materials use one for each TextureSlot.
enum class TextureUnit { Picture, SecondPicture, Environment, Backdrop, Shadow, Field, Probe, FirstMaterial };

inline GLenum textureFormat(Output output) {
    return std::array<GLenum, 4>{GL_SRGB8_ALPHA8, GL_RGBA16F, GL_R32F, GL_RGBA16F}.at(size_t(output));
}

/// One ordinary view of a frame's stage, to be drawn into the bound framebuffer.
/// Shaders work in "near space": the world's axes, with the eye at zero and the stage's size as the unit.
struct Pass {
    const Frame* frame = nullptr;
    const Quality* quality = nullptr;
    glm::dvec3 eye{0};
    glm::dmat3 axes{1}; ///< Right, up and back, in world space.
    Frustum frustum;
    Range range;
    glm::ivec2 size{1}; ///< Texels.

    /// Radians in a pixel of the final picture, when the pass will be warped into it; else 0.
    double pixelAngle = 0;
    /// The part of the uncropped picture that a parallel view shows, for the sake of its sky.
    Frustum wholeFrustum = {};
    int hiddenReflector = -1;
    bool isShadow = false;
    bool isProbe = false;
    /// As `pixelAngle`, but also for the flat panels of a curved picture; 0 for a flat camera and for probes.
    double pointAngle = 0;
    double widestPoint = 16; ///< Pixels to which the points of clouds grow as they close.

    double unit() const { return frame->stage->size(); }
    glm::vec3 nearFromWorld(glm::dvec3 point) const { return (point - eye) / unit(); }
    glm::dmat4 nearFromWorld() const;
    glm::dmat4 worldFromNear() const;
    /// Exact at survey coordinates, where a product with nearFromWorld() would round twice.
    glm::dmat4 nearFrom(glm::dmat4 worldFromMesh) const;
    glm::dmat4 clipFromNear() const;
    glm::dmat4 clipFromWorld() const;
    /// Those of the stage; none for the sun, where what they cut away still casts shadows.
    std::span<const Section> sections() const;
    /// World-space planes, positive inside, that bound what can be seen: near plane, sides and sections.
    std::vector<glm::dvec4> boundingPlanes() const;
    /// The same for clouds, of which only a slice of this thickness is drawn.
    std::vector<glm::dvec4> boundingPlanes(double slice) const;
    bool cutsBySpheres() const { return frame->cutsByRange && !frame->camera.isFlat() && !isShadow && !isProbe; }
    /// Texels for a line that is this many pixels wide in the final picture.
    float lineTexels(double pixels) const;

    /// The macros and the uniforms of pass.glsl.
    std::string defines() const;
    void apply(gl::Program& program) const;
    /// Switches the section planes on, but for one, or all off.
    void clipBySections(bool isOn, std::optional<size_t> except = {}) const;
};

} // namespace oriel
