#pragma once

#include "core/camera/camera.h"
#include "core/view/pixel_rect.h"

/// Turns any camera into ordinary frusta, each with the warp that carries its picture into the final one.
namespace oriel {

/// A corner of a warp triangle.
struct WarpVertex {
    glm::vec2 position; ///< In the eye's picture, in pixels.
    glm::vec3 texel;    ///< Homogeneous, from the patch's bottom-left corner.
    float inset;        ///< Pixels inside the picture's rim.
};

/// One ordinary view of the scene.
struct Patch {
    glm::dvec3 origin{0}; ///< Where its eye stands, in camera space.
    glm::dmat3 axes{1};   ///< Its right, up and back, in camera space.
    Frustum frustum;
    glm::ivec2 size{0}; ///< Texels.
    PixelRect area;     ///< What it fills of the eye's picture.
    /// Triangles. When there are none, the texels are `area`'s very pixels, with the plan's margin around them.
    std::vector<WarpVertex> warp;
};

struct PlanRequest {
    Camera camera;
    Eye eye;
    glm::ivec2 size{1}; ///< Of the eye's whole picture.
    PixelRect tile;     ///< The part that is wanted.
    /// Omni-directional stereo holds within `stereoError` pixels for all that is at least `nearest` from the camera.
    double nearest = 1;
    double stereoError = 0.3;
    double density = 1; ///< Texels per pixel, at least, where the picture is warped.
    int margin = 0;     ///< Pixels drawn beyond each patch, for points and lines that reach in from outside.
};

/// The patches' texels lie on lattices that do not depend on the tile, so that tiles join without seams.
std::vector<Patch> plan(const PlanRequest& request);

/// The angle, in radians, that a pixel of a curved picture covers at the middle of its first panel.
double pixelAngle(const Camera& camera, glm::ivec2 size);

} // namespace oriel
