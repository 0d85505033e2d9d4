#include "core/trace/light/sky_light.h"

#include "core/render/lights.h"
#include "core/trace/sampling.h"
#include "core/render/sky/physical_sky.h"

namespace oriel::trace {
namespace {

constexpr glm::ivec2 paperSteps(32, 16);

float solidAngleOf(const CubeImage& cube, glm::vec3 direction) {
    const float straight = peakOf(glm::abs(direction));
    return 4 * straight * squared(straight / float(cube.side));
}

CubeImage averagedDown(CubeImage cube, int mostSide) {
    while (cube.side > mostSide) {
        const auto side = size_t(cube.side);
        CubeImage half{cube.side / 2, std::vector<glm::vec3>(cube.texels.size() / 4)};
        for (size_t texel = 0; texel < cube.texels.size(); ++texel)
            half.texels[texel / side / 2 * (side / 2) + texel % side / 2] += cube.texels[texel] / 4.0F;
        cube = std::move(half);
    }
    return cube;
}

std::vector<glm::vec3> paperTableOf(const CubeImage& cube) {
    std::vector<glm::vec3> weighted; // Directions, as long as their texels are large.
    for (size_t texel = 0; texel < cube.texels.size(); ++texel)
        weighted.push_back(cube.directionOf(texel) * solidAngleOf(cube, cube.directionOf(texel)));
    std::vector<glm::vec3> table;
    for (int row = 0; row <= paperSteps.y; ++row)
        for (int column = 0; column <= paperSteps.x; ++column) {
            const float down = pi * float(row) / paperSteps.y;
            const float around = 2 * pi * float(column) / paperSteps.x - pi;
            const glm::vec3 normal(std::sin(down) * std::sin(around), std::cos(down),
                                   std::sin(down) * std::cos(around));
            glm::vec4 sum(0);
            for (size_t texel = 0; texel < weighted.size(); ++texel)
                sum += glm::vec4(cube.texels[texel], 1) * std::max(glm::dot(normal, weighted[texel]), 0.0F);
            table.push_back(glm::vec3(sum) / sum.w);
        }
    return table;
}

} // namespace

SkyLight::SkyLight(const Frame& frame)
    : m_environment(Environment::of(frame)), m_fromWorld(environmentFromWorld(frame)),
      m_sharp(m_environment->levels[0]) {
    const float strength = environmentStrength(frame);
    for (glm::vec3& texel : m_sharp.texels)
        texel *= strength;
    if (const auto sun = sunOf(frame))
        m_suns.push_back({sun->towards, sun->strength, float(std::tan(glm::radians(sun->width / 2))),
                          frame.look.cutCastsShadows == true});
    if (frame.look.hasEnvironmentFile())
        takeOutSuns();
    m_blurred = averagedDown(m_sharp, 32);
    m_onPaper = paperTableOf(averagedDown(m_blurred, 16));
}

void SkyLight::takeOutSuns() {
    constexpr int mostSuns = 6;
    const float nearPeak = std::cos(glm::radians(8.0F));
    std::vector<glm::vec3>& texels = m_sharp.texels;
    for (int round = 0; round < mostSuns; ++round) {
        double mean = 0;
        for (const glm::vec3& texel : texels)
            mean += luminanceOf(texel) / double(texels.size());
        const auto peak = std::ranges::max_element(texels, {}, luminanceOf);
        const float ceiling = 6 * float(mean);
        if (!(luminanceOf(*peak) > 5 * ceiling))
            return;
        const glm::vec3 towardsPeak = m_sharp.directionOf(size_t(peak - texels.begin()));
        glm::dvec3 light(0);
        glm::dvec4 centre(0);
        for (size_t texel = 0; texel < texels.size(); ++texel)
            if (const float level = luminanceOf(texels[texel]); level > ceiling)
                if (const glm::vec3 direction = m_sharp.directionOf(texel);
                    glm::dot(direction, towardsPeak) > nearPeak) {
                    const glm::vec3 excess = texels[texel] * (1 - ceiling / level);
                    texels[texel] -= excess;
                    light += excess * solidAngleOf(m_sharp, direction);
                    centre += glm::dvec4(direction, 1) * double(luminanceOf(excess) * solidAngleOf(m_sharp, direction));
                }
        // The mean of the directions in a disc of radius r is shorter than 1 by a quarter of r².
        const double radius = 2 * std::sqrt(std::max(1 - glm::length(glm::dvec3(centre)) / centre.w, 0.0));
        m_suns.push_back({glm::normalize(glm::vec3(centre)) * m_fromWorld, glm::vec3(light) / pi, float(radius)});
    }
}

glm::vec3 SkyLight::onOpenPaper(glm::vec3 normal) const {
    const glm::vec3 own = m_fromWorld * normal;
    const glm::vec2 place =
        glm::vec2(std::atan2(own.x, own.z) / (2 * pi) + 0.5F, std::acos(std::clamp(own.y, -1.0F, 1.0F)) / pi) *
        glm::vec2(paperSteps);
    const glm::ivec2 low = glm::clamp(glm::ivec2(place), glm::ivec2(0), paperSteps - 1);
    const auto row = [&](int y) {
        const glm::vec3* pair = &m_onPaper[size_t(y) * (paperSteps.x + 1) + size_t(low.x)];
        return glm::mix(pair[0], pair[1], place.x - float(low.x));
    };
    return glm::mix(row(low.y), row(low.y + 1), place.y - float(low.y));
}

glm::vec3 SkyLight::sunsOnOpenPaper(glm::vec3 normal) const {
    glm::vec3 sum(0);
    for (const DistantLight& sun : m_suns)
        sum += sun.strength * std::max(glm::dot(normal, sun.towards), 0.0F);
    return sum;
}

glm::vec3 SkyLight::backdrop(glm::vec3 direction, float pixelAngle) const {
    return m_environment->seenTowards(m_fromWorld * direction, pixelAngle);
}

glm::vec4 SkyLight::hazeTowards(glm::vec3 direction) const {
const glm::vec3 level = m_fromWorld * direction;
const float haze = m_environment->sky && level.y < 0 ? PhysicalSky::hazeTowards(level) : 0;
if (haze < 1e-3F)
return glm::vec4(0);
return {glm::max(m_environment->sky->radianceTowards(level, 1e-6F) - m_environment->sky->groundRadiance() * (1 - haze), 0.0F), haze};
}

glm::vec3 SkyLight::mirrored(glm::vec3 direction, float pixelAngle) const {
    return m_environment->sky || !m_environment->map.texels.empty() ? backdrop(direction, pixelAngle)
                                                                    : sharp(direction);
}

} // namespace oriel::trace
