#pragma once

#include "core/import/formats/ifc/step_file.h"

namespace oriel::ifc {

/// IfcWall for IFCWALL; empty for a type that is no product, which is a thing with a place.
std::string productClassOf(std::string_view type);

inline bool isSpace(const Value& product) {
    return product.is("IFCSPACE", "IFCSPATIALZONE", "IFCEXTERNALSPATIALELEMENT");
}

inline bool isOpening(const Value& product) {
    return product.is("IFCOPENINGELEMENT", "IFCOPENINGSTANDARDCASE", "IFCVOIDINGFEATURE", "IFCEARTHWORKSCUT",
                      "IFCCHAMFEREDGEFEATURE", "IFCROUNDEDEDGEFEATURE");
}

} // namespace oriel::ifc
