#pragma once

#include "core/import/formats/ifc/shell.h"
#include "core/import/geometry/mesh_data.h"

namespace oriel::ifc {

/// One mesh for each paint, smooth where facets stand for a curved surface and flat elsewhere.
std::map<Paint, MeshData> meshesOf(std::vector<Shell> shells, const Modelling& modelling);

} // namespace oriel::ifc
