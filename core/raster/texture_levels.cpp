#include "core/raster/texture_levels.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr double mostTexelsKeptWhole = 4096.0 * 4096;

/// The least that it stretches any direction: its smaller singular value.
double leastStretch(const glm::dmat2& map) {
    const double turning = std::hypot(map[0].x + map[1].y, map[0].y - map[1].x);
    const double mirroring = std::hypot(map[0].x - map[1].y, map[0].y + map[1].x);
    return std::abs(turning - mirroring) / 2;
}

/// No less than the most that it stretches any direction, by Gershgorin's theorem; exact where there is no shear.
double mostStretch(const glm::dmat3& map) {
    const glm::dmat3 squares = glm::transpose(map) * map;
    const glm::dvec3 sums = glm::abs(squares[0]) + glm::abs(squares[1]) + glm::abs(squares[2]);
    return std::sqrt(std::max({sums.x, sums.y, sums.z}));
}

/// How much the texture coordinates change over a unit of length, at least, in any direction. The slivers that every
/// scan has are passed over, up to a thousandth of the surface.
double leastDensity(const Mesh& mesh, const Array<glm::vec2>& uvs) {
    constexpr int stepsPerOctave = 4;
    constexpr double nearlyNone = 1e-30;
    std::map<int, double> areas;
    double whole = 0;
    for (size_t triangle = 0; triangle < mesh.primitiveCount(); ++triangle) {
        const uint32_t* corners = &mesh.indices[3 * triangle];
        const glm::dvec3 first = mesh.positions[corners[1]] - mesh.positions[corners[0]];
        const glm::dvec3 second = mesh.positions[corners[2]] - mesh.positions[corners[0]];
        const double area = glm::length(glm::cross(first, second));
        if (!(area > 0))
            continue;
        const double base = glm::length(first);
        const glm::dmat2 laidFlat(base, 0, glm::dot(first, second) / base, area / base);
        const glm::dmat2 mapped(uvs[corners[1]] - uvs[corners[0]], uvs[corners[2]] - uvs[corners[0]]);
        const double density = leastStretch(mapped * glm::inverse(laidFlat));
        const double usable = std::isfinite(density) ? std::max(density, nearlyNone) : nearlyNone;
        areas[int(std::floor(stepsPerOctave * std::log2(usable)))] += area;
        whole += area;
    }
    double sparser = 0;
    for (const auto& [step, area] : areas)
        if ((sparser += area) > whole / 1000)
            return std::exp2(double(step) / stepsPerOctave);
    return 0;
}

/// The least length that a pixel spans on any surface. 0 for curved projections, whose pixels have no one size.
double leastPixel(const Frame& frame) {
    const auto frustum = frame.camera.frustum();
    if (!frustum)
        return 0;
    const glm::dvec2 pixel = glm::abs(frustum->max - frustum->min) / glm::dvec2(frame.viewSize());
    const double step = std::min(pixel.x, pixel.y);
    // Off the axis, a surface that faces the eye meets a pixel's rays where they lie closest together.
    const double slope = glm::length(glm::max(glm::abs(frustum->min), glm::abs(frustum->max)));
    return frustum->parallel ? step : step * frame.nearestDepth / std::hypot(1, slope);
}

} // namespace

int TextureLevels::levelFor(const Instance& instance, const TextureUse& use, const Image& image, double pixel) {
    const Mesh& mesh = *instance.mesh;
    const Array<glm::vec2>& uvs = mesh.uvs[size_t(use.uvSet)];
    // Shadow maps see the holes of a mask from elsewhere, and outlive the frame.
    if (pixel <= 0 || use.minification != Minification::Mipmaps || mesh.primitive != Primitive::Triangles ||
        uvs.empty() || instance.material().alphaMode == AlphaMode::Mask)
        return 0;
    const double density = m_densities[size_t(use.uvSet)].get(instance.mesh, [&] { return leastDensity(mesh, uvs); });
    const glm::dmat2 texelsFromUv = glm::dmat2(image.size.x, 0, 0, image.size.y) * glm::dmat2(glm::mat2(use.transform));
    const double texels = pixel * density * leastStretch(texelsFromUv) / mostStretch(instance.worldFromMesh);
    // Drivers may take a footprint for up to √2 times smaller than it is.
    const double level = std::log2(texels) - 0.5;
    return level >= 1 ? int(std::min(level, 8.0)) : 0;
}

void TextureLevels::prepare(const Frame& frame) {
    m_levels.clear();
    const auto isLarge = [](const auto& image) { return double(image->size.x) * image->size.y > mostTexelsKeptWhole; };
    const auto hasLarge = [&](const auto& scene) { return std::ranges::any_of(scene->images, isLarge); };
    // Mirrors see from elsewhere, and their maps outlive the frame.
    if (std::ranges::none_of(frame.stage->scenes(), hasLarge) || !frame.stage->reflectors().empty())
        return;
    const double pixel = leastPixel(frame);
    for (const Instance& instance : frame.stage->instances())
        for (const TextureUse& use : instance.material().textures)
            if (use.image >= 0 && isLarge(instance.scene->images[size_t(use.image)])) {
                const Image& image = *instance.scene->images[size_t(use.image)];
                const int level = levelFor(instance, use, image, pixel);
                int& least = m_levels.try_emplace(&image, level).first->second;
                least = std::min(least, level);
            }
}

int TextureLevels::firstLevel(const Image& image) const {
    const auto found = m_levels.find(&image);
    return found == m_levels.end() ? 0 : found->second;
}

void TextureLevels::dropOrphans() {
    for (auto& densities : m_densities)
        densities.dropOrphans();
}

} // namespace oriel
