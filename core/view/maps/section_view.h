#pragma once

#include "core/view/frame.h"
#include "core/view/shot.h"

namespace oriel {

/// The upright plane through a MapLayers::sectionLine. Lengths and places are the world's.
struct SectionLine {
    glm::dvec3 from; ///< At height 0, as is `to`.
    glm::dvec3 to;
    glm::dvec3 up;

    /// Throws FieldError if its ends are one.
    SectionLine(glm::dvec4 ends, UpAxis axis);
    static glm::dvec4 endsOf(glm::dvec3 from, glm::dvec3 to, UpAxis axis);

    double length() const { return glm::distance(from, to); }
    /// Level, and towards an eye that has `from` on its left.
    glm::dvec3 normal() const { return glm::normalize(glm::cross(to - from, up)); }
    /// The least and greatest height of what lies between its ends, as far behind it as it is long, or within a
    /// cloud's slice. Nothing if that is empty.
    std::optional<glm::dvec2> heightsOn(const Stage& stage) const;
    /// The height that was asked for, or a round one a little under those.
    double datumUnder(glm::dvec2 heights, const MapLayers& layers, const Stage& stage) const;
};

/// Whether the camera is parallel, and looks square at the layers' section line.
bool looksAcrossSectionLine(const Camera& camera, const MapLayers& layers, UpAxis axis);

/// Makes the view's section line the shot's only section, and frames it with room for the datum line. A cloud is
/// sliced. Throws FieldError.
void lookAcrossSectionLine(Shot& shot, const Scenes& scenes);

/// Without those that such a camera does not draw.
MapLayers layersSeenBy(const Camera& camera, MapLayers layers, UpAxis axis);

} // namespace oriel
