#include "tests/support/finds.h"

#include <glm/gtc/constants.hpp>

#include <cmath>
#include <random>

namespace oriel::test {
namespace {

using FindGrid = std::vector<std::vector<glm::dvec3>>;

void addFindGrid(FindFacets& facets, const FindGrid& grid) {
    for (size_t row = 1; row < grid.size(); ++row)
        for (size_t column = 1; column < grid[row].size(); ++column)
            facets.insert(facets.end(), {grid[row - 1][column - 1], grid[row][column - 1], grid[row][column],
                                         grid[row - 1][column - 1], grid[row][column], grid[row - 1][column]});
}

/// Radius and height: up the outside, over the lip and down the inside.
std::vector<glm::dvec2> thrownProfile(const ThrownPot& pot, double bottom) {
    const double shoulder = pot.height - pot.wall / 2;
    std::vector<glm::dvec2> profile;
    if (!pot.depth)
        profile.emplace_back(0, 0);
    for (int row = 0; row <= pot.rows; ++row) {
        const double height = glm::mix(bottom, shoulder, double(row) / pot.rows);
        profile.emplace_back(pot.radius(height), height);
    }
    for (int step = 1; step < 8; ++step)
        profile.emplace_back(pot.radius(shoulder) + pot.wall / 2 * (std::cos(step * glm::pi<double>() / 8) - 1),
                             shoulder + pot.wall / 2 * std::sin(step * glm::pi<double>() / 8));
    for (int row = 0; row <= pot.rows; ++row) {
        const double height = glm::mix(shoulder, pot.depth ? bottom + 2 : pot.wall, double(row) / pot.rows);
        profile.emplace_back(pot.radius(height) - pot.wall, height);
    }
    if (!pot.depth)
        profile.emplace_back(0, pot.wall);
    return profile;
}

FindGrid handleOf(const ThrownPot& pot) {
    const double azimuth = glm::radians(pot.arc == 360 ? 90 : pot.arc / 2);
    const glm::dvec3 outward(std::cos(azimuth), std::sin(azimuth), 0);
    FindGrid rings;
    for (int step = 0; step <= 24; ++step) {
        const double bend = 1.65 - 3.3 * step / 24;
        const double height = pot.height * (0.72 + 0.15 * std::sin(bend));
        auto& ring = rings.emplace_back();
        for (int side = 0; side <= 12; ++side) {
            const double turn = side % 12 * glm::pi<double>() / 6;
            ring.push_back(outward * (pot.radius(height) + (25 + 4 * std::cos(turn)) * std::cos(bend)) +
                           glm::dvec3(-outward.y, outward.x, 0) * (7 * std::sin(turn)) +
                           glm::dvec3(0, 0, height + 4 * std::cos(turn) * std::sin(bend)));
        }
    }
    return rings;
}

} // namespace

double ThrownPot::capacity() const {
    constexpr int slices = 20'000;
    const double shoulder = height - wall / 2;
    double volume = 0;
    for (int slice = 0; slice < slices; ++slice) {
        const double level = glm::mix(wall, height, (slice + 0.5) / slices);
        const double inner =
            level < shoulder ? radius(level) - wall
                             : radius(shoulder) - wall / 2 - std::sqrt(wall * wall / 4 - std::pow(level - shoulder, 2));
        volume += glm::pi<double>() * inner * inner * (height - wall) / slices;
    }
    return volume;
}

FindFacets ThrownPot::facets() const {
    std::mt19937 random(5);
    const auto scatter = [&] { return noise * std::sqrt(12.0) * (double(random()) / 0x1p32 - 0.5); };
    FindGrid grid;
    for (int sector = 0; sector <= sectors; ++sector) {
        const double share = double(sector) / sectors;
        const double reach = 0.6 + 0.35 * std::sin(glm::pi<double>() * share) + 0.05 * std::sin(19 * share);
        auto& meridian = grid.emplace_back();
        for (const glm::dvec2 point : thrownProfile(*this, depth ? height - *depth * reach : 0)) {
            const double jag = depth ? 0.1 * (share - 0.5) * std::sin((height - point.y) / 5) : 0;
            const double azimuth = glm::radians(arc) * (share + jag);
            const double out = point.x * (1 + ovality * std::cos(2 * azimuth));
            const glm::dvec3 error{scatter(), scatter(), scatter()};
            meridian.push_back(glm::dvec3(out * std::cos(azimuth), out * std::sin(azimuth), point.y) +
                               (out > 0 ? error : glm::dvec3(0)));
        }
        if (depth)
            meridian.push_back(meridian.front());
    }
    FindFacets all;
    if (arc == 360) {
        grid.back() = grid.front();
    } else {
        const auto halvesOf = [&](const std::vector<glm::dvec3>& edge) {
            const auto end = edge.rbegin() + (depth ? 1 : 0);
            const auto count = (edge.rend() - end + 1) / 2;
            return FindGrid{{end, end + count}, {edge.begin(), edge.begin() + count}};
        };
        addFindGrid(all, halvesOf(grid.front()));
        const FindGrid last = halvesOf(grid.back());
        addFindGrid(all, {last[1], last[0]});
    }
    addFindGrid(all, grid);
    if (hasHandle)
        addFindGrid(all, handleOf(*this));
    return all;
}

FindFacets tabletFacets(const std::function<double(glm::dvec2)>& heightAt, double step) {
    FindGrid grid(size_t(std::lround(60 / step)) + 1);
    for (size_t column = 0; column < grid.size(); ++column)
        for (long row = 0; row <= std::lround(40 / step); ++row) {
            const glm::dvec2 place(double(column) * step - 30, double(row) * step - 20);
            grid[column].emplace_back(place, heightAt(place));
        }
    FindFacets facets;
    addFindGrid(facets, grid);
    return facets;
}

double grooveDepthAt(glm::dvec2 place) {
    return 0.08 * (1 - glm::smoothstep(0.25, 0.75, std::min(std::abs(place.x), std::abs(place.y))));
}

FindFacets movedFacets(FindFacets facets, const glm::dmat4& matrix) {
    for (glm::dvec3& point : facets)
        point = transformed(matrix, point);
    return facets;
}

std::string stlOfFacets(const FindFacets& facets) {
    std::string bytes(80, ' ');
    const auto append = [&](auto value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); };
    append(uint32_t(facets.size() / 3));
    for (size_t first = 0; first < facets.size(); first += 3) {
        append(std::array<glm::vec3, 4>{glm::vec3(0), facets[first], facets[first + 1], facets[first + 2]});
        append(uint16_t(0));
    }
    return bytes;
}

std::shared_ptr<const Scene> sceneOfFacets(const FindFacets& facets) {
    std::vector<glm::vec3> normals;
    std::vector<uint32_t> indices;
    for (size_t corner = 0; corner < facets.size(); ++corner) {
        const glm::dvec3* first = &facets[corner - corner % 3];
        const glm::dvec3 normal = glm::cross(first[1] - first[0], first[2] - first[0]);
        normals.emplace_back(normal / (glm::length(normal) + 1e-30));
        indices.push_back(uint32_t(corner));
    }
    Mesh mesh{.positions = std::vector<glm::vec3>(facets.begin(), facets.end()), .normals = std::move(normals)};
    mesh.indices = std::move(indices);
    mesh.buildRuns();
    Scene scene{.name = "find", .nodes = {{.name = "find", .meshes = {0}}}, .materials = {{}}, .statesUnits = true};
    scene.meshes.push_back(std::make_shared<Mesh>(mesh));
    scene.upAxis = UpAxis::Z;
    scene.metresPerUnit = 0.001;
    return std::make_shared<Scene>(scene);
}

} // namespace oriel::test
