#pragma once

#include "core/import/formats/off/off_header.h"

#include <bit>
#include <vector>

/// The two sources of an OFF file's numbers. Both throw CutOff when they run dry.
namespace oriel::off {

struct CutOff {};

/// The numbers that end a vertex or a face.
struct Tail {
    std::vector<double> values;
    bool hasDecimals = false; ///< Which tells 1.0 of 1 from 1 of 255.
};

class BinaryValues {
public:
    explicit BinaryValues(std::string_view body) : m_rest(body) {}

    size_t bytesLeft() const { return m_rest.size(); }
    double number() { return std::bit_cast<float>(word()); }
    double integer() { return int32_t(word()); }
    void vertexTail(const Header& header, Tail& tail) {
        take((header.hasColours ? 4 : 0) + header.trailingValues(), tail);
    }
    void faceTail(Tail& tail) { take(word(), tail); }
    static bool hasSurplus() { return false; }
    [[noreturn]] static void fail(const std::string& cause) { throw Error(cause); }

private:
    /// Big-endian.
    uint32_t word() {
        if (m_rest.size() < 4)
            throw CutOff();
        uint32_t bits = 0;
        for (const char byte : m_rest.substr(0, 4))
            bits = bits << 8 | uint8_t(byte);
        m_rest.remove_prefix(4);
        return bits;
    }

    void take(size_t count, Tail& tail) {
        tail.values.clear();
        while (tail.values.size() < count)
            tail.values.push_back(number());
    }

    std::string_view m_rest;
};

class TextValues {
public:
    TextValues(const Header& header, std::string_view whole)
        : m_scanner(whole.substr(header.length), whole), m_end(whole.data() + whole.size()),
          m_sharesLines(sharesLines(header)) {}

    size_t bytesLeft() const { return size_t(m_end - m_scanner.position()); }

    double number() {
        if (!m_scanner.findWord())
            throw CutOff();
        return m_scanner.number();
    }
    double integer() { return number(); }

    void vertexTail(const Header& header, Tail& tail) {
        const size_t whole = (header.hasColours ? 4 : 0) + header.trailingValues();
        take(m_sharesLines ? whole : header.trailingValues(), !m_sharesLines, tail);
    }

    void faceTail(Tail& tail) {
        // A colour has at most four numbers, and the triangle that might follow instead has four as well.
        const size_t left = m_sharesLines ? wordsOnLine(m_scanner, 5) : 0;
        take(0, left < 4 || (left == 4 && TextScanner(m_scanner).word() != "3"), tail);
    }

    bool hasSurplus() { return m_scanner.findWord(); }
    [[noreturn]] void fail(const std::string& cause) const { m_scanner.fail(cause); }

private:
    static size_t wordsOnLine(TextScanner scanner, size_t most) {
        size_t count = 0;
        for (; count < most && !scanner.atLineEnd(); ++count)
            scanner.word();
        return count;
    }

    /// The format allows several vertices on a line. Nearly all files have one, and then often leave out its opacity.
    bool sharesLines(const Header& header) const {
        const size_t two = 2 * (header.leadingValues() + (header.hasColours ? 4 : 0) + header.trailingValues());
        TextScanner ahead = m_scanner;
        if (!ahead.findWord() || wordsOnLine(ahead, two) < two)
            return false;
        size_t lines = 0;
        for (; ahead.findWord(); ahead.nextLine())
            ++lines;
        return lines < header.vertices + header.faces;
    }

    void take(size_t least, bool toLineEnd, Tail& tail) {
        tail.values.clear();
        tail.hasDecimals = false;
        while (tail.values.size() < least || (toLineEnd && !m_scanner.atLineEnd())) {
            const char* start = m_scanner.position();
            tail.values.push_back(number());
            tail.hasDecimals = tail.hasDecimals || std::any_of(start, m_scanner.position(), [](char character) {
                                   return character == '.' || character == ',';
                               });
        }
    }

    TextScanner m_scanner;
    const char* m_end;
    bool m_sharesLines;
};

} // namespace oriel::off
