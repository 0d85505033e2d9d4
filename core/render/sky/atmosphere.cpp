// The sky's light, integrated along each line of sight through a round atmosphere of gas, haze and ozone, after
// Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique" (2020).
//
// Light that is scattered once is exact: sunlight as it reaches each point, times what scatters there towards the eye.
// Light that is scattered more often has lost its direction, so it depends only on a point's altitude and on how high
// the sun stands there. If a share f of even light comes back to a point after one more scattering, all orders sum to
// the second over 1 − f. That light is what keeps the dusk sky bright, when the lower air lies in the Earth's shadow.
#include "core/render/sky/atmosphere.h"

#include "core/render/bilinear.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

// Lengths are kilometres. Colours stand for 630, 550 and 450 nm.
constexpr float earthRadius = 6371;
constexpr float topOfAir = 100;
constexpr float landAlbedo = 0.2F;
constexpr float halfTurn = glm::pi<float>();

/// Shares of light for each kilometre.
struct Air {
    glm::vec3 gasScattering;
    glm::vec3 hazeScattering;
    glm::vec3 extinction;

    static Air at(float altitude) {
        const glm::vec3 gas = glm::vec3(0.0072F, 0.0130F, 0.0300F) * std::exp(-altitude / 8);
        // A clear day: an optical depth of 0.09, of which a tenth is absorbed.
        const glm::vec3 haze = glm::vec3(0.054F, 0.062F, 0.075F) * std::exp(-altitude / 1.5F);
        const glm::vec3 ozone = glm::vec3(0.0020F, 0.0018F, 0.0001F) * std::max(1 - std::abs(altitude - 25) / 15, 0.0F);
        return {gas, 0.9F * haze, gas + haze + ozone};
    }
};

/// The sine of the height of the Earth's edge, which is negative.
float horizonSineAt(float altitude) {
    return -std::sqrt(altitude * (2 * earthRadius + altitude)) / (earthRadius + altitude);
}

/// A straight line through the air, in steps.
struct AirPath {
    struct Step {
        float altitude;
        glm::vec2 up; ///< There: along the line's bearing, and along the vertical of its start.
        /// The shares of light there that gas and haze scatter, as far as they get to the start.
        glm::vec3 byGas;
        glm::vec3 byHaze;
    };

    std::vector<Step> steps;
    glm::vec3 transmittance{1};
    bool endsOnLand = false;

    /// `sine` is that of the line's height above the level.
    AirPath(float altitude, float sine, int count) : endsOnLand(sine < horizonSineAt(altitude)) {
        const double radius = double(earthRadius) + altitude;
        const double endRadius = earthRadius + (endsOnLand ? 0 : topOfAir);
        const double halfChord = std::sqrt(std::max(endRadius * endRadius - radius * radius * (1 - sine * sine), 0.0));
        const double length = -radius * sine + (endsOnLand ? -halfChord : halfChord);
        for (int step = 0; step < count; ++step) {
            // Steps grow along the line, as the air thins.
            const double from = length * step * step / (count * count);
            const double to = length * (step + 1) * (step + 1) / (count * count);
            const glm::dvec2 point =
                glm::dvec2(0, radius) + glm::dvec2(std::sqrt(1 - sine * sine), sine) * (from + to) / 2.0;
            const auto height = float(std::max(glm::length(point) - earthRadius, 0.0));
            const Air air = Air::at(height);
            const glm::vec3 depth = air.extinction * float(to - from);
            const glm::vec3 seenLength = transmittance * glm::exp(-depth / 2.0F) * float(to - from);
            steps.push_back(
                {height, glm::normalize(point), air.gasScattering * seenLength, air.hazeScattering * seenLength});
            transmittance *= glm::exp(-depth);
        }
    }
};

/// A colour by a share from 0 to 1, and by altitude.
class AirTable {
public:
    AirTable(glm::ivec2 size, auto valueAt) : m_size(size) {
        for (int row = 0; row < size.y; ++row)
            for (int column = 0; column < size.x; ++column) {
                const glm::vec2 share = glm::vec2(column, row) / glm::vec2(size - 1);
                m_values.push_back(valueAt(share.x, share.y * share.y * topOfAir));
            }
    }

    glm::vec3 at(float share, float altitude) const {
        const glm::vec2 index = glm::vec2(share, std::sqrt(altitude / topOfAir)) * glm::vec2(m_size - 1);
        return bilinear(m_values.data(), m_size, (index + 0.5F) / glm::vec2(m_size));
    }

private:
    glm::ivec2 m_size;
    std::vector<glm::vec3> m_values;
};

/// The share of sunlight that reaches a point where the sun's height has this sine.
glm::vec3 directLightAt(float altitude, float sine) {
    static const AirTable table({40, 24}, [](float share, float height) {
        return AirPath(height, glm::mix(horizonSineAt(height), 1.0F, share * share), 32).transmittance;
    });
    const float horizon = horizonSineAt(altitude);
    return sine < horizon ? glm::vec3(0) : table.at(std::sqrt((sine - horizon) / (1 - horizon)), altitude);
}

/// The mean radiance around a point, of light that air or land have already scattered.
glm::vec3 gatherScatteredLight(float altitude, float sunSine) {
    constexpr int heights = 12;
    constexpr int bearings = 4;
    glm::vec3 once(0);
    glm::vec3 returned(0);
    for (int height = 0; height < heights; ++height) {
        const AirPath path(altitude, (2 * float(height) + 1) / heights - 1, 16);
        for (int bearing = 0; bearing < bearings; ++bearing) {
            const glm::vec2 sun(
                std::sqrt(1 - sunSine * sunSine) * std::cos(halfTurn * (float(bearing) + 0.5F) / bearings), sunSine);
            for (const AirPath::Step& step : path.steps) {
                once += (step.byGas + step.byHaze) * directLightAt(step.altitude, glm::dot(step.up, sun)) / 4.0F;
                returned += step.byGas + step.byHaze;
            }
            if (const float sine = glm::dot(path.steps.back().up, sun); path.endsOnLand && sine > 0)
                once += path.transmittance * landAlbedo * sine * directLightAt(0, sine);
        }
    }
    return once / (float(heights * bearings) - returned);
}

glm::vec3 scatteredLightAt(float altitude, float sunSine) {
    // By the signed root of the sine, from −0.5. In logarithms, since dusk fades tenfold with every few degrees.
    static const AirTable table({28, 8}, [](float share, float height) {
        const float root = 1.5F * share - 0.5F;
        return glm::log(gatherScatteredLight(height, root * std::abs(root)) + 1e-12F);
    });
    return glm::exp(table.at((std::copysign(std::sqrt(std::abs(sunSine)), sunSine) + 0.5F) / 1.5F, altitude));
}

/// `sun` is in the path's plane, as a step's `up` is; `cosine` is of the angle between the sun and the path.
glm::vec3 radianceAlong(const AirPath& path, glm::vec2 sun, float cosine) {
    // The phase functions of Rayleigh and of Henyey and Greenstein, times the sun's irradiance of π.
    constexpr float forwardness = 0.76F;
    const float gasPhase = 3 * (1 + cosine * cosine) / 16;
    const float hazePhase =
        (1 - forwardness * forwardness) / 4 / std::pow(1 + forwardness * forwardness - 2 * forwardness * cosine, 1.5F);
    glm::vec3 sum(0);
    for (const AirPath::Step& step : path.steps) {
        const float sine = glm::dot(step.up, sun);
        sum += (step.byGas * gasPhase + step.byHaze * hazePhase) * directLightAt(step.altitude, sine) +
               (step.byGas + step.byHaze) * scatteredLightAt(step.altitude, sine);
    }
    return sum;
}

} // namespace

ClearSky ClearSky::withSunAt(float height) {
    ClearSky sky{.sunlight = directLightAt(0, std::sin(height))};
    for (int row = 0; row < size.y; ++row) {
        const float root = (float(row) + 0.5F) / float(size.y);
        const float angle = root * root * halfTurn / 2;
        const glm::vec2 view(std::cos(angle), std::sin(angle));
        const AirPath path(0, view.y, 24);
        const float shareOfLevelLight = 2 * view.x * view.y * root * halfTurn / float(size.x * size.y);
        for (int column = 0; column < size.x; ++column) {
            const glm::vec2 sun(std::cos(height) * std::cos(halfTurn * (float(column) + 0.5F) / float(size.x)),
                                std::sin(height));
            sky.radiance.push_back(radianceAlong(path, sun, glm::dot(view, sun)));
            sky.skyLight += sky.radiance.back() * shareOfLevelLight;
        }
    }
    return sky;
}

} // namespace oriel
