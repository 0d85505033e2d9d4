#pragma once

#include "core/drawing/drawing_plane.h"
#include "core/drawing/lines/flat_geometry.h"

#include <optional>
#include <vector>

namespace oriel {

/// An edge that may be drawn, in a sight's space.
struct SightedEdge {
    glm::dvec3 from;
    glm::dvec3 to;
    bool isOnBacks = false; ///< It belongs only to the backs of one-sided faces, which are never seen.
};

/// What one eye of a flat camera sees. Its space has the eye's axes and millimetres of paper as unit; parallel rays run
/// along −z, and others fan out through the paper at z = −`paperDistance`.
class Sight {
public:
    Sight(const Frame& frame, const DrawingPlane& plane);

    const Frame& frame;
    bool isParallel;
    glm::dmat4 sightFromWorld;
    double paperDistance;
    glm::dvec2 min; ///< The corners on paper of what is drawn: the picture, but not past the ends of a section's line.
    glm::dvec2 max;
    /// Lengths below this are rounding errors: a micrometre of paper, or more where the model's floats are coarser.
    double grain;

    glm::dvec3 fromWorld(glm::dvec3 point) const { return transformed(sightFromWorld, point); }
    /// By which things at this point are enlarged on paper.
    double magnification(glm::dvec3 point) const { return isParallel ? 1 : paperDistance / -point.z; }
    glm::dvec2 onPaper(glm::dvec3 point) const { return glm::dvec2(point) * magnification(point); }
    /// The same, with a z that grows towards the eye at the scale that the paper has there.
    glm::dvec3 onPaperWithDepth(glm::dvec3 point) const {
        return {onPaper(point), isParallel ? point.z : paperDistance * std::log(magnification(point))};
    }
    glm::dvec3 towardsEye(glm::dvec3 point) const { return isParallel ? glm::dvec3(0, 0, 1) : -point; }
    glm::dvec2 onPlane(glm::dvec2 paper) const { return m_plane.min + (paper - m_pictureMin) * m_unitsPerPaper; }

    /// Whether all of a box of the world lies outside the picture or the range, or is cut away.
    bool misses(const Box& world) const;
    /// Around all that shows of a box of the world, as `onPaperWithDepth` has it.
    Box paperBounds(const Box& world) const;
    /// These leave what is in range and not cut away, to a little beyond the picture. `except` does not cut.
    void clip(std::vector<glm::dvec3>& polygon, const Section* except = nullptr) const;
    std::optional<SightedEdge> clipped(SightedEdge edge, const Section* except = nullptr) const;
    /// Whether nothing can hide the face of this cut, which then hides all that is behind it.
    bool faces(const Section& section) const;

private:
    DrawingPlane m_plane;
    glm::dvec2 m_pictureMin;
    glm::dvec2 m_unitsPerPaper;
    std::vector<glm::dvec4> m_planes; ///< Positive inside: the sections', and then the camera's.
    std::vector<glm::dvec4> m_worldPlanes;
};

} // namespace oriel
