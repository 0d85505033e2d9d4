#pragma once

#include <glib.h>

#include <memory>
#include <string>

/// Owners for what GLib hands out.
namespace oriel {

template <auto Release>
struct Releaser {
    void operator()(auto* object) const { Release(object); }
};

template <class T, auto Release>
using Owned = std::unique_ptr<T, Releaser<Release>>;

using GlibText = Owned<char, g_free>;

/// The message of a failed call, whose error it frees.
inline std::string takeMessage(GError* error) {
    return Owned<GError, g_error_free>(error)->message;
}

} // namespace oriel
