#pragma once

#include "core/view/plan/plan.h"

namespace oriel {

/// The rays of one smooth panel of a curved picture, by pixel position.
class PanelRays {
public:
    PanelRays(const PlanRequest& request, const Crop& panel);

    /// The pixels whose centres lie in the panel.
    const PixelRect& area() const { return m_area; }
    const PlanRequest& request() const { return m_request; }
    /// As the projection gives it, but with the inset in pixels.
    Ray rawAt(glm::dvec2 position) const;
    /// The same with a unit direction.
    Ray at(glm::dvec2 position) const;
    /// A pinhole cannot stand on every stereo ray, so it is made exact at this inverse distance: half way between the
    /// nearest surface and the sky.
    double exactInverseDistance() const { return m_exactInverseDistance; }

private:
    const PlanRequest& m_request;
    PixelRect m_area;
    glm::dvec2 m_lowest;
    glm::dvec2 m_highest;
    double m_pixelsPerInset;
    double m_exactInverseDistance;
};

/// An ordinary camera that stands in for the rays of a rectangle of pixels.
struct Pinhole {
    glm::dvec3 origin{0};
    glm::dmat3 axes{1};
    glm::dvec2 density{0}; ///< Texels per unit of slope.

    bool isEmpty = false;   ///< No pixel of the rectangle has a ray.
    bool isTooWide = false; ///< The rest is then not filled in.
    glm::dvec2 texels{0};   ///< Needed across and down.
    double stereoError = 0; ///< Pixels.
    glm::dvec2 angles{0};   ///< Radians that the rectangle spans across and down.

    /// Where a ray is seen, as a homogeneous slope: x and y over z.
    glm::dvec3 sees(const Ray& ray, double inverseDistance) const {
        return (ray.direction + (ray.origin - origin) * inverseDistance) * axes * glm::dvec3(1, 1, -1);
    }
};

Pinhole fitPinhole(const PanelRays& rays, const PixelRect& area);

} // namespace oriel
