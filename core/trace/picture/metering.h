#pragma once

#include "core/render/quality.h"
#include "core/trace/picture/shader.h"

namespace oriel::trace {

/// Decides a development from the light that falls on what some frames show. Metering the light and not the surfaces
/// leaves a white room white and a dark one dark.
class Meter {
public:
    /// Its whole uncropped picture counts, as the middle eye sees it. Throws Cancelled.
    void add(const Frame& frame, const LightingRig& rig, LightCache& cache, const Quality& quality);

    /// What the look leaves automatic is decided by the frames so far.
    Development developmentFor(const Look& look, Output output) const;
    static bool isNeededFor(const Look& look, Output output);

private:
    struct Reading {
        glm::vec3 irradiance;
        float luminance; ///< Of the light that leaves.
        float area;      ///< In any unit.
    };

    /// The geometric mean of the readings between two shares of their area, in order of `valueOf`.
    float meanBetween(float low, float high, float (*valueOf)(const Reading&)) const;
    glm::vec3 balance() const;

    std::vector<Reading> m_readings;
    float m_outdoors = 0; ///< The luminance of white paper in the open, in the brightest frame.
};

} // namespace oriel::trace
