#pragma once

#include "core/import/geometry/corners.h"

#include <map>
#include <string>

/// A UDIM texture is a set of files, one for each unit square of texture coordinates.
namespace oriel::obj {

struct Tile {
    static constexpr int columns = 10;
    static constexpr int rows = 100;

    int u = 0;
    int v = 0; ///< Upward, as in the file.

    bool isInGrid() const { return u >= 0 && u < columns && v >= 0 && v < rows; }
    int number() const { return 1001 + u + columns * v; }
    auto operator<=>(const Tile&) const = default;
};

/// Whether a file's name has a place for a tile's number, such as `<UDIM>`.
bool namesTiles(const std::string& name);
std::string nameOfTile(std::string name, Tile tile);

/// Triangles that cross a border are cut along it, which adds vertices to `pools`. All that lie outside the grid come
/// under one tile. `transform` is the texture's own.
std::map<Tile, CornerLists> sortIntoTiles(const CornerLists& triangles, const glm::mat3x2& transform, MeshData& pools);

} // namespace oriel::obj
