#include "core/base/text.h"
#include "core/import/formats/ifc/step_file.h"

#include <glib.h>

#include <charconv>

namespace oriel::ifc {
namespace {

std::string inUtf8(std::string_view bytes, const std::string& encoding) {
    const std::unique_ptr<char, void (*)(void*)> text(
        g_convert(bytes.data(), gssize(bytes.size()), "UTF-8", encoding.c_str(), nullptr, nullptr, nullptr), g_free);
    return text ? text.get() : "\uFFFD";
}

std::string fromHexadecimal(std::string_view digits) {
    std::string bytes;
    for (size_t at = 0; at + 2 <= digits.size(); at += 2) {
        uint8_t byte = '?';
        std::from_chars(&digits[at], &digits[at] + 2, byte, 16);
        bytes += char(byte);
    }
    return bytes;
}

} // namespace

std::string decodedString(std::string_view written) {
    // The standard allows only ASCII and UTF-8, but older exporters write Latin letters as they are.
    std::string plain = isUtf8(written) ? std::string(written) : inUtf8(written, "ISO-8859-1");
    if (plain.find_first_of("\\'\r\n") == std::string::npos)
        return plain;
    std::string text;
    std::string page = "ISO-8859-1";
    for (std::string_view rest = plain; !rest.empty();) {
        size_t length = 1;
        if (rest.starts_with("\\X2\\") || rest.starts_with("\\X4\\")) {
            const std::string_view digits = rest.substr(4, rest.find('\\', 4) - 4);
            text += inUtf8(fromHexadecimal(digits), rest[2] == '2' ? "UTF-16BE" : "UTF-32BE");
            length = digits.size() + 8;
        } else if (rest.starts_with("\\X\\")) {
            text += inUtf8(fromHexadecimal(rest.substr(3, 2)), "ISO-8859-1");
            length = 5;
        } else if (rest.starts_with("\\S\\") && rest.size() > 3) {
            text += inUtf8(std::string(1, char(rest[3] | 0x80)), page);
            length = rest[3] == '\'' ? 5 : 4;
        } else if (rest.starts_with("\\P") && rest.size() > 3 && rest[3] == '\\') {
            page = "ISO-8859-" + std::to_string(rest[2] - 'A' + 1);
            length = 4;
        } else if (rest[0] != '\r' && rest[0] != '\n') {
            text += rest[0];
            length = rest.starts_with("''") || rest.starts_with("\\\\") ? 2 : 1;
        }
        rest.remove_prefix(std::min(length, rest.size()));
    }
    return text;
}

} // namespace oriel::ifc
