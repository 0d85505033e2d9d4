#pragma once

#include "core/export/page/painter.h"
#include "core/view/clouds/palettes.h"
#include "core/view/frame.h"

namespace oriel {

/// Says what a frame's colours stand for: a ramp with its values, or a list of classes.
struct Legend {
    struct Tick {
        double share; ///< Of the way up the ramp.
        std::string label;
    };

    struct Swatch {
        Colour colour;
        std::string label;
    };

    std::string title;
    ColourRamp ramp = {};
    std::vector<Tick> ticks = {};      ///< Empty for classes.
    std::vector<Swatch> swatches = {}; ///< Empty for a ramp.

    /// Nothing if the frame wants none, or shows nothing that is coloured so.
    static std::optional<Legend> of(const Frame& frame);
    /// In the bottom-right corner of a box, for text 12 units high. It is left out where it would hide too much.
    void draw(Painter& painter, glm::dvec2 corner, glm::dvec2 size) const;
};

} // namespace oriel
