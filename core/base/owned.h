#pragma once

#include <memory>

namespace oriel {

template <auto Release>
struct Releaser {
    void operator()(auto* object) const { Release(object); }
};

template <class T, auto Release>
using Owned = std::unique_ptr<T, Releaser<Release>>;

} // namespace oriel
