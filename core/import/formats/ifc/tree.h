#pragma once

#include "core/import/formats/ifc/products.h"
#include "core/import/scene_builder.h"

namespace oriel::ifc {

/// Adds the products as nodes, by site, building and storey, with their meshes; and lists the storeys and rooms.
void addProducts(Catalogue catalogue, const StepFile& file, const Relations& relations, SceneBuilder& builder);
/// Never empty.
std::string nameOf(const Product& product);

} // namespace oriel::ifc
