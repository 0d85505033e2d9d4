#include "core/import/stand_ins.h"

#include "core/base/text.h"

namespace oriel {

std::optional<std::string> standInKind(std::string_view bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF"))
        bytes.remove_prefix(3);
    const std::string start = lowerCase(trimmed(bytes.substr(0, 2048)));
    if (start.starts_with("version https://git-lfs"))
        return "a Git LFS pointer";
    // A declaration or comments may come first.
    for (const char* tag : {"<!doctype html", "<html", "<head>"})
        if (start.starts_with('<') && start.find(tag) != std::string::npos)
            return "a saved web page (HTML)";
    return std::nullopt;
}

} // namespace oriel
