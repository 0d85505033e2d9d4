#pragma once

#include "core/base/owned.h"

#include <glib.h>

#include <string>

/// Owners for what GLib hands out.
namespace oriel {

using GlibText = Owned<char, g_free>;

/// The message of a failed call, whose error it frees.
inline std::string takeMessage(GError* error) {
    return Owned<GError, g_error_free>(error)->message;
}

} // namespace oriel
