#pragma once

#include "core/import/formats/ifc/modelling.h"
#include "core/scene/model/material.h"

#include <tuple>

namespace oriel::ifc {

/// What a surface is to look like, in a form that is cheap to copy and compare.
struct Paint {
    enum Kind : uint32_t {
        None,
        Style,    ///< `key` is the id of an IfcSurfaceStyle,
        Unstyled, ///< or of an IfcMaterial that has no style,
        Colour,   ///< or sRGB and opacity in bytes.
        Plain
    };
    /// The look of a class of product, where the file gives none.
    enum Custom : uint32_t { Grey, Glazing, Air, Ground };

    Kind kind = None;
    Custom custom = Grey;
    uint64_t key = 0;

    explicit operator bool() const { return kind != None; }
    bool operator==(const Paint&) const = default;
    bool operator<(const Paint& other) const {
        return std::tie(kind, custom, key) < std::tie(other.kind, other.custom, other.key);
    }
};

/// None unless the file styles this very item.
Paint paintOfItem(const Value& item, Modelling& modelling);
/// From a face set's colour map; empty if it has none.
std::vector<Paint> paintsOfFaces(const Value& faceSet, const Modelling& modelling);
/// By its material or its class, for those of its items that have no style.
Paint paintOfProduct(const Value& product, Modelling& modelling);

struct MaterialUse {
    Value material;
    Value thickness = {}; ///< Of a layer.
};
/// Its own, or else those of its type.
std::vector<MaterialUse> materialsOf(const Value& product, const Relations& relations);

Material materialOf(Paint paint, const StepFile& file);

} // namespace oriel::ifc
