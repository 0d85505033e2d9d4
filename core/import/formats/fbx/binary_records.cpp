#include "core/import/formats/fbx/records.h"
#include "core/import/limits.h"

#include <optional>
#include <string>

namespace oriel::fbx {
namespace {

class BinaryParser {
public:
    explicit BinaryParser(std::string_view bytes) : m_bytes(bytes) {}

    void read(RecordFile& file) {
        constexpr size_t signatureLength = 22;
        if (!take(signatureLength).ends_with(std::string_view("\0\x1a", 2)))
            throw Error("it is damaged: a binary FBX file that was saved as text has lost bytes");
        m_isBigEndian = next<uint8_t>() != 0;
        file.version = next<int32_t>();
        m_hasWideOffsets = file.version >= 7500;
        while (std::optional<Record> record = nextRecord(0))
            file.root.children.push_back(std::move(*record));
    }

private:
    [[noreturn]] static void failAsCutOff() { throw Error("the file seems to be cut off"); }
    [[noreturn]] void failAsDamaged() const {
        throw Error("it is damaged: the record before byte " + std::to_string(m_at) + " is malformed");
    }

    std::string_view take(size_t length) {
        if (length > m_bytes.size() - m_at)
            failAsCutOff();
        m_at += length;
        return m_bytes.substr(m_at - length, length);
    }

    template <class T>
    T next() {
        return fromBytes<T>(take(sizeof(T)).data(), m_isBigEndian);
    }

    uint64_t nextOffset() { return m_hasWideOffsets ? next<uint64_t>() : next<uint32_t>(); }

    /// Nothing for the zeros that end a list of records.
    std::optional<Record> nextRecord(size_t depth) {
        limits::check(depth, limits::nesting, "or more levels of records");
        const uint64_t end = nextOffset();
        const uint64_t valueCount = nextOffset();
        const uint64_t valueBytes = nextOffset();
        Record record{take(next<uint8_t>()), {}, {}};
        if (end == 0)
            return std::nullopt;
        if (end > m_bytes.size())
            failAsCutOff();
        if (end < m_at || valueBytes > end - m_at || valueCount > valueBytes)
            failAsDamaged();
        const size_t valuesEnd = m_at + valueBytes;
        record.values.reserve(valueCount);
        for (uint64_t index = 0; index < valueCount; ++index)
            record.values.push_back(nextValue());
        if (m_at > valuesEnd)
            failAsDamaged();
        for (m_at = valuesEnd; m_at < end;) {
            std::optional<Record> child = nextRecord(depth + 1);
            if (!child)
                break;
            record.children.push_back(std::move(*child));
        }
        if (m_at > end)
            failAsDamaged();
        m_at = end;
        return record;
    }

    Value nextValue() {
        const auto type = next<char>();
        switch (type) {
        case 'B':
        case 'C':
            return Letter{next<char>()};
        case 'Z':
            return int64_t(next<uint8_t>());
        case 'Y':
            return int64_t(next<int16_t>());
        case 'I':
            return int64_t(next<int32_t>());
        case 'L':
            return next<int64_t>();
        case 'F':
            return double(next<float>());
        case 'D':
            return next<double>();
        case 'S':
        case 'R':
            return take(next<uint32_t>());
        default:
            return nextArray(type);
        }
    }

    PackedArray nextArray(char type) {
        if (std::string_view("bcilfd").find(type) == std::string_view::npos)
            failAsDamaged();
        const auto count = next<uint32_t>();
        const bool isDeflated = next<uint32_t>() != 0;
        return {take(next<uint32_t>()), count, type, isDeflated, m_isBigEndian};
    }

    std::string_view m_bytes;
    size_t m_at = 0;
    bool m_isBigEndian = false;
    bool m_hasWideOffsets = false;
};

} // namespace

RecordFile readBinaryRecords(const Bytes& bytes) {
    RecordFile file{bytes, {}, true};
    BinaryParser(bytes.view).read(file);
    return file;
}

} // namespace oriel::fbx
