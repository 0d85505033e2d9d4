#include "core/import/demo/shapes.h"

namespace oriel::demo {
namespace {

using Stroke = std::vector<glm::vec2>;

/// Joins rings of equally many vertices, which are the mesh's only ones.
void stitch(MeshData& mesh, uint32_t ringSize) {
    for (uint32_t a = 0; a + ringSize < mesh.positions.size(); ++a) {
        const uint32_t b = a - a % ringSize + (a + 1) % ringSize;
        for (const glm::uvec3 face : {glm::uvec3(a, b, b + ringSize), glm::uvec3(a, b + ringSize, a + ringSize)}) {
            const auto differ = [&](int one, int other) {
                return mesh.positions[face[one]] != mesh.positions[face[other]];
            };
            if (differ(0, 1) && differ(1, 2) && differ(2, 0))
                mesh.indices.insert(mesh.indices.end(), {face.x, face.y, face.z});
        }
    }
}

Stroke operator+(Stroke first, const Stroke& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// Within a box 0.6 wide and 1 high.
std::vector<Stroke> strokesOf(char letter) {
    const Stroke stem = {{0, -.06}, {0, 1.06}};
    const auto bar = [](float y, float length) { return Stroke{{0, y}, {length, y}}; };
    const std::map<char, std::vector<Stroke>> letters = {
        {'A', {{{-.06, -.05}, {.3, 1.04}}, {{.3, 1.04}, {.66, -.05}}, {{.08, .3}, {.52, .3}}}},
        {'E', {stem, bar(0, .56), bar(.52, .48), bar(1, .56)}},
        {'H', {stem, bar(.52, .6), {{.6, -.06}, {.6, 1.06}}}},
        {'I', {{{.3, -.06}, {.3, 1.06}}, {{.1, 0}, {.5, 0}}, {{.1, 1}, {.5, 1}}}},
        {'L', {stem, bar(0, .56)}},
        {'N', {stem, {{.01, 1.02}, {.59, -.02}}, {{.6, -.06}, {.6, 1.06}}}},
        {'O', {arc({.3, .5}, {.37, .51}, 0, 362, 28)}},
        {'R',
         {stem,
          Stroke{{0, 1}} + arc({.28, .73}, {.27, .27}, 90, -90, 10) + Stroke{{0, .46}},
          {{.26, .46}, {.6, -.04}}}},
        {'S', {arc({.3, .755}, {.27, .255}, 25, 272, 12), arc({.3, .245}, {.29, .255}, 92, -160, 12)}},
        {'T', {{{.3, -.06}, {.3, 1}}, {{-.06, 1}, {.66, 1}}}},
        {'U', {Stroke{{0, 1.06}} + arc({.3, .3}, {.3, .3}, 180, 360, 12) + Stroke{{.6, 1.06}}}},
        {'W',
         {{{-.16, 1.05}, {.06, -.04}}, {{.06, -.04}, {.3, .8}}, {{.3, .8}, {.54, -.04}}, {{.54, -.04}, {.76, 1.05}}}}};
    return letters.at(letter);
}

} // namespace

void add(MeshData& whole, const MeshData& part, const glm::mat4& wholeFromPart) {
    for (const uint32_t index : part.indices)
        whole.indices.push_back(index + uint32_t(whole.positions.size()));
    for (const glm::vec3 position : part.positions)
        whole.positions.emplace_back(wholeFromPart * glm::vec4(position, 1));
}

glm::mat4 at(glm::vec3 position, float yawDegrees) {
    return glm::rotate(glm::translate(glm::mat4(1), position), glm::radians(yawDegrees), {0, 1, 0});
}

MeshData block(glm::vec3 min, glm::vec3 max) {
    MeshData mesh;
    add(mesh, band({{min.x, min.y}, {max.x, min.y}}, {{min.x, max.y}, {max.x, max.y}}, max.z - min.z),
        at({0, 0, (min.z + max.z) / 2}));
    return mesh;
}

MeshData turned(const std::vector<glm::vec2>& profile, int sides, int flutes) {
    MeshData mesh;
    for (const glm::vec2 point : profile)
        for (int side = 0; side < sides; ++side) {
            const float angle = glm::two_pi<float>() * float(side) / float(sides);
            const float radius = point.x * (1 - 0.09F * std::abs(std::sin(angle * float(flutes) / 2)));
            mesh.positions.emplace_back(radius * std::sin(angle), point.y, radius * std::cos(angle));
        }
    stitch(mesh, uint32_t(sides));
    return mesh;
}

MeshData ball(float radius, int sides) {
    std::vector<glm::vec2> profile = arc({0, 0}, glm::vec2(radius), -90, 90, sides / 2);
    profile.front().x = profile.back().x = 0;
    return turned(profile, sides);
}

MeshData band(const std::vector<glm::vec2>& lower, const std::vector<glm::vec2>& upper, float depth) {
    MeshData mesh;
    for (size_t index = 0; index < lower.size(); ++index)
        mesh.positions.insert(mesh.positions.end(), {{lower[index], -depth / 2},
                                                     {upper[index], -depth / 2},
                                                     {upper[index], depth / 2},
                                                     {lower[index], depth / 2}});
    stitch(mesh, 4);
    const auto last = uint32_t(mesh.positions.size() - 4);
    mesh.indices.insert(mesh.indices.end(), {0, 2, 1, 0, 3, 2, last, last + 1, last + 2, last, last + 2, last + 3});
    return mesh;
}

std::vector<glm::vec2> arc(glm::vec2 centre, glm::vec2 radii, float from, float to, int steps) {
    std::vector<glm::vec2> points;
    for (int step = 0; step <= steps; ++step) {
        const float angle = glm::radians(glm::mix(from, to, float(step) / float(steps)));
        points.push_back(centre + radii * glm::vec2(std::cos(angle), std::sin(angle)));
    }
    return points;
}

MeshData lettering(std::string_view text, float depth) {
    constexpr float advance = 1.02F;
    constexpr float halfWeight = 0.06F;
    MeshData mesh;
    float left = -(advance * float(text.size() - 1) + 0.6F) / 2;
    for (const char letter : text) {
        for (const Stroke& stroke : strokesOf(letter)) {
            std::array<Stroke, 2> sides;
            for (size_t index = 0; index < stroke.size(); ++index) {
                const glm::vec2 along =
                    glm::normalize(stroke[std::min(index + 1, stroke.size() - 1)] - stroke[index > 0 ? index - 1 : 0]);
                sides[0].push_back(stroke[index] + halfWeight * glm::vec2(along.y, -along.x));
                sides[1].push_back(stroke[index] - halfWeight * glm::vec2(along.y, -along.x));
            }
            add(mesh, band(sides[0], sides[1], depth), at({left, 0, 0}));
        }
        left += advance;
    }
    return mesh;
}

} // namespace oriel::demo
