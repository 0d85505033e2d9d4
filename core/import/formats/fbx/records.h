#pragma once

#include "core/base/file_bytes.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <variant>
#include <vector>

/// The tree of records that binary and text FBX files both hold. All texts point into the file.
namespace oriel::fbx {

/// A flag, such as the `T` of `Shading: T`.
struct Letter {
    char code = 0;
};

/// Numbers as the file has them. Many are never wanted, so they are unpacked on demand.
struct PackedArray {
    static constexpr char asText = 'a';

    std::string_view bytes;
    uint32_t count = 0;
    char type = asText; ///< Or a binary file's code for the elements.
    bool isDeflated = false;
    bool isBigEndian = false;
};

using Value = std::variant<int64_t, double, std::string_view, Letter, PackedArray>;

double numberOf(const Value& value, double usual = 0);
/// Empty for anything but a text.
std::string_view textOf(const Value& value);

/// One that is missing reads as an empty one.
struct Record {
    std::string_view name;
    std::vector<Value> values;
    std::vector<Record> children;

    bool exists() const { return !name.empty(); }
    /// The first child of this name.
    const Record& operator[](std::string_view childName) const;
    std::string_view text(size_t index = 0) const { return index < values.size() ? textOf(values[index]) : ""; }
    double number(size_t index = 0, double usual = 0) const {
        return index < values.size() ? numberOf(values[index], usual) : usual;
    }
    /// Its array; or all its values, as version 6 has no arrays. Throws Error.
    std::vector<double> numbers() const;
    std::vector<int32_t> integers() const;
};

struct RecordFile {
    Bytes bytes;
    Record root;
    bool isBinary = false;
    int version = 0; ///< Such as 7400; 0 if it is not stated.
};

// These throw Error.
RecordFile readRecords(const Bytes& bytes);
RecordFile readBinaryRecords(const Bytes& bytes);
RecordFile readTextRecords(const Bytes& bytes);
std::vector<double> numbersInText(std::string_view text);

template <class T>
T fromBytes(const char* first, bool isBigEndian) {
    std::array<char, sizeof(T)> bytes{};
    std::memcpy(bytes.data(), first, sizeof(T));
    if (isBigEndian)
        std::ranges::reverse(bytes);
    T value{};
    std::memcpy(&value, bytes.data(), sizeof(T));
    return value;
}

} // namespace oriel::fbx
