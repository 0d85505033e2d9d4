#include "core/import/formats/obj/remarks.h"

#include "core/import/formats/text_scanner.h"

#include <cctype>

namespace oriel::obj {
namespace {

bool startsWithDigit(std::string_view text) {
    return !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) != 0;
}

} // namespace

std::string_view withoutRemark(std::string_view text) {
    const auto isGap = [&](size_t at) { return at >= text.size() || text[at] == ' ' || text[at] == '\t'; };
    for (size_t at = text.find('#'); at != std::string_view::npos; at = text.find('#', at + 1))
        if ((at == 0 || isGap(at - 1)) && isGap(at + 1))
            return trimmed(text.substr(0, at));
    return text;
}

std::vector<std::string_view> possibleNames(std::string_view text) {
    constexpr size_t mostCuts = 8;
    std::vector<std::string_view> names;
    for (size_t at = text.find('#', 1); at != std::string_view::npos && names.size() < mostCuts;
         at = text.find('#', at + 1))
        if (!startsWithDigit(text.substr(at + 1)))
            names.push_back(trimmed(text.substr(0, at)));
    names.push_back(text);
    return names;
}

bool isFromBlender(std::string_view text) {
    TextScanner scanner(text);
    for (; scanner.atLineEnd() && !scanner.atEnd(); scanner.nextLine()) {
        while (scanner.skip('#')) {
        }
        const std::string program = lowerCase(scanner.word());
        if (program.empty())
            continue;
        // "Blender 3.4.1", "Blender v2.79" or "Blender MTL File", but not "Blender and toaster, by ...".
        const std::string next = lowerCase(scanner.word());
        return (program == "blender" || program == "blender3d") &&
               (next.empty() || next == "mtl" || next == "obj" || startsWithDigit(next.substr(next[0] == 'v' ? 1 : 0)));
    }
    return false;
}

} // namespace oriel::obj
