#pragma once

#include "core/base/error.h"

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace oriel::scans {

template <class T>
T load(const char* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

template <class T>
void store(char* bytes, T value) {
    std::memcpy(bytes, &value, sizeof value);
}

/// Throws Error, naming `what`, when the part does not lie within.
inline std::string_view partOf(std::string_view bytes, uint64_t offset, uint64_t length, std::string_view what) {
    if (offset > bytes.size() || length > bytes.size() - offset)
        throw Error("the file is cut off or damaged: there is no room for " + std::string(what));
    return bytes.substr(offset, length);
}

/// From a field that is padded with zeros.
inline std::string_view paddedText(std::string_view field) {
    return field.substr(0, field.find('\0'));
}

} // namespace oriel::scans
