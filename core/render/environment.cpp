#include "core/render/environment.h"

#include "core/base/recent_cache.h"
#include "core/import/other_reads.h"
#include "core/render/bilinear.h"
#include "core/render/lights.h"
#include "core/render/sky/physical_sky.h"

#include <glm/gtc/constants.hpp>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <mutex>
#include <tuple>

namespace oriel {
namespace {

/// For each face: the directions of its columns, of its rows, and of its middle.
const std::array<glm::mat3, 6> faceAxes = {{{0, 0, -1, 0, -1, 0, 1, 0, 0},
                                            {0, 0, 1, 0, -1, 0, -1, 0, 0},
                                            {1, 0, 0, 0, 0, 1, 0, 1, 0},
                                            {1, 0, 0, 0, 0, -1, 0, -1, 0},
                                            {1, 0, 0, 0, -1, 0, 0, 0, 1},
                                            {-1, 0, 0, 0, -1, 0, 0, 0, -1}}};

template <class Radiance>
CubeImage cubeOf(int side, Radiance radiance) {
    CubeImage cube{side, std::vector<glm::vec3>(size_t(6 * side * side))};
    tbb::parallel_for(tbb::blocked_range<size_t>(0, cube.texels.size(), 1 << 13), [&](const auto& texels) {
        for (size_t texel = texels.begin(); texel < texels.end(); ++texel)
            cube.texels[texel] = radiance(cube.directionOf(texel));
    });
    return cube;
}

/// A Gaussian blur by a spiral of taps. Small levels get more, since they are magnified most.
CubeImage blurredHalf(const CubeImage& source) {
    const int count = source.side > 64 ? 7 : 31;
    std::vector<glm::vec2> taps;
    for (int tap = 0; tap < count; ++tap) {
        const float radius =
            std::sqrt(-2 * std::log(1 - (float(tap) + 0.5F) / float(count))) * 2.4F / float(source.side);
        taps.push_back(radius * glm::vec2(std::cos(2.4F * float(tap)), std::sin(2.4F * float(tap))));
    }
    return cubeOf(source.side / 2, [&](glm::vec3 direction) {
        const glm::vec3 across = glm::normalize(glm::cross(direction, {0, 1, 0})); // No texel lies right at a pole.
        const glm::vec3 along = glm::cross(direction, across);
        glm::vec3 sum(0);
        for (const glm::vec2 tap : taps)
            sum += source.sample(direction + across * tap.x + along * tap.y);
        return sum / float(count);
    });
}

/// Spherical harmonics, after Ramamoorthi and Hanrahan, "An Efficient Representation for Irradiance Environment Maps".
std::array<glm::vec4, 9> irradianceOf(const CubeImage& cube) {
    constexpr std::array<float, 9> factors = {1, 2, 2, 2, 3.75F, 3.75F, 3.75F, 0.3125F, 0.9375F};
    std::array<glm::vec4, 9> sums{};
    float total = 0;
    for (size_t texel = 0; texel < cube.texels.size(); ++texel) {
        const glm::vec3 n = cube.directionOf(texel);
        const float area = std::pow(std::max({std::abs(n.x), std::abs(n.y), std::abs(n.z)}), 3.0F);
        const std::array<float, 9> basis = {
            1, n.x, n.y, n.z, n.x * n.y, n.y * n.z, n.z * n.x, 3 * n.y * n.y - 1, n.x * n.x - n.z * n.z};
        for (size_t term = 0; term < sums.size(); ++term)
            sums[term] += glm::vec4(cube.texels[texel], 0) * (area * basis[term] * factors[term]);
        total += area;
    }
    for (glm::vec4& sum : sums)
        sum /= total;
    return sums;
}

/// A glowing rectangle with soft edges; `halfSize` is in slopes.
struct Softbox {
    glm::mat3 axes;
    glm::vec2 halfSize;
    glm::vec3 radiance;

    Softbox(glm::vec3 towards, glm::vec2 half, glm::vec3 light)
        : axes(glm::lookAt(glm::vec3(0), -towards, {0, 1, 0})), halfSize(half), radiance(light) {}

    glm::vec3 at(glm::vec3 direction) const {
        const glm::vec3 local = axes * direction;
        if (local.z <= 0.3F)
            return glm::vec3(0);
        const glm::vec2 within = 1.0F - glm::smoothstep(0.8F, 1.1F, glm::abs(glm::vec2(local)) / (local.z * halfSize));
        return radiance * within.x * within.y;
    }
};

CubeImage studio() {
    const std::array<Softbox, 4> lamps = {{{{-0.55F, 0.8F, 0.8F}, {0.42F, 0.32F}, {7.4F, 7.1F, 6.6F}},
                                           {{1, 0.25F, 0.3F}, {0.2F, 0.45F}, {2.3F, 2.45F, 2.7F}},
                                           {{0.35F, 0.65F, -1}, {0.5F, 0.2F}, {4.6F, 4.6F, 4.7F}},
                                           {{-1, 0.1F, -0.55F}, {0.14F, 0.42F}, {2.4F, 2.4F, 2.4F}}}};
    return cubeOf(128, [&](glm::vec3 direction) {
        glm::vec3 light = glm::mix(glm::vec3(0.2F, 0.195F, 0.19F), glm::vec3(0.4F, 0.41F, 0.43F),
                                   glm::smoothstep(-0.25F, 0.3F, direction.y));
        for (const Softbox& lamp : lamps)
            light += lamp.at(direction);
        return light;
    });
}

/// Averages squares of texels, so that a small bright sun keeps its share of the light.
RadianceMap reduced(const RadianceMap& map, int width) {
    const int step = std::max(1, std::min(map.size.x / width, map.size.y));
    const glm::ivec2 size = map.size / step;
    std::vector<glm::vec3> texels(size_t(size.x) * size_t(size.y));
    for (int y = 0; y < size.y * step; ++y)
        for (int x = 0; x < size.x * step; ++x)
            texels[size_t(y / step * size.x + x / step)] += map.texels[size_t(y * map.size.x + x)] / float(step * step);
    return {size, std::move(texels)};
}

Environment unblurred(const std::string& name) {
    Environment environment;
    if (name == "studio") {
        environment.levels = {studio()};
        environment.gradient = {{{0.085F, 0.09F, 0.105F, 1}, {0.19F, 0.2F, 0.225F, 1}, {0.36F, 0.385F, 0.43F, 1}}};
    } else if (name == "daylight") {
        environment.hasHorizon = true;
        environment.gradient = {{{0.3F, 0.28F, 0.25F, 1}, {0.7F, 0.79F, 0.9F, 1}, {0.1F, 0.27F, 0.7F, 1}}};
        // Paler than the sky that is seen: sunlit surroundings warm the shade.
        environment.levels = {cubeOf(32, [](glm::vec3 direction) {
            const glm::vec3 sky =
                glm::mix(glm::vec3(0.66F, 0.68F, 0.72F), glm::vec3(0.36F, 0.46F, 0.68F), std::abs(direction.y));
            return glm::mix(glm::vec3(0.46F, 0.39F, 0.31F), sky, glm::smoothstep(-0.1F, 0.1F, direction.y));
        })};
    } else if (name == "white") {
        environment.levels = {cubeOf(16, [](glm::vec3) { return glm::vec3(1); })};
        environment.gradient.fill(glm::vec4(1));
    } else {
        environment.map = importRadianceMap(name);
        const RadianceMap small = reduced(environment.map, 1024);
        environment.levels = {cubeOf(256, [&](glm::vec3 direction) {
            const glm::vec2 angles(std::atan2(direction.x, -direction.z) / 2, -std::asin(direction.y));
            return bilinear(small.texels.data(), small.size, angles / glm::pi<float>() + 0.5F);
        })};
    }
    return environment;
}

/// Adds all that follows from the first level.
std::shared_ptr<const Environment> completed(Environment environment) {
    while (environment.levels.back().side > 4)
        environment.levels.push_back(blurredHalf(environment.levels.back()));
    environment.irradiance = irradianceOf(environment.levels[environment.levels.size() - 3]);
    return std::make_shared<const Environment>(std::move(environment));
}

/// `levelTowardsSun` is of unit length.
std::shared_ptr<const Environment> skyEnvironment(glm::vec3 levelTowardsSun, bool isSunOn) {
    static std::mutex mutex;
    static RecentCache<std::pair<glm::vec3, bool>, std::shared_ptr<const Environment>> remembered(4);
    const std::scoped_lock lock(mutex);
    return remembered.get({levelTowardsSun, isSunOn}, [&] {
        constexpr int side = 64;
        const auto sky = std::make_shared<const PhysicalSky>(PhysicalSky::with(levelTowardsSun, isSunOn));
        const auto radiance = [&](glm::vec3 direction) { return sky->radianceTowards(direction, 0); };
        // Isolated, or a thread that waits here might take up other work that asks for the sky, and lock itself out.
        return tbb::this_task_arena::isolate(
            [&] { return completed({.levels = {cubeOf(side, radiance)}, .sky = sky}); });
    });
}

} // namespace

glm::vec3 CubeImage::directionOf(size_t texel) const {
    const auto count = size_t(side);
    const glm::vec2 within = (glm::vec2(texel % count, texel / count % count) + 0.5F) * 2.0F / float(side) - 1.0F;
    return glm::normalize(faceAxes[texel / count / count] * glm::vec3(within, 1));
}

// Every start of the program takes half a million of these.
[[gnu::flatten]] glm::vec3 CubeImage::sample(glm::vec3 direction) const {
    const glm::vec3 size = glm::abs(direction);
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    const size_t face = 2 * size_t(axis) + (direction[axis] < 0 ? 1 : 0);
    const glm::vec2 within = glm::vec2(direction * faceAxes[face]) / size[axis];
    return bilinear(&texels[face * size_t(side * side)], glm::ivec2(side), within / 2.0F + 0.5F);
}

glm::vec3 Environment::seenTowards(glm::vec3 levelDirection, float pixelAngle) const {
    const glm::vec3 way = levelDirection;
    if (sky)
        return sky->radianceTowards(way, pixelAngle) + sky->discTowards(way, pixelAngle);
    if (!map.texels.empty()) {
        const glm::vec2 angles(std::atan2(way.x, -way.z) / 2, -std::atan2(way.y, std::hypot(way.x, way.z)));
        return bilinear(map.texels.data(), map.size, angles / glm::pi<float>() + 0.5F);
    }
    const float height = std::abs(way.y);
    return glm::mix(gradient[1], gradient[way.y > 0 ? 2 : 0], hasHorizon ? std::sqrt(height) : height);
}

std::shared_ptr<const Environment> Environment::of(const Frame& frame) {
    if (frame.look.hasPhysicalSky())
        return skyEnvironment(towardsSun(frame) * worldFromLevel(frame.stage->upAxis()), frame.look.sun == true);
    return named(frame.look.environment.value_or("studio"));
}

std::shared_ptr<const Environment> Environment::named(const std::string& name) {
    static std::mutex mutex;
    // A name may lead to another file from another working folder, and the file may have changed.
    static RecentCache<std::tuple<std::string, std::filesystem::path, std::filesystem::file_time_type, uintmax_t>,
                       std::shared_ptr<const Environment>>
        remembered(3);
    const std::scoped_lock lock(mutex);
    std::error_code absent;
    return remembered.get({name, std::filesystem::canonical(name, absent),
                           std::filesystem::last_write_time(name, absent), std::filesystem::file_size(name, absent)},
                          [&] { return completed(unblurred(name)); });
}

} // namespace oriel
