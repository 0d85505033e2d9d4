#pragma once

#include "core/camera/projection.h"
#include "core/camera/stereo.h"
#include "core/view/finds/find_options.h"
#include "core/view/line_style.h"
#include "core/view/map_layers.h"

namespace oriel {

enum class StandardView { Front, Back, Left, Right, Top, Bottom, Iso };
enum class Shading {
    Lit,
    Unlit,
    Clay,
    Normals,
    Wireframe,
    Edges,
    Raking,
    Profile,
    Lines,
    Curvature,
    RadianceScaling,
    Relief
};

Texts namesOf(StandardView);
Texts namesOf(Shading);
Angles anglesOf(StandardView view);
inline bool canBeTraced(Shading shading) {
    return shading == Shading::Lit || shading == Shading::Clay || shading == Shading::Unlit;
}

/// Where the user asked the camera to be. What is left open follows the scene.
struct Aim {
    std::optional<glm::dvec3> position;
    std::optional<glm::dvec3> target;
    std::optional<glm::dvec3> up;
    std::optional<glm::dvec3> angles; ///< Pitch, yaw, roll.
    std::optional<StandardView> standard;
    std::string camera; ///< One of the model's own, by name or index; it overrides the rest.

    static Aim at(const Placement& placement);
    static Aim from(StandardView view);
    /// Setting a field clears those that it replaces.
    Fields fields();
    bool operator==(const Aim&) const = default;
};

/// All that belongs to one viewport or one picture.
struct View {
    Aim aim;
    bool level = false;
    AnyProjection projection;
    std::optional<double> aspect;
    std::optional<double> hither;
    std::optional<double> yon;
    glm::dvec4 crop{-1, 1, 2, 2};
    bool isCut = true; ///< By the sections, if there are any.
    Stereo stereo;
    Shading shading = Shading::Lit;
    glm::dvec2 rakingLight{135, 12};
    LineStyle lineStyle = {};
    AnnotationChoice annotation = {};
    ReliefOptions relief = {};
    VesselOptions vessel = {};
    MapLayers map = {};
    bool isTraced = false;     ///< Counts only for a shading that can be.
    std::string warpFile = {}; ///< The mesh through which exports and show outputs pass; empty for none.

    Crop cropArea() const { return {{crop.x, crop.y}, crop.z, crop.w}; }
    /// Its name in the library's first release.
    Crop viewport() const { return cropArea(); }
    /// The shape that one eye's cropped picture should have, when the view cares.
    std::optional<double> naturalAspect() const;
    /// The shape of what one eye sees, in a picture of this size. Only a quilt's differs from the size's own.
    double eyeAspect(glm::ivec2 eyeSize) const;
    /// Whether it has linework, alone or over its shading.
    bool isDrawnInLines() const {
        return shading == Shading::Lines || shading == Shading::Profile || lineStyle.overlaysShading;
    }

    Fields lensFields();
    Fields placementFields();
    Fields rangeFields();
    Fields shadingFields();
    Fields lineFields();
    Fields annotationFields();
    /// The stereo's, with what the projection makes of them.
    Fields stereoFields();
    Fields reliefFields();
    /// Everything but the choice of projection, which must be made first.
    Fields fields();
    bool operator==(const View&) const = default;
};

} // namespace oriel
