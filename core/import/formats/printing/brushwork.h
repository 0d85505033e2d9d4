#pragma once

#include "core/import/formats/printing/shell.h"

namespace oriel::printing {

struct PaintedTriangle {
    glm::uvec3 vertices;
    unsigned filament; ///< From 1; 0 where it is not painted.
};

/// The pieces into which a slicer's brush has cut a triangle, by its `paint_color` or `mmu_segmentation`. Their new
/// vertices join the shell. Empty if the code is not understood.
std::vector<PaintedTriangle> paintedPieces(std::string_view code, glm::uvec3 triangle, Shell& shell);

} // namespace oriel::printing
