#include "core/view/show/warp_mesh.h"

#include "core/base/error.h"
#include "core/base/file_bytes.h"
#include "core/base/text.h"

#include <tbb/parallel_for.h>

namespace oriel {
namespace {

constexpr size_t mostWarpMegabytes = 64;

/// Of each line that has any, with the line's number.
std::vector<std::pair<size_t, std::vector<double>>> numbersByLine(std::string_view text) {
    std::vector<std::pair<size_t, std::vector<double>>> lines;
    for (size_t number = 1; !text.empty(); ++number) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        std::vector<double> numbers;
        for (line = trimmed(line); !line.empty();) {
            const std::string_view word = line.substr(0, line.find_first_of(" \t"));
            const auto value = parseNumber(word);
            if (!value || std::abs(*value) > 1e9)
                throw Error("line " + std::to_string(number) + " has " + inQuotes(word.substr(0, 40)) +
                            ", which is not a number of a warp mesh");
            numbers.push_back(*value);
            line = trimmed(line.substr(word.size()));
        }
        if (!numbers.empty())
            lines.emplace_back(number, std::move(numbers));
    }
    return lines;
}

bool isUsed(const WarpMesh::Node& node) {
    const glm::vec2 uv(node.source);
    return node.source.z >= 0 && glm::clamp(uv, 0.0F, 1.0F) == uv;
}

WarpMesh parseWarpMesh(std::string_view text) {
    const auto lines = numbersByLine(text);
    if (lines.size() < 2 || lines[0].second.size() != 1 || (lines[0].second[0] != 1 && lines[0].second[0] != 2) ||
        lines[1].second.size() != 2)
        throw Error("it is not a warp mesh, which starts with a line of 1 or 2, and one with its columns and rows");
    const glm::dvec2 grid(lines[1].second[0], lines[1].second[1]);
    if (grid != glm::floor(grid) || std::min(grid.x, grid.y) < 2)
        throw Error("a warp mesh needs whole numbers of columns and rows, from 2");
    if (grid.x * grid.y != double(lines.size() - 2))
        throw Error("it announces " + formatNumber(grid.x) + " × " + formatNumber(grid.y) + " nodes, and has " +
                    std::to_string(lines.size() - 2));

    WarpMesh mesh{.aspect = 0};
    std::vector<WarpMesh::Node> nodes;
    for (const auto& [line, numbers] : std::span(lines).subspan(2)) {
        if (numbers.size() != 5)
            throw Error("line " + std::to_string(line) + " must have five numbers: x, y, u, v and brightness");
        nodes.push_back({{numbers[0], numbers[1]}, {numbers[2], numbers[3], numbers[4]}});
        mesh.aspect = std::max(mesh.aspect, std::abs(numbers[0]));
    }
    const auto columns = size_t(grid.x);
    const bool closesOnItself = lines[0].second[0] == 1;
    for (size_t row = 0; row + 1 < size_t(grid.y); ++row)
        for (size_t column = 0; column + (closesOnItself ? 0 : 1) < columns; ++column) {
            const auto node = [&](size_t right, size_t up) {
                return nodes[(row + up) * columns + (column + right) % columns];
            };
            const std::array cell = {node(0, 0), node(1, 0), node(1, 1), node(0, 1)};
            if (std::ranges::all_of(cell, isUsed))
                mesh.triangles.insert(mesh.triangles.end(), {{cell[0], cell[1], cell[2]}, {cell[0], cell[2], cell[3]}});
        }
    if (mesh.triangles.empty() || mesh.aspect < 0.01 || mesh.aspect > 100)
        throw Error("none of its cells can be used; x must span the projector's aspect ratio, and u and v 0 to 1");
    return mesh;
}

double doubleArea(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

} // namespace

WarpMesh WarpMesh::read(const std::filesystem::path& file) {
    try {
        return parseWarpMesh(plainText(Bytes(readFile(file, mostWarpMegabytes))).view);
    } catch (const Error& error) {
        throw FileError(file, error.what());
    }
}

glm::ivec2 WarpMesh::sourceSizeFor(glm::ivec2 size, double sourceAspect) const {
    // For each triangle, the pixels that the whole picture would need for there to be as many as the projector has.
    std::vector<double> counts;
    for (const auto& [a, b, c] : triangles)
        if (const double share = doubleArea(glm::dvec2(a.source), glm::dvec2(b.source), glm::dvec2(c.source));
            share != 0)
            counts.push_back(std::abs(doubleArea(a.place, b.place, c.place) / share) * size.y * size.y / 4);
    std::ranges::sort(counts);
    const double pixels = counts.empty() ? 1 : counts[counts.size() * 3 / 4];
    const double height = std::min(std::sqrt(pixels / sourceAspect), 8192 / std::max(sourceAspect, 1.0));
    return glm::max(glm::ivec2(glm::round(glm::dvec2(sourceAspect, 1) * height)), 2);
}

void WarpMap::bend(const uint32_t* source, glm::ivec2 sourceSize, uint32_t* result) const {
    const auto read = [&](glm::ivec2 pixel) {
        const uint32_t word = source[size_t(pixel.y) * size_t(sourceSize.x) + size_t(pixel.x)];
        return glm::vec4(word >> 16 & 255, word >> 8 & 255, word & 255, 0);
    };
    tbb::parallel_for(0, m_size.y, [&](int y) {
        for (int x = 0; x < m_size.x; ++x) {
            const glm::uvec4 colour = glm::min(colourAt({x, y}, sourceSize, read, glm::vec4(0)) + 0.5F, 255.0F);
            result[size_t(y) * size_t(m_size.x) + size_t(x)] = 0xFF000000 | colour.r << 16 | colour.g << 8 | colour.b;
        }
    });
}

WarpMap::WarpMap(const WarpMesh& mesh, glm::ivec2 size)
    : m_size(size), m_sources(size_t(size.x) * size_t(size.y), glm::vec3(-1)) {
    // Meshes round their aspect ratio, and one that nearly fits is meant to fit.
    const double aspect = double(size.x) / size.y;
    const glm::dvec2 reach(std::abs(mesh.aspect / aspect - 1) < 0.01 ? mesh.aspect : aspect, -1);
    const auto inPixels = [&](const WarpMesh::Node& node) {
        return (node.place / reach + 1.0) / 2.0 * glm::dvec2(size) - 0.5;
    };
    for (const auto& nodes : mesh.triangles) {
        const glm::dvec2 a = inPixels(nodes[0]);
        const glm::dvec2 b = inPixels(nodes[1]);
        const glm::dvec2 c = inPixels(nodes[2]);
        const double area = doubleArea(a, b, c);
        const glm::ivec2 first = glm::clamp(glm::ceil(glm::min(a, glm::min(b, c))), glm::dvec2(0), glm::dvec2(size));
        const glm::ivec2 last =
            glm::clamp(glm::floor(glm::max(a, glm::max(b, c))), glm::dvec2(-1), glm::dvec2(size - 1));
        for (int y = first.y; y <= last.y && area != 0; ++y)
            for (int x = first.x; x <= last.x; ++x) {
                const glm::dvec2 pixel(x, y);
                const glm::vec3 weights =
                    glm::dvec3(doubleArea(pixel, b, c), doubleArea(a, pixel, c), doubleArea(a, b, pixel)) / area;
                if (std::min({weights.x, weights.y, weights.z}) >= -1e-6F)
                    m_sources[size_t(y) * size_t(size.x) + size_t(x)] =
                        glm::max(glm::mat3(nodes[0].source, nodes[1].source, nodes[2].source) * weights, 0.0F);
            }
    }
}

} // namespace oriel
