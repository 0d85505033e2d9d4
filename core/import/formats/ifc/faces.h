#pragma once

#include "core/import/formats/ifc/shell.h"

#include <optional>

namespace oriel::ifc {

/// A B-rep, a surface model, a face set or a bounded surface. Nothing for other kinds of item. Throws Error.
std::optional<std::vector<Shell>> facedShape(const Value& item, Modelling& modelling);

} // namespace oriel::ifc
