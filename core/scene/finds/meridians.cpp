#include "core/scene/finds/meridians.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace oriel {
namespace {

using MeridianPiece = std::array<glm::dvec2, 2>;

/// Of a triangle in the vessel's frame, with the half-plane that reaches towards `outward`, which is (x, z).
std::optional<MeridianPiece> pieceOn(const std::array<glm::dvec3, 3>& corners, glm::dvec2 outward) {
    const auto aside = [&](glm::dvec3 point) { return point.x * outward.y - point.z * outward.x; };
    MeridianPiece piece{};
    for (size_t edge = 0; edge < 3; ++edge) {
        glm::dvec3 before = corners[edge];
        glm::dvec3 beyond = corners[(edge + 1) % 3];
        const bool enters = aside(before) < 0;
        if (enters == (aside(beyond) < 0))
            continue;
        // Both triangles at an edge work from the same end, so they get the very same point.
        if (!enters)
            std::swap(before, beyond);
        const glm::dvec3 point = aside(beyond) == 0
                                     ? beyond
                                     : before + (beyond - before) * (aside(before) / (aside(before) - aside(beyond)));
        piece[enters ? 1 : 0] = {point.x * outward.x + point.z * outward.y, point.y};
    }
    if (piece[0] == piece[1] || (piece[0].x <= 0 && piece[1].x <= 0))
        return std::nullopt;
    for (size_t end = 0; end < 2; ++end)
        if (const glm::dvec2 other = piece[1 - end]; piece[end].x < 0)
            piece[end] = {0, std::lerp(other.y, piece[end].y, other.x / (other.x - piece[end].x))};
    return piece;
}

/// By where their ends lie, so that neither split vertices nor the winding of triangles count.
Meridian joinedMeridian(const std::vector<MeridianPiece>& pieces) {
    const auto pointOf = [&](size_t end) { return pieces[end / 2][end % 2]; };
    std::vector<size_t> ends(2 * pieces.size());
    std::iota(ends.begin(), ends.end(), 0);
    std::ranges::sort(ends, {}, [&](size_t end) { return std::tuple(pointOf(end).x, pointOf(end).y, end); });
    constexpr size_t none = ~size_t(0);
    std::vector<size_t> partner(ends.size(), none);
    for (size_t index = 1; index < ends.size(); ++index)
        if (pointOf(ends[index - 1]) == pointOf(ends[index]) && partner[ends[index - 1]] == none) {
            partner[ends[index - 1]] = ends[index];
            partner[ends[index]] = ends[index - 1];
        }

    Meridian meridian;
    std::vector<bool> isTaken(pieces.size());
    for (const bool startsAtLooseEnd : {true, false})
        for (size_t start = 0; start < ends.size(); ++start) {
            if (isTaken[start / 2] || (startsAtLooseEnd && partner[start] != none))
                continue;
            ProfileLine& line = meridian.lines.emplace_back(1, pointOf(start));
            for (size_t end = start; end != none && !isTaken[end / 2]; end = partner[end ^ 1]) {
                isTaken[end / 2] = true;
                line.push_back(pointOf(end ^ 1));
            }
            for (const glm::dvec2& point : line)
                meridian.bounds.add(glm::dvec3(point, 0));
        }
    return meridian;
}

double radiusBetween(glm::dvec2 from, glm::dvec2 to, double height) {
    return std::lerp(from.x, to.x, (height - from.y) / (to.y - from.y));
}

} // namespace

std::vector<double> Meridian::radiiAt(double height) const {
    std::vector<double> radii;
    for (const ProfileLine& line : lines)
        for (size_t index = 1; index < line.size(); ++index)
            if ((line[index - 1].y < height) != (line[index].y < height))
                radii.push_back(radiusBetween(line[index - 1], line[index], height));
    std::ranges::sort(radii, std::greater());
    return radii;
}

std::vector<double> Meridian::outerRadii(double lowest, double step, size_t count) const {
    std::vector<double> radii(count);
    for (const ProfileLine& line : lines)
        for (size_t index = 1; index < line.size(); ++index) {
            const auto [low, high] = std::minmax(line[index - 1].y, line[index].y);
            for (auto level = size_t(std::clamp(std::ceil((low - lowest) / step), 0.0, double(count)));
                 level < count && low < high && lowest + step * double(level) <= high; ++level)
                radii[level] =
                    std::max(radii[level], radiusBetween(line[index - 1], line[index], lowest + step * double(level)));
        }
    return radii;
}

Meridian Meridian::upsideDown() const {
    Meridian turned{lines, {}};
    for (ProfileLine& line : turned.lines)
        for (glm::dvec2& point : line) {
            point.y = -point.y;
            turned.bounds.add(glm::dvec3(point, 0));
        }
    return turned;
}

std::vector<Meridian> cutMeridians(const Stage& stage, const glm::dmat4& worldFromVessel, size_t count, double first) {
    const double step = 2 * std::numbers::pi / double(count);
    std::vector<glm::dvec2> outwards(count);
    for (size_t index = 0; index < count; ++index) {
        const double azimuth = glm::radians(first) + step * double(index);
        outwards[index] = {std::sin(azimuth), std::cos(azimuth)};
    }

    std::vector<std::vector<MeridianPiece>> pieces(count);
    for (const Instance& instance : stage.instances()) {
        const Mesh& mesh = *instance.mesh;
        if (mesh.primitive != Primitive::Triangles)
            continue;
        const glm::dmat4 vesselFromMesh = glm::inverse(worldFromVessel) * instance.worldFromMesh;
        const auto at = [&](size_t vertex) { return transformed(vesselFromMesh, glm::dvec3(mesh.positions[vertex])); };
        std::vector<float> places(mesh.positions.size()); // In steps from the first meridian.
        tbb::parallel_for(size_t(0), places.size(), [&](size_t vertex) {
            const glm::dvec3 point = at(vertex);
            places[vertex] =
                float(glm::mod((std::atan2(point.x, point.z) - glm::radians(first)) / step, double(count)));
        });
        const auto whole = float(count);
        for (size_t index = 0; index < mesh.primitiveCount(); ++index) {
            const uint32_t* corners = &mesh.indices[3 * index];
            const float start = places[corners[0]];
            const auto turnTo = [&](uint32_t vertex) {
                const float turn = places[vertex] - start;
                return turn + (turn > whole / 2 ? -whole : (turn < -whole / 2 ? whole : 0));
            };
            const auto [low, high] = std::minmax({0.0F, turnTo(corners[1]), turnTo(corners[2])});
            constexpr float rounding = 1e-3F;
            const int from = int(std::ceil(start + low - rounding));
            // One that the axis passes through meets them all.
            const int to =
                high - low > 0.49F * whole ? from + int(count) - 1 : int(std::floor(start + high + rounding));
            for (int place = from; place <= to; ++place) {
                const size_t meridian = size_t(place + int(count)) % count;
                if (const auto piece = pieceOn({at(corners[0]), at(corners[1]), at(corners[2])}, outwards[meridian]))
                    pieces[meridian].push_back(*piece);
            }
        }
    }
    std::vector<Meridian> meridians(count);
    tbb::parallel_for(size_t(0), count, [&](size_t index) { meridians[index] = joinedMeridian(pieces[index]); });
    return meridians;
}

} // namespace oriel
