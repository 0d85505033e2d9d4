#pragma once

#include "core/base/text.h"

#include <concepts>

namespace oriel {

/// An enum whose values count from 0, with a `namesOf` overload beside it that lists them in order.
template <class T>
concept NamedEnum = std::is_enum_v<T> && requires(T value) {
    { namesOf(value) } -> std::same_as<Texts>;
};

template <NamedEnum T>
std::string nameOf(T value) {
    return namesOf(value).at(size_t(value));
}

} // namespace oriel
