#include "core/import/formats/scans/laz_coder.h"

#include <bit>

namespace oriel::scans::laz {
namespace {

constexpr uint32_t modelledBits = 8; // Of a miss; the lower ones are noise.

} // namespace

uint32_t BitModel::decode(RangeDecoder& coder) {
    constexpr uint32_t chanceBits = 13;
    const uint32_t border = m_chanceOfZero * (coder.length() >> chanceBits);
    const bool isSet = coder.value() >= border;
    coder.narrow(isSet ? border : 0, isSet ? coder.length() : border);
    m_zeros += isSet ? 0 : 1;
    if (--m_untilUpdate == 0) {
        m_total += m_period;
        if (m_total > 1 << chanceBits) {
            m_zeros = (m_zeros + 1) / 2;
            m_total = std::max((m_total + 1) / 2, m_zeros + 1);
        }
        m_chanceOfZero = m_zeros * ((1U << 31) / m_total) >> (31 - chanceBits);
        m_untilUpdate = m_period = std::min(5 * m_period / 4, 64U);
    }
    return isSet ? 1 : 0;
}

void SymbolModel::start() {
    m_entries.resize(m_symbols + 1);
    m_shortcuts.resize(std::min(std::bit_ceil(2 * m_symbols), 256U));
    m_shortcutShift = shareBits - uint32_t(std::countr_zero(m_shortcuts.size()));
    m_period = m_symbols;
    update();
    m_untilUpdate = m_period = (m_symbols + 6) / 2;
}

void SymbolModel::update() {
    m_total += m_period;
    if (m_total > wholeShare) { // Halving lets old counts fade.
        m_total = 0;
        for (uint32_t symbol = 0; symbol < m_symbols; ++symbol) {
            m_entries[symbol].count = uint16_t((m_entries[symbol].count + 1) / 2);
            m_total += m_entries[symbol].count;
        }
    }
    const uint32_t scale = (1U << 31) / m_total;
    for (uint32_t symbol = 0, before = 0; symbol < m_symbols; before += m_entries[symbol++].count)
        m_entries[symbol].start = uint16_t(scale * before >> (31 - shareBits));
    for (uint32_t step = 0, symbol = 0; step < m_shortcuts.size(); ++step) {
        while (m_entries[symbol + 1].start <= step << m_shortcutShift)
            ++symbol;
        m_shortcuts[step] = uint16_t(symbol);
    }
    m_untilUpdate = m_period = std::min(5 * m_period / 4, 8 * (m_symbols + 6));
}

IntegerModel::IntegerModel(uint32_t bits, size_t contexts) : m_magnitudes(contexts, SymbolModel(bits + 1)) {
    for (uint32_t magnitude = 0; magnitude <= bits; ++magnitude)
        m_highBits.emplace_back(1U << std::min(magnitude, modelledBits));
}

uint32_t IntegerModel::decode(RangeDecoder& coder, uint32_t prediction, size_t context) {
    m_magnitude = m_magnitudes[context].decode(coder);
    if (m_magnitude == 0)
        return prediction + m_smallest.decode(coder);
    if (m_magnitude == 32)
        return prediction + (1U << 31);
    uint32_t code = m_highBits[m_magnitude].decode(coder);
    if (m_magnitude > modelledBits)
        code = code << (m_magnitude - modelledBits) | coder.rawBits(m_magnitude - modelledBits);
    // With magnitude k, the lower half of the codes are −(2ᵏ − 1) to −2ᵏ⁻¹, and the upper half 2ᵏ⁻¹ + 1 to 2ᵏ.
    const uint32_t half = 1U << (m_magnitude - 1);
    return prediction + code + 1 - (code < half ? 2 * half : 0);
}

} // namespace oriel::scans::laz
