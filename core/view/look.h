#pragma once

#include "core/base/colour.h"
#include "core/params/field.h"
#include "core/view/daylight/daylight.h"

namespace oriel {

struct Background {
    static constexpr std::string_view syntax =
        "environment, transparent or a colour such as #336699, white or 0.2,0.4,0.6";
    enum class Kind { Environment, Transparent, Colour };

    Kind kind = Kind::Environment;
    Colour colour;

    static Background white() { return {Kind::Colour, {glm::u8vec3(255)}}; }
    static std::optional<Background> parse(std::string_view text);
    std::string text() const;
    bool isTransparent() const { return kind == Kind::Transparent; }
    /// Whether white lettering reads better on it than black.
    bool isDark() const { return kind == Kind::Colour ? colour.srgb.g < 140 : kind == Kind::Environment; }
    bool operator==(const Background&) const = default;
};

enum class ToneMapping { Neutral, Off };
Texts namesOf(ToneMapping);

enum class TraceQuality { Draft, Normal, Fine };
Texts namesOf(TraceQuality);

/// Light and finish, shared by all views of a document.
struct Look {
    Background background;
    std::optional<std::string> environment; ///< A built-in one's name, or a file.
    double environmentTurn = 0;             ///< Degrees.
    bool lightFollowsCamera = false;
    double exposure = 0; ///< Stops.
    ToneMapping toneMapping = ToneMapping::Neutral;
    std::optional<bool> sun;
    glm::dvec2 sunAngles{-38, 54}; ///< Degrees.
    double sunSoftness = 3;        ///< Degrees.
    bool modelLights = true;
    bool ground = false;
    std::optional<bool> occlusion;
    std::optional<double> pointSize; ///< Pixels.
    std::optional<double> lineWidth; ///< Pixels.
    Colour cutColour{{38, 40, 46}};
    int mirrorSize = 512;
    int mirrorInterval = 4;
    double glassIndex = 1.5;
    std::optional<std::string> colourBy = {};   ///< "rgb", "height", or a scalar field's name.
    std::optional<glm::dvec2> colourRange = {}; ///< The values at the ends of the ramp.
    std::optional<bool> eyeDome = {};
    std::optional<bool> closesPoints = {};
    bool showsLegend = true;
    std::optional<bool> cutCastsShadows = {}; ///< Whether what sections take away still keeps the sun off.
    Daylight daylight = {};

    bool holdsExposure = false; ///< An exposure of 0 was asked for, and is not the automatic one.
    std::optional<bool> balancesWhite = {};
    TraceQuality traceQuality = TraceQuality::Normal;

    bool hasAutomaticExposure() const { return exposure == 0 && !holdsExposure; }
    static const Texts& builtInEnvironments();
    bool hasEnvironmentFile() const;
    bool hasPhysicalSky() const { return environment == "sky"; }
    /// A built-in environment, which paper is better without.
    bool hasPlainBackdrop() const { return background == Background() && !hasEnvironmentFile(); }

    Fields lightFields();
    Fields daylightFields();
    Fields drawingFields();
    Fields cloudFields();
    Fields traceFields();
    Fields fields() { return lightFields() + daylightFields() + traceFields() + drawingFields() + cloudFields(); }
    bool operator==(const Look&) const = default;
};

} // namespace oriel
