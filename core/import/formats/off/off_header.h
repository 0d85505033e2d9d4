#pragma once

#include "core/import/formats/text_scanner.h"

/// Geomview's object file format, whose keyword is [ST][C][N][4][n]OFF.
namespace oriel::off {

struct Header {
    bool hasUvs = false;
    bool hasColours = false;
    bool hasNormals = false;
    bool isHomogeneous = false; ///< Each position has one more number, which divides the others.
    bool isBinary = false;
    size_t dimensions = 3;
    size_t vertices = 0;
    size_t faces = 0;
    size_t length = 0; ///< Bytes.

    /// The numbers that a vertex has before its colour.
    size_t leadingValues() const { return dimensions + (isHomogeneous ? 1 : 0) + (hasNormals ? 3 : 0); }
    size_t trailingValues() const { return hasUvs ? 2 : 0; }
};

/// Throws Error.
Header readHeader(std::string_view bytes);

} // namespace oriel::off
