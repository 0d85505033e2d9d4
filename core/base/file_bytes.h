#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace oriel {

/// Read-only bytes, kept alive by every copy.
struct Bytes {
    std::string_view view;
    std::shared_ptr<const void> owner;

    Bytes() = default;
    Bytes(std::string_view bytes, std::shared_ptr<const void> keeper) : view(bytes), owner(std::move(keeper)) {}
    explicit Bytes(std::string bytes);

    /// Throws Error, naming `what`, when the part does not lie within.
    Bytes part(size_t offset, size_t length, std::string_view what) const;
};

/// Throws Error with the cause alone.
Bytes mapFile(const std::filesystem::path& file);
/// A copy, which stays whole whatever then happens to the file. Throws Error with the cause alone.
std::string readFile(const std::filesystem::path& file, size_t mostMegabytes);
/// As UTF-8 with no byte-order mark, and with a line feed in every line end.
Bytes plainText(Bytes bytes);

} // namespace oriel
