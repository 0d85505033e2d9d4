#include "core/base/file_bytes.h"

#include "core/base/error.h"

#include <algorithm>
#include <system_error>

#include <fcntl.h>
#include <iconv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace oriel {
namespace {

std::string utf8FromUtf16(std::string_view wide) {
    std::string text(wide.size() * 3 / 2, '\0');
    char* in = const_cast<char*>(wide.data());
    char* out = text.data();
    size_t inLeft = wide.size();
    size_t outLeft = text.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    iconv(converter, &in, &inLeft, &out, &outLeft);
    iconv_close(converter);
    if (inLeft > 0)
        throw Error("its UTF-16 text is damaged");
    text.resize(text.size() - outLeft);
    return text;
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

static Bytes mapDescriptor(int descriptor) {
    struct stat status {};
    fstat(descriptor, &status);
    if (!S_ISREG(status.st_mode))
        throw Error(S_ISDIR(status.st_mode) ? "it is a folder" : "it is not an ordinary file");
    const auto size = size_t(status.st_size);
    if (size == 0)
        return {};
    void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor, 0);
    if (start == MAP_FAILED)
        throw Error(std::generic_category().message(errno));
    return {{static_cast<const char*>(start), size}, {start, [size](void* mapped) { munmap(mapped, size); }}};
}

Bytes mapFile(const std::filesystem::path& file) {
    int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        throw Error(std::generic_category().message(errno));
    const std::unique_ptr<int, void (*)(int*)> closer(&descriptor, [](int* opened) { close(*opened); });
    return mapDescriptor(descriptor);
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
