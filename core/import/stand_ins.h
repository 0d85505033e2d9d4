#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace oriel {

/// What a download left in a file's place: "a Git LFS pointer" or "a saved web page (HTML)". Nothing for other files.
std::optional<std::string> standInKind(std::string_view bytes);

} // namespace oriel
