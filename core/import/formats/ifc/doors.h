#pragma once

#include "core/import/formats/ifc/products.h"

namespace oriel::ifc {

/// Still without their node. There are none for a product that is no hinged door, or does not say how it opens.
std::vector<DoorSwing> swingsOf(const Product& product, std::span<const Form> forms, const Relations& relations);

} // namespace oriel::ifc
