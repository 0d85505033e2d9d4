#pragma once

#include "core/params/field.h"

#include <optional>

namespace oriel::ply {

enum class Type { Int8, Uint8, Int16, Uint16, Int32, Uint32, Float, Double };
enum class Encoding { Ascii, LittleEndian, BigEndian };

struct Property {
    std::string name; ///< In lower case, as are elements' names.
    Type type = Type::Float;
    std::optional<Type> countType; ///< Lists have one.
};

struct Element {
    std::string name;
    size_t count = 0;
    std::vector<Property> properties;

    /// The index of the property with any of these names; the number of properties if there is none.
    size_t find(std::initializer_list<std::string_view> names) const;
};

struct Header {
    Encoding encoding = Encoding::Ascii;
    std::vector<Element> elements;
    Texts textureFiles;
    size_t length = 0; ///< Bytes.
};

/// Throws Error.
Header readHeader(std::string_view bytes);

} // namespace oriel::ply
