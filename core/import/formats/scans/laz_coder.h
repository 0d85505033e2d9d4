#pragma once

#include "core/base/error.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

/// LAZ's entropy coding: an adaptive range coder after Amir Said. Every constant and rounding is fixed by the format.
namespace oriel::scans::laz {

/// Narrows an interval of 32 bits; `m_value` is where the coded number lies within it.
class RangeDecoder {
public:
    /// With no bytes it stands for a layer in which nothing changes.
    explicit RangeDecoder(std::string_view bytes) : m_bytes(bytes) {
        for (int byte = 0; byte < 4; ++byte)
            m_value = m_value << 8 | nextByte();
    }

    bool isEmpty() const { return m_bytes.empty(); }
    uint32_t value() const { return m_value; }
    uint32_t length() const { return m_length; }

    void narrow(uint32_t from, uint32_t to) {
        m_value -= from;
        for (m_length = to - from; m_length < 1U << 24; m_length <<= 8)
            m_value = m_value << 8 | nextByte();
    }

    /// The format has no checksum, but damage nearly always changes how many bytes the points take. Throws Error.
    void expectEnd() const {
        if (m_at + 2 * sizeof m_value < m_bytes.size())
            throw Error("it is damaged: a compressed chunk goes on after its points");
    }

    /// Up to 32 bits that are all equally likely.
    uint32_t rawBits(uint32_t count) {
        if (count > 19) {
            const uint32_t low = rawBits(16);
            return rawBits(count - 16) << 16 | low;
        }
        const uint32_t share = m_length >> count;
        const uint32_t bits = m_value / share;
        narrow(bits * share, (bits + 1) * share);
        return bits;
    }

private:
    uint32_t nextByte() {
        if (m_at < m_bytes.size())
            return uint8_t(m_bytes[m_at++]);
        if (m_at++ >= m_bytes.size() + sizeof m_value) // It looks ahead by as much as its value holds.
            throw Error("it is damaged: a compressed chunk ends before its points do");
        return 0;
    }

    std::string_view m_bytes;
    size_t m_at = 0;
    uint32_t m_value = 0;
    uint32_t m_length = ~0U;
};

/// Learns how likely a bit is to be set.
class BitModel {
public:
    uint32_t decode(RangeDecoder& coder);

private:
    uint32_t m_zeros = 1;
    uint32_t m_total = 2;
    uint32_t m_chanceOfZero = 1 << 12; ///< Out of 2¹³.
    uint32_t m_period = 4;
    uint32_t m_untilUpdate = 4;
};

/// Learns how likely each symbol is. It costs nothing until it is used, as most of a chunk's models never are.
class SymbolModel {
public:
    SymbolModel() = default;
    explicit SymbolModel(uint32_t symbols) : m_symbols(symbols) {}

    uint32_t decode(RangeDecoder& coder) {
        if (m_entries.empty())
            start();
        const uint32_t unit = coder.length() >> shareBits;
        const uint32_t share = std::min(coder.value() / unit, wholeShare - 1);
        uint32_t symbol = m_shortcuts[share >> m_shortcutShift];
        while (m_entries[symbol + 1].start <= share)
            ++symbol;
        coder.narrow(m_entries[symbol].start * unit,
                     symbol + 1 == m_symbols ? coder.length() : m_entries[symbol + 1].start * unit);
        ++m_entries[symbol].count;
        if (--m_untilUpdate == 0)
            update();
        return symbol;
    }

private:
    static constexpr uint32_t shareBits = 15;
    static constexpr uint32_t wholeShare = 1 << shareBits;

    struct Entry {
        uint16_t start = wholeShare; ///< Of the symbol's share.
        uint16_t count = 1;
    };

    void start();
    void update();

    uint32_t m_symbols = 256;
    uint32_t m_total = 0;
    uint32_t m_period = 0;
    uint32_t m_untilUpdate = 0;
    uint32_t m_shortcutShift = 0;
    std::vector<Entry> m_entries;      ///< And one more, which ends every search.
    std::vector<uint16_t> m_shortcuts; ///< For equal steps of the whole share, the symbol in which each starts.
};

using SymbolModels = std::vector<SymbolModel>;

/// Learns by how much integers miss their predictions: first how many bits the miss has, and then which.
class IntegerModel {
public:
    explicit IntegerModel(uint32_t bits, size_t contexts = 1);

    /// Wraps around at 32 bits; narrower fields keep the low ones.
    uint32_t decode(RangeDecoder& coder, uint32_t prediction, size_t context = 0);
    /// The number of bits in the latest miss.
    uint32_t magnitude() const { return m_magnitude; }

private:
    SymbolModels m_magnitudes; ///< By context.
    SymbolModels m_highBits;   ///< By magnitude.
    BitModel m_smallest;
    uint32_t m_magnitude = 0;
};

} // namespace oriel::scans::laz
