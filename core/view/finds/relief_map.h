#pragma once

#include "core/view/frame.h"

namespace oriel {

inline bool showsReliefMap(Shading shading) {
    return shading == Shading::Curvature || shading == Shading::RadianceScaling || shading == Shading::Relief;
}

/// A stage whose meshes carry their curvature or their relief as a scalar field, which any renderer can colour by.
struct ReliefMap {
    /// The fields' names. Their values are in model units, or for curvature their inverse.
    static constexpr std::string_view curvature = "mean curvature";
    static constexpr std::string_view height = "height of relief";

    Stage stage;
    std::optional<ReliefBase> base; ///< Nothing for curvature.
    double size = 0;                ///< Of the marks.
    double limit = 1;               ///< A round number that few values exceed, either way.

    std::string_view field() const { return base ? height : curvature; }
};

/// A base is fitted to what is seen from the camera's side, or from all round for a rollout.
/// Throws ModelMismatch if no triangles are shown.
std::shared_ptr<const ReliefMap> mapRelief(const std::shared_ptr<const Stage>& stage, const View& view,
                                           const Camera& camera);

/// The grey of radiance scaling, in display values. `share` is the curvature's place along its ramp, and `cosine` that
/// of the light's angle to the normal. As in relief.glsl.
double scaledRadiance(double share, double cosine);
/// Towards the light of radiance scaling, in camera space.
constexpr glm::dvec3 radianceLight{-0.48, 0.48, 0.734};

} // namespace oriel
