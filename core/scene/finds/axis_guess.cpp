// Every normal of a surface of revolution meets its axis (Pottmann and Randrup, "Rotational and helical surface
// approximation for reverse engineering", 1998). Seen along the right direction, all normals therefore pass through one
// point, which a linear fit finds. A sherd has several directions that nearly do, so all are tried.
#include "core/scene/finds/axis_fit.h"
#include "core/scene/finds/least_squares.h"

#include <tbb/parallel_for.h>

#include <map>
#include <numbers>

namespace oriel {
namespace {

/// Means of the samples that lie together and face alike, which are free of a scan's noise.
std::vector<SurfaceSample> patchesOf(std::span<const SurfaceSample> samples) {
    constexpr double cellsPerUnit = 12;
    constexpr size_t mostPatches = 800;
    struct Sum {
        SurfaceSample total;
        double count = 0;
    };
    std::map<std::array<int, 3>, std::vector<Sum>> cells;
    for (const SurfaceSample& sample : samples) {
        const glm::ivec3 cell = glm::floor(sample.point * cellsPerUnit);
        std::vector<Sum>& sums = cells[{cell.x, cell.y, cell.z}];
        const auto alike = std::ranges::find_if(sums, [&](const Sum& sum) {
            return glm::dot(sum.total.normal, sample.normal) > 0.5 * glm::length(sum.total.normal);
        });
        Sum& sum = alike == sums.end() ? sums.emplace_back() : *alike;
        sum = {{sum.total.point + sample.point, sum.total.normal + sample.normal}, sum.count + 1};
    }
    // A patch is taken as often as its area deserves.
    std::vector<SurfaceSample> patches;
    double due = 0;
    for (const auto& [cell, sums] : cells)
        for (const Sum& sum : sums)
            for (due += sum.count * mostPatches / double(samples.size()); due >= 1; --due)
                patches.push_back({sum.total.point / sum.count, glm::normalize(sum.total.normal)});
    return patches;
}

struct AxisGuess {
    AxisLine line;
    double misfit = 0;
};

AxisGuess guessAlong(glm::dvec3 direction, std::span<const SurfaceSample> patches) {
    constexpr double usualSine = 0.06; // Of the angle by which a normal misses the axis.
    const glm::dmat3 axes = AxisLine{.direction = direction}.axes();
    glm::dvec2 centre(0);
    double misfit = 0;
    for (int round = 0; round < 7; ++round) {
        LeastSquares<2> fit;
        misfit = 0;
        for (const SurfaceSample& patch : patches) {
            const glm::dvec2 at = patch.point * axes;
            const glm::dvec2 across(glm::dot(patch.normal, axes[1]), -glm::dot(patch.normal, axes[0]));
            const double radius = glm::distance(at, centre) + 0.02;
            const double miss = glm::dot(across, at - centre) / radius / usualSine;
            const double trust = 1 / (1 + miss * miss);
            misfit += 1 - trust;
            fit.add({across.x, across.y}, glm::dot(across, at), round == 0 ? 1 : trust / (radius * radius));
        }
        const auto solution = fit.solve();
        centre = {solution[0], solution[1]};
    }
    return {{axes * glm::dvec3(centre, 0), direction}, misfit};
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
