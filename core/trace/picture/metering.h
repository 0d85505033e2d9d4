#pragma once

#include "core/trace/picture/shader.h"
#include "core/trace/picture/watch.h"

namespace oriel::trace {

/// Decides a development from the light that falls on what some frames show. Metering the light and not the surfaces
/// leaves a white room white and a dark one dark.
class Meter {
public:
    /// Its whole uncropped picture counts, as the middle eye sees it. Throws Cancelled.
    void add(const Frame& frame, const LightingRig& rig, LightCache& cache, Watch& watch);

    /// What the look leaves automatic is decided by the frames so far.
    Development developmentFor(const Look& look, Output output) const;
    /// Whether next to no light falls on nearly all that they show.
    bool isDark() const;
    static bool isNeededFor(const Look& look, Output output);

private:
    struct Reading {
        glm::vec3 irradiance;
        float luminance; ///< Of the light that leaves.
        float enclosure; ///< See Shade.
        float area;      ///< In any unit.
    };

    /// The geometric mean of the readings between two shares of their area, in order of `valueOf`.
    float meanBetween(float low, float high, float (*valueOf)(const Reading&)) const;
    glm::vec3 balance() const;

    std::vector<Reading> m_readings; ///< Of the places that are lit.
    size_t m_darkCount = 0;
    float m_roofedShare = 1; ///< The least of all frames'.
    float m_outdoors = 0;    ///< The luminance of white paper in the open, in the brightest frame.
};

} // namespace oriel::trace
