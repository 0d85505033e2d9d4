#pragma once

#include "core/camera/light_field.h"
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
    Quilt,
    Lenticular,
};
enum class Glasses { RedCyan, GreenMagenta, AmberBlue };
enum class AnaglyphMethod { Dubois, Colour, HalfColour, Grey };

/// What a stereo pair will be seen on.
enum class StereoDisplay { Monitor, Television, Cinema, Headset };

/// Metres between a person's eyes.
constexpr double humanEyeSeparation = 0.064;

Texts namesOf(StereoDisplay);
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

    std::optional<StereoDisplay> display = {};
    std::optional<glm::dvec2> parallaxBudget = {}; ///< Per cent of the width, in front of the screen and behind it.
    LightField lightField = {};

    bool isOn() const { return mode != StereoMode::Off; }
    bool isLightField() const { return mode == StereoMode::Quilt || mode == StereoMode::Lenticular; }
    /// Degrees between the outermost directions from which a light field is seen.
    double viewCone() const;
    /// Of a light field.
    int viewCount() const;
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
