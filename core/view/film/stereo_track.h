#pragma once

#include "core/view/comfort.h"
#include "core/view/shot.h"

namespace oriel {

/// The eyes through a film. Automatic ones follow the depth of what is in view, early and smoothly, since eyes that
/// changed with each frame would make the world swell and shrink.
class StereoTrack {
public:
    struct Film {
        size_t frameCount = 1;
        double framesPerSecond = 30;
        std::function<Shot(double frame)> shotAt; ///< Frames count from 0.
        std::function<std::shared_ptr<const Stage>(const Shot&)> stageOf;
        double aspect = 1;
    };
    /// It looks at every frame, or at `mostSamples` evenly spread ones. Throws FieldError.
    StereoTrack(const Film& film, size_t mostSamples);

    /// Sets the separation and the convergence.
    void applyTo(Shot& shot, double frame) const;

    /// Names the frame that strains the eyes most, with its parallax.
    const std::string& report() const { return m_report; }
    bool breaksBudget() const { return m_breaksBudget; }

private:
    std::vector<EyePair> m_eyes;
    double m_framesPerSample = 1;
    std::string m_report;
    bool m_breaksBudget = false;
};

} // namespace oriel
