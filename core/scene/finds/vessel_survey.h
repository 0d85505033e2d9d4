#pragma once

#include "core/scene/finds/vessel.h"

namespace oriel {

/// What can be read from meridians all round a vessel, with its mouth taken to be upward.
class VesselSurvey {
public:
    static constexpr size_t meridianCount = 360;
    static constexpr double firstAzimuth = -179.5;

    /// At least one of them must meet the surface.
    explicit VesselSurvey(std::vector<Meridian> meridians);

    VesselSurvey upsideDown() const;
    /// Whether this way up is likelier than the other; nothing where neither a base nor a rim tells.
    std::optional<bool> isLikelierThan(const VesselSurvey& other) const;
    bool widensUpward() const;
    /// All but the frame. Heights are counted from `lowest()`.
    Vessel measures() const;
    double lowest() const { return m_bounds.min.y; }

private:
    double levelAt(size_t level) const;
    void measureWall();
    void findRim();
    /// The median outer radius, and thickness, at a depth below the surviving rim.
    glm::dvec2 lipAt(double depth) const;
    double rimRadius() const;
    /// The heights at which a meridian meets the axis, with the line that starts from each; the highest first.
    std::vector<ProfileLine> linesFromAxis(const Meridian& meridian) const;
    void measureCapacity(Vessel& vessel) const;
    void fitCone(Vessel& vessel) const;
    glm::dvec2 survivingArc() const;
    double bestSection(glm::dvec2 arc) const;

    std::vector<Meridian> m_meridians;
    Box m_bounds;
    std::vector<std::vector<double>> m_outerRadii; ///< For each meridian and level; 0 where there is no wall.
    std::vector<double> m_profile;                 ///< Their medians for each level.
    double m_radius = 0;
    double m_error = 0;
    double m_thickness = 0;
    std::vector<size_t> m_rimMeridians; ///< Empty if no rim is found.
    double m_rimHeight = 0;
};

} // namespace oriel
