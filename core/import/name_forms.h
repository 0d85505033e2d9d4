#pragma once

#include "core/base/text.h"

namespace oriel {

/// The same for all names that Windows or macOS take to be the same: letter case and the form of accents are gone.
std::string foldedName(const std::string& name);

/// Windows programs write names in their country's code page, and no file says which. This gives, in UTF-8, the text
/// that the bytes are in each code page where they are text at all; nothing for ASCII.
Texts codePageReadings(const std::string& bytes);

} // namespace oriel
