#pragma once

#include "core/import/formats/scans/laz_coder.h"
#include "core/import/formats/scans/little_endian.h"

/// What LAZ's interleaved and layered chunks have in common.
namespace oriel::scans::laz {

/// Follows the middle of recent values by keeping five, and dropping the highest or the lowest for each new one.
class RunningMedian {
public:
    int32_t get() const { return m_sorted[2]; }

    void add(int32_t value) {
        const int32_t median = get();
        size_t at = m_dropsHighest ? 4 : 0;
        for (; at > 0 && m_dropsHighest && m_sorted[at - 1] > value; --at)
            m_sorted[at] = m_sorted[at - 1];
        for (; at < 4 && !m_dropsHighest && m_sorted[at + 1] < value; ++at)
            m_sorted[at] = m_sorted[at + 1];
        m_sorted[at] = value;
        m_dropsHighest = m_dropsHighest ? value < median : value <= median;
    }

private:
    std::array<int32_t, 5> m_sorted{};
    bool m_dropsHighest = true;
};

/// Steps in x and y are predicted from recent steps, and z from the last return that was as deep in its pulse.
class PositionModel {
public:
    explicit PositionModel(uint32_t height) { m_heights.fill(height); }

    /// `history` is below 16, and keeps the steps of unlike returns apart.
    void decodeXy(RangeDecoder& coder, char* record, size_t history, bool isOnlyReturn) {
        const auto step = [&](size_t axis, IntegerModel& model, size_t context) {
            RunningMedian& median = m_steps[history][axis];
            const uint32_t length = model.decode(coder, uint32_t(median.get()), context + (isOnlyReturn ? 1 : 0));
            median.add(int32_t(length));
            store(record + 4 * axis, load<uint32_t>(record + 4 * axis) + length);
        };
        step(0, m_x, 0);
        step(1, m_y, std::min(m_x.magnitude() & ~1U, 20U));
    }

    void decodeZ(RangeDecoder& coder, char* record, uint32_t number, uint32_t returns) {
        const uint32_t context = std::min((m_x.magnitude() + m_y.magnitude()) / 2 & ~1U, 18U) + (returns == 1 ? 1 : 0);
        uint32_t& height = m_heights[std::min(std::max(number, returns) - std::min(number, returns), 7U)];
        height = m_z.decode(coder, height, context);
        store(record + 8, height);
    }

private:
    IntegerModel m_x{32, 2};
    IntegerModel m_y{32, 22};
    IntegerModel m_z{32, 20};
    std::array<std::array<RunningMedian, 2>, 16> m_steps{};
    std::array<uint32_t, 8> m_heights{};
};

/// Low and high bytes are coded apart. Green is expected to change as red did, and blue as both did.
class ColourModel {
public:
    /// The low and high bytes of red, green and blue.
    using Value = std::array<uint8_t, 6>;

    void decode(RangeDecoder& coder, Value& colour) {
        constexpr uint32_t isNotGrey = 64;
        const Value last = colour;
        const uint32_t changes = m_changes.decode(coder);
        const auto update = [&](size_t byte, int expectedChange) {
            if (changes >> byte & 1)
                colour[byte] =
                    uint8_t(std::clamp(last[byte] + expectedChange, 0, 255) + int(m_bytes[byte].decode(coder)));
            return colour[byte] - last[byte];
        };
        const std::array red = {update(0, 0), update(1, 0)};
        for (size_t half = 0; half < 2; ++half)
            if (changes & isNotGrey)
                update(4 + half, (red[half] + update(2 + half, red[half])) / 2);
            else
                colour[2 + half] = colour[4 + half] = colour[half];
    }

private:
    SymbolModel m_changes{128};
    std::array<SymbolModel, 6> m_bytes;
};

} // namespace oriel::scans::laz
