#include "core/import/formats/obj/tiles.h"

#include "core/base/text.h"

#include <cmath>
#include <vector>

namespace oriel::obj {
namespace {

/// Of a tile's width. Rounding, or an island that touches the border, is no reason to cut.
constexpr float overhang = 0.002F;

/// The part of a convex outline on one side of a line. Its points are weights of a triangle's corners, and `distances`
/// are those corners' own from the line; what is negative goes.
std::vector<glm::vec3> clipped(const std::vector<glm::vec3>& outline, glm::vec3 distances) {
    std::vector<glm::vec3> kept;
    for (size_t index = 0; index < outline.size(); ++index) {
        const glm::vec3 next = outline[(index + 1) % outline.size()];
        const float from = glm::dot(outline[index], distances);
        const float to = glm::dot(next, distances);
        if (from >= 0)
            kept.push_back(outline[index]);
        if (from * to < 0)
            kept.push_back(glm::mix(outline[index], next, from / (from - to)));
    }
    return kept;
}

class TileSorter {
public:
    TileSorter(const CornerLists& triangles, MeshData& pools) : m_triangles(triangles), m_pools(pools) {}

    std::map<Tile, CornerLists> run(const glm::mat3x2& transform) {
        for (size_t first = 0; first < m_triangles.positions.size(); first += 3) {
            glm::mat2x3 places; // All three u, and all three v.
            for (int corner = 0; corner < 3; ++corner) {
                const uint32_t uv = indexAt(m_triangles.uvs, first + size_t(corner));
                const glm::vec2 place =
                    transform * glm::vec3(uv == CornerLists::none ? glm::vec2(0, 1) : m_pools.uvs[0][uv], 1);
                places[0][corner] = place.x;
                places[1][corner] = 1 - place.y;
            }
            add(first, places);
        }
        return std::move(m_tiles);
    }

private:
    static uint32_t indexAt(const std::vector<uint32_t>& list, size_t corner) {
        return list.empty() ? CornerLists::none : list[corner];
    }

    /// The first and last tile along one axis. −1 and `count` stand for all beyond the grid.
    static glm::ivec2 reach(glm::vec3 places, int count) {
        const auto cell = [&](float place) { return place >= 0 ? int(std::min(place, float(count))) : -1; };
        const int first = cell(std::min({places.x, places.y, places.z}) + overhang);
        const int last = cell(std::max({places.x, places.y, places.z}) - overhang);
        return first <= last ? glm::ivec2(first, last) : glm::ivec2(cell((places.x + places.y + places.z) / 3));
    }

    CornerLists& listsOf(Tile tile) { return m_tiles[tile.isInGrid() ? tile : Tile{-1, -1}]; }

    void add(size_t first, const glm::mat2x3& places) {
        const glm::ivec2 across = reach(places[0], Tile::columns);
        const glm::ivec2 up = reach(places[1], Tile::rows);
        if (across[0] == across[1] && up[0] == up[1]) {
            CornerLists& lists = listsOf({across[0], up[0]});
            for (size_t corner = first; corner < first + 3; ++corner)
                lists.add(m_triangles.positions[corner], indexAt(m_triangles.uvs, corner),
                          indexAt(m_triangles.normals, corner));
            return;
        }
        const auto within = [](std::vector<glm::vec3> outline, glm::vec3 along, int cell, glm::ivec2 cells) {
            if (cell > cells[0])
                outline = clipped(outline, along - float(cell));
            return cell < cells[1] ? clipped(outline, float(cell + 1) - along) : outline;
        };
        for (int u = across[0]; u <= across[1]; ++u) {
            const auto strip = within({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, places[0], u, across);
            for (int v = up[0]; v <= up[1]; ++v)
                addPiece(first, within(strip, places[1], v, up), {u, v});
        }
    }

    void addPiece(size_t first, const std::vector<glm::vec3>& outline, Tile tile) {
        for (size_t last = 2; last < outline.size(); ++last)
            for (const glm::vec3 weights : {outline[0], outline[last - 1], outline[last]}) {
                if (!m_pools.colours.empty())
                    m_pools.colours.push_back(m_pools.colours[m_triangles.positions[first]]);
                listsOf(tile).add(addBetween(m_pools.positions, m_triangles.positions, first, weights),
                                  addBetween(m_pools.uvs[0], m_triangles.uvs, first, weights),
                                  addBetween(m_pools.normals, m_triangles.normals, first, weights));
            }
    }

    template <class T>
    static uint32_t addBetween(std::vector<T>& pool, const std::vector<uint32_t>& list, size_t first,
                               glm::vec3 weights) {
        T sum(0);
        for (int corner = 0; corner < 3; ++corner) {
            const uint32_t index = indexAt(list, first + size_t(corner));
            if (index == CornerLists::none)
                return index;
            sum += weights[corner] * pool[index];
        }
        pool.push_back(sum);
        return uint32_t(pool.size() - 1);
    }

    const CornerLists& m_triangles;
    MeshData& m_pools;
    std::map<Tile, CornerLists> m_tiles;
};

} // namespace

std::string nameOfTile(std::string name, Tile tile) {
    const auto text = [](int number) { return std::to_string(number); };
    for (const char* token : {"<UDIM>", "<udim>", "%(UDIM)d"})
        name = replaced(std::move(name), token, text(tile.number()));
    for (const char* token : {"<UVTILE>", "<uvtile>"})
        name = replaced(std::move(name), token, "u<U>_v<V>");
    // Mudbox counts from 1, and ZBrush from 0.
    name = replaced(replaced(std::move(name), "<U>", text(tile.u + 1)), "<V>", text(tile.v + 1));
    return replaced(replaced(std::move(name), "<u>", text(tile.u)), "<v>", text(tile.v));
}

bool namesTiles(const std::string& name) {
    return nameOfTile(name, {}) != name;
}

std::map<Tile, CornerLists> sortIntoTiles(const CornerLists& triangles, const glm::mat3x2& transform, MeshData& pools) {
    return TileSorter(triangles, pools).run(transform);
}

} // namespace oriel::obj
