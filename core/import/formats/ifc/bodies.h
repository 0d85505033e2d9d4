#pragma once

#include "core/import/formats/ifc/shell.h"

namespace oriel::ifc {

/// The items of one representation that are not mapped from others, where a product puts them.
struct Piece {
    Value representation;
    glm::dmat4 productFromPiece{1};
    Paint paint = {}; ///< For items that have none.
};

/// Of the representation that shows a product's body. Throws Error.
std::vector<Piece> piecesOf(const Value& product, Modelling& modelling);
/// In the piece's own space. Items that fail are left out, and noted.
std::vector<Shell> shellsOfPiece(const Piece& piece, Modelling& modelling);

/// Those that have to be cut from it: its own, and those of the elements that it is a part of.
std::vector<Value> openingsOf(const Value& product, const Relations& relations);
/// All pieces in the product's space, less the openings. What fails is noted.
std::vector<Shell> cutBody(std::span<const Piece> pieces, const glm::dmat4& worldFromProduct,
                           std::span<const Value> openings, Modelling& modelling);

} // namespace oriel::ifc
