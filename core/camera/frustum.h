#pragma once

#include "core/params/field.h"

#include <glm/glm.hpp>

#include <array>
#include <optional>

namespace oriel {

/// The distances between which a camera sees: 0 < hither < yon, and yon may be infinite.
/// They are planes for flat projections and spheres for curved ones.
struct Range {
    double hither = 0.01;
    double yon = infinity;

    /// Throws FieldError.
    void validate() const;
};

/// A crop of the picture's u, v square (−1..1, v upward), by its top-left corner and size.
struct Crop {
    glm::dvec2 origin{-1, 1};
    double width = 2;
    double height = 2;

    /// From the cropped picture's own −1..1 square into the uncropped one, and back.
    glm::dvec2 toUncropped(glm::dvec2 uv) const;
    glm::dvec2 toCropped(glm::dvec2 uv) const;

    bool operator==(const Crop&) const = default;
};

/// Quesa's name for it, by which the library's users know it. Within Oriel, a viewport is a part of the window.
using Viewport = Crop;

struct Ray {
    glm::dvec3 origin{0};
    glm::dvec3 direction{0, 0, -1}; ///< Not of unit length. In camera space, flat projections give z = −1.
    /// How far inside the picture's rim the ray lies, in halves of the shorter side. Negative where it is empty.
    double inset = 1;
    double end = infinity; ///< Nothing is seen beyond `at(end)`. A rollout's rays end at its axis.

    bool isEmpty() const { return inset < 0; }
    glm::dvec3 at(double t) const { return origin + direction * t; }
};

/// What an ordinary camera at the origin sees, looking down −z.
struct Frustum {
    /// Bottom-left and top-right corners: slopes (the window at distance 1), or lengths when `parallel`.
    glm::dvec2 min{-1};
    glm::dvec2 max{1};
    bool parallel = false;
    double shear = 0; ///< The slope in x of parallel rays.

    Ray ray(glm::dvec2 uv) const;
    /// Nothing for points that are not in front of the camera.
    std::optional<glm::dvec2> project(glm::dvec3 point) const;
    Frustum cropped(const Crop& crop) const;
    /// The view-to-frustum matrix, with OpenGL's depth: −1 at hither, +1 at yon. A parallel frustum cannot map an
    /// endless range, so there an infinite yon stands for a million times its diagonal.
    glm::dmat4 clipFromCamera(Range range) const;
    /// The four sides as (normal, offset), positive inside.
    std::array<glm::dvec4, 4> sides() const;
};

} // namespace oriel
