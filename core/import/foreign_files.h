#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

/// Files that Oriel does not read, but can name. Each result is a cause for an Error, which says what to do instead.
namespace oriel {

/// A program's own format, or another that needs converting.
std::optional<std::string> foreignFormatByContent(std::string_view bytes);
std::optional<std::string> foreignFormatByEnding(const std::filesystem::path& file);

} // namespace oriel
