#pragma once

#include "core/import/formats/cad/cad_model.h"

#include <Message_ProgressRange.hxx>
#include <TopoDS_Shape.hxx>

#include <map>

namespace oriel::cad {

/// What a file says of one solid, shell, face or edge within a part.
struct Styled {
    TopoDS_Shape shape;
    Paint paint;
    bool isHidden = false;
};

using SolidNames = std::map<const TopoDS_TShape*, std::string>;

/// Strays from the true surfaces by a thousandth of the part's size at most. Adds to `lostFaces`.
std::vector<Body> bodiesOf(const TopoDS_Shape& part, std::vector<Styled> styles, const SolidNames& names,
                           const Message_ProgressRange& progress, size_t& lostFaces);

} // namespace oriel::cad
