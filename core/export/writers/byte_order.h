#pragma once

#include <string>

namespace oriel {

inline std::string bigEndian(size_t number, int bytes = 4) {
    std::string text;
    while (bytes-- > 0)
        text += char(number >> (8 * bytes));
    return text;
}

inline size_t fromBigEndian(std::string_view bytes) {
    size_t number = 0;
    for (const unsigned char byte : bytes)
        number = number << 8 | byte;
    return number;
}

} // namespace oriel
