// Every normal of a surface of revolution meets its axis (Pottmann and Randrup, "Rotational and helical surface
// approximation for reverse engineering", 1998). Seen along the right direction, all normals therefore pass through one
// point, which a linear fit finds. A sherd has several directions that nearly do, so all are tried.
#include "core/scene/finds/axis_fit.h"
#include "core/scene/finds/least_squares.h"
#include "core/scene/query/spreads.h"

#include <tbb/parallel_for.h>

#include <map>
#include <numbers>

namespace oriel {
namespace {

/// The plane through some samples. Their points are less noisy than their normals, unless they lie in a line.
SurfaceSample patchThrough(std::span<const SurfaceSample> samples) {
    SurfaceSample mean;
    for (const SurfaceSample& sample : samples)
        mean = {mean.point + sample.point / double(samples.size()), mean.normal + sample.normal};
    glm::dmat3 scatter(0);
    for (const SurfaceSample& sample : samples)
        scatter += glm::outerProduct(sample.point - mean.point, sample.point - mean.point);
    const std::array<Spread, 3> spreads = eigenvectorsOf(scatter);
    const bool isPlane = samples.size() > 5 && spreads[1].variance > 10 * spreads[2].variance;
    return {mean.point, isPlane ? spreads[2].axis : glm::normalize(mean.normal)};
}

/// Small planes on both faces of the wall, whose normals may point either way.
std::vector<SurfaceSample> patchesOf(std::span<const SurfaceSample> samples) {
    constexpr double cellsPerUnit = 9;
    constexpr size_t mostPatches = 500;
    std::map<std::array<int, 3>, std::vector<SurfaceSample>> cells;
    for (const SurfaceSample& sample : samples) {
        const glm::ivec3 cell = glm::floor(sample.point * cellsPerUnit);
        cells[{cell.x, cell.y, cell.z}].push_back(sample);
    }
    std::vector<SurfaceSample> patches;
    double due = 0;
    for (const auto& [cell, within] : cells) {
        glm::dmat3 facings(0);
        for (const SurfaceSample& sample : within)
            facings += glm::outerProduct(sample.normal, sample.normal);
        const glm::dvec3 across = eigenvectorsOf(facings)[0].axis;
        for (const double side : {1, -1}) {
            std::vector<SurfaceSample> face;
            std::ranges::copy_if(within, std::back_inserter(face), [&](const SurfaceSample& sample) {
                return side * glm::dot(sample.normal, across) > 0.6;
            });
            // A patch is taken as often as its area deserves.
            due += double(face.size() * mostPatches) / double(samples.size());
            if (const double taken = std::floor(due); taken > 0) {
                patches.insert(patches.end(), size_t(taken), patchThrough(face));
                due -= taken;
            }
        }
    }
    return patches;
}

struct AxisGuess {
    AxisLine line;
    double misfit = 0;
};

/// A patch as seen along a direction.
struct SeenNormal {
    glm::dvec2 at;
    glm::dvec2 across; ///< Square to the normal, and as long as it looks.

    double radiusFrom(glm::dvec2 centre) const { return glm::distance(at, centre) + 0.02; }
    /// 1 if it points at the centre, and near 0 if it misses by several degrees.
    double trustIn(glm::dvec2 centre) const {
        constexpr double usualSine = 0.04;
        const double miss = glm::dot(across, at - centre) / radiusFrom(centre) / usualSine;
        return 1 / (1 + miss * miss);
    }
    void addTo(LeastSquares<2>& fit, double weight) const {
        fit.add({across.x, across.y}, glm::dot(across, at), weight);
    }
};

AxisGuess guessAlong(glm::dvec3 direction, std::span<const SurfaceSample> patches) {
    const glm::dmat3 axes = AxisLine{.direction = direction}.axes();
    std::vector<SeenNormal> normals;
    for (const SurfaceSample& patch : patches)
        normals.push_back({patch.point * axes, {glm::dot(patch.normal, axes[1]), -glm::dot(patch.normal, axes[0])}});
    glm::dvec2 centre(0);
    double least = infinity;
    const auto consider = [&](const LeastSquares<2>& fit) {
        const auto solution = fit.solve();
        const glm::dvec2 rival(solution[0], solution[1]);
        double misfit = 0;
        for (const SeenNormal& normal : normals)
            misfit += 1 - normal.trustIn(rival);
        if (misfit < least) {
            least = misfit;
            centre = rival;
        }
    };
    // Broken edges would mislead a fit to all, so it starts from where the best of a few pairs meet.
    for (size_t pair = 0; pair < 16 && !normals.empty(); ++pair) {
        LeastSquares<2> fit;
        for (const double stride : {0.7548777, 0.5698403})
            normals[size_t(glm::fract(stride * double(pair + 1)) * double(normals.size()))].addTo(fit, 1);
        consider(fit);
    }
    for (int round = 0; round < 5; ++round) {
        LeastSquares<2> fit;
        for (const SeenNormal& normal : normals)
            normal.addTo(fit, std::pow(normal.trustIn(centre) / normal.radiusFrom(centre), 2));
        consider(fit);
    }
    return {{axes * glm::dvec3(centre, 0), direction}, least};
}

/// The best first.
std::vector<AxisGuess> guessesAllRound(std::span<const SurfaceSample> patches) {
    constexpr size_t directions = 400; // About 7° apart.
    std::vector<AxisGuess> guesses(directions);
    tbb::parallel_for(size_t(0), directions, [&](size_t index) {
        const double height = (double(index) + 0.5) / directions;
        const double turn = 2 * std::numbers::pi * std::numbers::phi * double(index);
        const double across = std::sqrt(1 - height * height);
        guesses[index] = guessAlong({across * std::cos(turn), height, across * std::sin(turn)}, patches);
    });
    std::ranges::stable_sort(guesses, {}, &AxisGuess::misfit);
    return guesses;
}

} // namespace

glm::dmat3 AxisLine::axes() const {
    const glm::dvec3 first =
        glm::normalize(glm::cross(direction, std::abs(direction.x) < 0.7 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0)));
    return {first, glm::cross(direction, first), direction};
}

std::vector<AxisLine> guessAxes(std::span<const SurfaceSample> samples) {
    constexpr size_t mostGuesses = 8;
    const double alike = std::cos(glm::radians(14.0));
    std::vector<AxisLine> lines;
    for (const AxisGuess& guess : guessesAllRound(patchesOf(samples)))
        if (lines.size() < mostGuesses && std::ranges::none_of(lines, [&](const AxisLine& line) {
                return std::abs(glm::dot(line.direction, guess.line.direction)) > alike;
            }))
            lines.push_back(guess.line);
    return lines;
}

} // namespace oriel
