#pragma once

#include "core/import/geometry/corners.h"

#include <optional>
#include <string>

/// OBJ text is read in chunks of whole lines, on all processors: once to count vertices, once for everything.
namespace oriel::obj {

struct Counts {
    size_t positions = 0;
    size_t uvs = 0;
    size_t normals = 0;
};

/// An `s` statement, and its place among the faces of a stretch.
struct Smoothing {
    static constexpr uint32_t off = 0;

    uint32_t group = off;
    size_t trianglesBefore = 0;
    size_t polygonsBefore = 0;
};

/// The primitives between two statements that change the object or the material.
struct Stretch {
    std::optional<std::string> object; ///< What the statement before them changed.
    std::optional<std::string> group;
    std::optional<std::string> material;
    CornerLists triangles;
    CornerLists polygons;
    std::vector<uint32_t> polygonSizes;
    CornerLists lines;
    CornerLists points;
    std::vector<Smoothing> smoothings;
};

struct Chunk {
    std::string_view text;
    Counts before; ///< In earlier chunks.
    std::vector<Stretch> stretches;
    std::vector<std::string> libraries;
    std::vector<std::pair<uint32_t, glm::vec3>> colours; ///< By position, in the file's own range.
    std::vector<glm::u8vec4> paintedColours;             ///< From ZBrush's comments, for the positions in turn.
    std::string unknownKeyword;
};

std::vector<Chunk> splitIntoChunks(std::string_view text);
Counts countVertices(std::string_view text);
/// The first position of the text, or zero.
glm::dvec3 firstPosition(std::string_view text);
/// Puts vertices into their places in `pools`, whose lists already have their final lengths. Throws Error.
void parseChunk(Chunk& chunk, std::string_view whole, MeshData& pools);

} // namespace oriel::obj
