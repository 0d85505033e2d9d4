#pragma once

#include "core/base/text.h"

#include <algorithm>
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

template <NamedEnum T>
std::optional<T> valueNamed(std::string_view name) {
    const Texts names = namesOf(T{});
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(T(found - names.begin()));
}

} // namespace oriel
