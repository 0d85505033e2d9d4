#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include <span>
#include <string>

namespace oriel {

/// sRGB, with straight alpha.
using Ink = glm::u8vec4;
constexpr Ink blackInk{0, 0, 0, 255};
constexpr Ink whiteInk{255};
constexpr Ink noInk{0};

struct Stroke {
    Ink ink = blackInk;
    double width = 1;
    bool isDotted = false;
};

struct Lettering {
    double height = 12; ///< Of the font's em.
    Ink ink = blackInk;
    Ink halo = noInk; ///< Around the letters, so that they show on anything.
};

struct Segment {
    glm::dvec2 from;
    glm::dvec2 to;
};

/// Draws flat shapes and plain text, with y downward: by Cairo in exports, and by Qt in the window.
class Painter {
public:
    virtual ~Painter() = default;

    virtual void fillBox(glm::dvec2 corner, glm::dvec2 size, Ink ink, double cornerRadius) = 0;
    virtual void drawSegments(std::span<const Segment> segments, const Stroke& stroke) = 0;
    virtual void drawDot(glm::dvec2 centre, double radius, Ink fill, const Stroke& rim) = 0;
    /// `start` is on the baseline.
    virtual void drawText(const std::string& text, glm::dvec2 start, const Lettering& lettering) = 0;
    virtual double textWidth(const std::string& text, double height) = 0;
};

} // namespace oriel
