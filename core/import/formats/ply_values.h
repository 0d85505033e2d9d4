#pragma once

#include "core/import/formats/ply_header.h"
#include "core/import/formats/text_scanner.h"

/// The two sources of a PLY body's numbers. Both throw CutOff when they run dry.
namespace oriel::ply {

struct CutOff {};

class TextValues {
public:
    TextValues(std::string_view body, std::string_view whole)
        : m_scanner(body, whole), m_end(body.data() + body.size()) {}

    size_t bytesLeft() const { return size_t(m_end - m_scanner.position()); }

    double next(Type) {
        if (!m_scanner.findWord())
            throw CutOff();
        return m_scanner.number();
    }

    /// Values left over would shift every later element.
    void endElement() {
        if (!m_scanner.atLineEnd())
            m_scanner.fail("there are more values than the header describes");
    }

    bool hasSurplus() { return m_scanner.findWord(); }
    static size_t copyTriangles(const Element&, size_t, std::vector<uint32_t>&) { return 0; }

private:
    TextScanner m_scanner;
    const char* m_end;
};

template <bool IsBigEndian>
class BinaryValues {
public:
    explicit BinaryValues(std::string_view body) : m_rest(body) {}

    size_t bytesLeft() const { return m_rest.size(); }

    double next(Type type) {
        if (type == Type::Float)
            return take<float>();
        switch (type) {
        case Type::Int8:
            return take<int8_t>();
        case Type::Uint8:
            return take<uint8_t>();
        case Type::Int16:
            return take<int16_t>();
        case Type::Uint16:
            return take<uint16_t>();
        case Type::Int32:
            return take<int32_t>();
        case Type::Uint32:
            return take<uint32_t>();
        default:
            return take<double>();
        }
    }

    void endElement() {}
    static bool hasSurplus() { return false; }

    /// Takes faces in bulk for as long as they are bare triangles, as in nearly every scan. Returns how many.
    size_t copyTriangles(const Element& faces, size_t most, std::vector<uint32_t>& indices) {
        constexpr size_t rowBytes = 13;
        const Property& list = faces.properties[0];
        if (IsBigEndian || faces.properties.size() != 1 || list.countType > Type::Uint8 ||
            (list.type != Type::Int32 && list.type != Type::Uint32))
            return 0;
        size_t count = 0;
        while (count < std::min(most, m_rest.size() / rowBytes) && m_rest[count * rowBytes] == 3)
            ++count;
        indices.resize(indices.size() + 3 * count);
        for (size_t face = 0; face < count; ++face)
            std::memcpy(&indices[indices.size() - 3 * (count - face)], &m_rest[face * rowBytes + 1], rowBytes - 1);
        m_rest.remove_prefix(count * rowBytes);
        return count;
    }

private:
    template <class T>
    T take() {
        if (m_rest.size() < sizeof(T))
            throw CutOff();
        std::array<char, sizeof(T)> bytes{};
        std::memcpy(bytes.data(), m_rest.data(), sizeof(T));
        m_rest.remove_prefix(sizeof(T));
        if constexpr (IsBigEndian)
            std::ranges::reverse(bytes);
        return std::bit_cast<T>(bytes);
    }

    std::string_view m_rest;
};

} // namespace oriel::ply
