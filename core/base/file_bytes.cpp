#include "core/base/file_bytes.h"

#include "core/base/error.h"
#include "core/base/glib_pointers.h"

#include <algorithm>
#include <system_error>

#include <unistd.h>

namespace oriel {
namespace {

std::string utf8FromUtf16(std::string_view wide) {
    gsize length = 0;
    const GlibText text(g_convert(wide.data(), gssize(wide.size()), "UTF-8", "UTF-16", nullptr, &length, nullptr));
    if (!text)
        throw Error("its UTF-16 text is damaged");
    return {text.get(), length};
}

/// Opening a pipe would wait for ever.
void checkReadable(const std::filesystem::path& file) {
    if (access(file.c_str(), R_OK) != 0)
        throw Error(std::generic_category().message(errno));
    if (!std::filesystem::is_regular_file(file))
        throw Error(std::filesystem::is_directory(file) ? "it is a folder" : "it is not an ordinary file");
}

} // namespace

Bytes::Bytes(std::string bytes) {
    const auto kept = std::make_shared<const std::string>(std::move(bytes));
    view = *kept;
    owner = kept;
}

Bytes Bytes::part(size_t offset, size_t length, std::string_view what) const {
    if (offset > view.size() || length > view.size() - offset)
        throw Error(std::string(what) + " reaches past the end of the data; the file is cut off or damaged");
    return {view.substr(offset, length), owner};
}

Bytes mapFile(const std::filesystem::path& file) {
    checkReadable(file);
    GError* error = nullptr;
    GMappedFile* mapped = g_mapped_file_new(file.c_str(), FALSE, &error);
    if (!mapped)
        throw Error(takeMessage(error));
    return {{g_mapped_file_get_contents(mapped), g_mapped_file_get_length(mapped)}, {mapped, g_mapped_file_unref}};
}

std::string readFile(const std::filesystem::path& file, size_t mostMegabytes) {
    checkReadable(file);
    if (std::filesystem::file_size(file) > mostMegabytes << 20)
        throw Error("it is larger than the limit of " + std::to_string(mostMegabytes) + " MB");
    char* bytes = nullptr;
    gsize length = 0;
    if (GError* error = nullptr; !g_file_get_contents(file.c_str(), &bytes, &length, &error))
        throw Error(takeMessage(error));
    return {GlibText(bytes).get(), length};
}

Bytes plainText(Bytes bytes) {
    if (bytes.view.starts_with("\xFF\xFE") || bytes.view.starts_with("\xFE\xFF"))
        bytes = Bytes(utf8FromUtf16(bytes.view));
    while (bytes.view.starts_with("\xEF\xBB\xBF"))
        bytes.view.remove_prefix(3);
    const std::string_view start = bytes.view.substr(0, 1 << 16);
    if (start.find('\n') == std::string_view::npos && start.find('\r') != std::string_view::npos) {
        std::string text(bytes.view);
        std::ranges::replace(text, '\r', '\n');
        return Bytes(std::move(text));
    }
    return bytes;
}

} // namespace oriel
