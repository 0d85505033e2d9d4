#pragma once

#include "core/base/error.h"
#include "core/params/field_json.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <climits>

/// Nearly every property of glTF is optional, so these give a default for one that is absent or of another type.
/// tinygltf would read them for us, but it refuses or drops much that the specification allows.
namespace oriel::gltf {

/// Follows keys into objects; null where one is not there.
template <class... Keys>
const Json& member(const Json& object, std::string_view key, Keys... deeper) {
    static const Json nothing;
    const auto found = object.find(key);
    const Json& value = found == object.end() ? nothing : *found;
    if constexpr (sizeof...(deeper) > 0)
        return member(value, deeper...);
    else
        return value;
}

inline double numberOr(const Json& value, double usual) {
    return value.is_number() ? value.get<double>() : usual;
}

inline std::string textOf(const Json& value) {
    return value.is_string() ? value.get<std::string>() : "";
}

/// Negative for none.
inline int indexOf(const Json& value) {
    return int(std::clamp(numberOr(value, -1), -1.0, double(INT_MAX)));
}

/// A count, a length or an offset; 0 for none. Throws Error.
inline size_t sizeOf(const Json& value) {
    const double size = numberOr(value, 0);
    if (size < 0 || size > 1e15)
        throw Error("it gives " + value.dump() + " as a length or a count");
    return size_t(size);
}

template <class Vector>
Vector vectorOr(const Json& value, Vector usual) {
    for (int part = 0; value.is_array() && part < Vector::length() && size_t(part) < value.size(); ++part)
        usual[part] = typename Vector::value_type(numberOr(value[size_t(part)], usual[part]));
    return usual;
}

template <class List>
const auto& entry(const List& list, int64_t index, std::string_view what) {
    if (index < 0 || size_t(index) >= list.size())
        throw Error("it refers to " + std::string(what) + " " + std::to_string(index) + ", which is not there");
    return list[size_t(index)];
}

} // namespace oriel::gltf
