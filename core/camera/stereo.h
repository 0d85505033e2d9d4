#pragma once

#include "core/params/field.h"

#include <glm/glm.hpp>

#include <optional>

namespace oriel {

enum class StereoMode {
    Off,
    Anaglyph,
    SideBySide,
    CrossEye,
    TopBottom,
    HalfSideBySide,
    HalfTopBottom,
    Rows,
    Columns,
    Checkerboard,
    Left,
    Right,
    QuadBuffer,
};
enum class Glasses { RedCyan, GreenMagenta, AmberBlue };
enum class AnaglyphMethod { Dubois, Colour, HalfColour, Grey };

Texts namesOf(StereoMode);
Texts namesOf(Glasses);
Texts namesOf(AnaglyphMethod);

struct Stereo {
    StereoMode mode = StereoMode::Off;
    std::optional<double> separation;
    std::optional<double> convergence;
    bool behindGlass = false;
    bool swapEyes = false;
    Glasses glasses = Glasses::RedCyan;
    AnaglyphMethod method = AnaglyphMethod::Dubois;
    double lensOffset = 0;
    std::optional<double> screenWidth; ///< Metres.

    bool isOn() const { return mode != StereoMode::Off; }
    Fields fields();
    bool operator==(const Stereo&) const = default;
};

/// out = left · leftPixel + right · rightPixel, in linear light.
struct AnaglyphMatrices {
    glm::mat3 left;
    glm::mat3 right;
};

AnaglyphMatrices anaglyphMatrices(Glasses glasses, AnaglyphMethod method);

} // namespace oriel
