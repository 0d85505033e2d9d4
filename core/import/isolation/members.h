#pragma once

#include <tuple>

/// The members of any plain struct, found by the compiler, so that none can be forgotten. Boost.PFR does the same, but
/// Debian 12's default Boost is too old to have it.
namespace oriel {
namespace reflection {

struct AnyMember {
    template <class T>
    operator T() const;
};

/// An aggregate can be made from as many values as it has members, and from no more.
template <class T, class... Members>
consteval size_t memberCount() {
    if constexpr (requires { T{Members()..., AnyMember()}; })
        return memberCount<T, Members..., AnyMember>();
    else
        return sizeof...(Members);
}

} // namespace reflection

/// References to all members, in order.
template <class T>
auto membersOf(T& value) {
    constexpr size_t count = reflection::memberCount<T>();
    static_assert(count >= 1 && count <= 26, "add a line below");
// clang-format off
#define ORIEL_MEMBERS(number, ...) if constexpr (count == (number)) { auto& [__VA_ARGS__] = value; return std::tie(__VA_ARGS__); }
    ORIEL_MEMBERS(1, a)
    ORIEL_MEMBERS(2, a, b)
    ORIEL_MEMBERS(3, a, b, c)
    ORIEL_MEMBERS(4, a, b, c, d)
    ORIEL_MEMBERS(5, a, b, c, d, e)
    ORIEL_MEMBERS(6, a, b, c, d, e, f)
    ORIEL_MEMBERS(7, a, b, c, d, e, f, g)
    ORIEL_MEMBERS(8, a, b, c, d, e, f, g, h)
    ORIEL_MEMBERS(9, a, b, c, d, e, f, g, h, i)
    ORIEL_MEMBERS(10, a, b, c, d, e, f, g, h, i, j)
    ORIEL_MEMBERS(11, a, b, c, d, e, f, g, h, i, j, k)
    ORIEL_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
    ORIEL_MEMBERS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    ORIEL_MEMBERS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    ORIEL_MEMBERS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    ORIEL_MEMBERS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    ORIEL_MEMBERS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    ORIEL_MEMBERS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    ORIEL_MEMBERS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
    ORIEL_MEMBERS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
    ORIEL_MEMBERS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
    ORIEL_MEMBERS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
    ORIEL_MEMBERS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
    ORIEL_MEMBERS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
    ORIEL_MEMBERS(25, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y)
    ORIEL_MEMBERS(26, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z)
#undef ORIEL_MEMBERS
    // clang-format on
}

} // namespace oriel
