#include "core/import/formats/fbx/records.h"

#include "core/base/text.h"
#include "core/import/limits.h"

#include <zlib.h>

#include <cmath>
#include <type_traits>

namespace oriel::fbx {
namespace {

/// What does not fit an index becomes the highest, which no list reaches.
template <class To, class From>
To narrowed(From number) {
    if constexpr (std::is_integral_v<To> && !std::is_same_v<To, From>)
        return std::abs(double(number)) <= INT32_MAX ? To(number) : INT32_MAX;
    else
        return To(number);
}

template <class To>
std::vector<To> narrowedAll(std::vector<double> numbers) {
    if constexpr (std::is_same_v<To, double>) {
        return numbers;
    } else {
        std::vector<To> result(numbers.size());
        std::ranges::transform(numbers, result.begin(), narrowed<To, double>);
        return result;
    }
}

template <class To, class Stored>
std::vector<To> unpacked(const PackedArray& array, std::string_view name) {
    constexpr size_t bestDeflateRatio = 1032;
    const auto damage = [&] { return Error("it is damaged: the list " + inQuotes(name) + " cannot be unpacked"); };
    const size_t size = array.count * sizeof(Stored);
    if (size > array.bytes.size() * (array.isDeflated ? bestDeflateRatio : 1))
        throw damage();
    limits::check(array.count, 4 * limits::primitives, "numbers in one list");
    std::string inflated(array.isDeflated ? size : 0, 0);
    if (uLongf length = size; !inflated.empty()) {
        const int status = uncompress(reinterpret_cast<Bytef*>(inflated.data()), &length,
                                      reinterpret_cast<const Bytef*>(array.bytes.data()), array.bytes.size());
        if (status != Z_OK || length != size)
            throw damage();
    }
    const char* first = array.isDeflated ? inflated.data() : array.bytes.data();
    std::vector<To> result(array.count);
    for (size_t index = 0; index < result.size(); ++index)
        result[index] = narrowed<To>(fromBytes<Stored>(first + index * sizeof(Stored), array.isBigEndian));
    return result;
}

template <class To>
std::vector<To> listOf(const Record& record) {
    const PackedArray* array = record.values.empty() ? nullptr : std::get_if<PackedArray>(record.values.data());
    if (!array) {
        std::vector<To> result;
        result.reserve(record.values.size());
        for (const Value& value : record.values)
            result.push_back(narrowed<To>(numberOf(value, NAN)));
        return result;
    }
    switch (array->type) {
    case PackedArray::asText:
        return narrowedAll<To>(numbersInText(array->bytes));
    case 'd':
        return unpacked<To, double>(*array, record.name);
    case 'f':
        return unpacked<To, float>(*array, record.name);
    case 'l':
        return unpacked<To, int64_t>(*array, record.name);
    case 'i':
        return unpacked<To, int32_t>(*array, record.name);
    default:
        return unpacked<To, uint8_t>(*array, record.name);
    }
}

} // namespace

double numberOf(const Value& value, double usual) {
    if (const auto* real = std::get_if<double>(&value))
        return *real;
    if (const auto* whole = std::get_if<int64_t>(&value))
        return double(*whole);
    if (const auto* letter = std::get_if<Letter>(&value))
        return letter->code == 0 || letter->code == 'F' || letter->code == 'N' ? 0 : 1;
    return usual;
}

std::string_view textOf(const Value& value) {
    const auto* text = std::get_if<std::string_view>(&value);
    return text ? *text : std::string_view();
}

const Record& Record::operator[](std::string_view childName) const {
    static const Record missing;
    const auto found = std::ranges::find(children, childName, &Record::name);
    return found == children.end() ? missing : *found;
}

std::vector<double> Record::numbers() const {
    return listOf<double>(*this);
}

std::vector<int32_t> Record::integers() const {
    return listOf<int32_t>(*this);
}

RecordFile readRecords(const Bytes& bytes) {
    return bytes.view.starts_with("Kaydara FBX Binary") ? readBinaryRecords(bytes) : readTextRecords(plainText(bytes));
}

} // namespace oriel::fbx
