#include "core/import/formats/scans/laz.h"
#include "core/import/formats/scans/laz_predictors.h"

// All fields share one stream, so those that Oriel has no use for are still decoded far enough to get past them.
namespace oriel::scans::laz {
namespace {

/// By the number of returns, and then the return's own number.
constexpr std::array<std::string_view, 8> returnKinds = {"fedcba98", "e0136aa9", "d1247bba", "c3458ccb",
                                                         "b6789ddc", "aabcdeed", "9abcdefe", "89abcdef"};

class InterleavedPoint {
public:
    void decode(RangeDecoder& coder, char* record) {
        enum Change { Source = 1, UserData = 2, Angle = 4, Class = 8, Intensity = 16, Returns = 32 };
        const uint32_t changes = m_changes.decode(coder);
        const auto updateByte = [&](Change change, size_t offset, SymbolModels& byLastValue) {
            if (changes & change)
                record[offset] = char(byLastValue[uint8_t(record[offset])].decode(coder));
        };
        updateByte(Returns, 14, m_returns);
        const uint32_t number = record[14] & 7;
        const uint32_t returns = record[14] >> 3 & 7;
        const char digit = returnKinds[returns][number];
        const auto kind = size_t(digit >= 'a' ? digit - 'a' + 10 : digit - '0');
        if (changes & Intensity)
            m_intensities[kind] = uint16_t(m_intensity.decode(coder, m_intensities[kind], std::min<size_t>(kind, 3)));
        store(record + 12, m_intensities[kind]);
        updateByte(Class, 15, m_classes);
        if (changes & Angle)
            m_angles[record[14] >> 6 & 1].decode(coder);
        updateByte(UserData, 17, m_userData);
        if (changes & Source)
            m_source.decode(coder, 0);
        m_position.decodeXy(coder, record, kind, returns == 1);
        m_position.decodeZ(coder, record, number, returns);
    }

private:
    SymbolModel m_changes{64};
    SymbolModels m_returns = SymbolModels(256);
    SymbolModels m_classes = SymbolModels(256);
    SymbolModels m_userData = SymbolModels(256);
    std::array<SymbolModel, 2> m_angles; ///< By the direction of the scan.
    IntegerModel m_intensity{16, 4};
    IntegerModel m_source{16};
    std::array<uint16_t, 16> m_intensities{};
    PositionModel m_position{0};
};

/// Times run in up to four sequences, and each advances by some multiple of its sequence's usual interval.
class InterleavedTime {
public:
    void skip(RangeDecoder& coder) {
        for (;;) {
            Sequence& sequence = m_sequences[m_current];
            const bool hasInterval = sequence.interval != 0;
            const uint32_t code = (hasInterval ? m_multiples : m_firstCodes).decode(coder);
            const uint32_t newSequence = hasInterval ? 512 : 2;
            if (code > newSequence) {
                m_current = (m_current + code - newSequence) % 4;
                continue;
            }
            if (code == newSequence) {
                m_differences.decode(coder, 0, 8);
                coder.rawBits(32);
                m_current = m_newest = (m_newest + 1) % 4;
                m_sequences[m_current] = {};
            } else if (!hasInterval && code == 1) {
                sequence = {m_differences.decode(coder, 0, 0), 0};
            } else if (hasInterval && code != unchanged) {
                skipMultiple(coder, sequence, code > mostMultiple ? mostMultiple - int(code) : int(code));
            }
            return;
        }
    }

private:
    static constexpr int mostMultiple = 500;
    static constexpr int leastMultiple = -10;
    static constexpr uint32_t unchanged = 511;

    struct Sequence {
        uint32_t interval = 0;
        int outliers = 0; ///< The fourth becomes the interval.
    };

    static size_t contextOf(int multiple) {
        if (multiple <= 0)
            return multiple == 0 ? 7 : (multiple == leastMultiple ? 6 : 5);
        return multiple == 1 ? 1 : (multiple < 10 ? 2 : (multiple < mostMultiple ? 3 : 4));
    }

    void skipMultiple(RangeDecoder& coder, Sequence& sequence, int multiple) {
        const uint32_t difference =
            m_differences.decode(coder, uint32_t(multiple) * sequence.interval, contextOf(multiple));
        const bool isOutlier = multiple == 0 || multiple == mostMultiple || multiple == leastMultiple;
        if (multiple == 1)
            sequence.outliers = 0;
        else if (isOutlier && ++sequence.outliers > 3)
            sequence = {difference, 0};
    }

    SymbolModel m_firstCodes{6};
    SymbolModel m_multiples{516};
    IntegerModel m_differences{32, 9};
    std::array<Sequence, 4> m_sequences{};
    size_t m_current = 0;
    size_t m_newest = 0;
};

class InterleavedWave {
public:
    void skip(RangeDecoder& coder) {
        enum OffsetCode { Difference = 2, Whole = 3 };
        m_descriptor.decode(coder);
        m_offsetCode = m_offsetCodes[m_offsetCode].decode(coder);
        if (m_offsetCode == Difference)
            m_offset.decode(coder, 0);
        for (int half = 0; half < 2 && m_offsetCode == Whole; ++half)
            coder.rawBits(32);
        m_size.decode(coder, 0);
        m_returnPlace.decode(coder, 0);
        for (size_t axis = 0; axis < 3; ++axis)
            m_direction.decode(coder, 0, axis);
    }

private:
    SymbolModel m_descriptor;
    SymbolModels m_offsetCodes = SymbolModels(4, SymbolModel(4));
    uint32_t m_offsetCode = 0;
    IntegerModel m_offset{32};
    IntegerModel m_size{32};
    IntegerModel m_returnPlace{32};
    IntegerModel m_direction{32, 3};
};

} // namespace

void decodeInterleaved(const std::vector<Item>& items, char* record, PointChunk rest, const TakeRecord& take) {
    RangeDecoder coder(rest.bytes);
    InterleavedPoint point;
    InterleavedTime time;
    ColourModel colours;
    InterleavedWave wave;
    SymbolModels extraBytes(items.back().size);
    for (size_t index = 0; index < rest.count; ++index) {
        for (const Item& item : items) {
            char* field = record + item.offset;
            if (item.type == ItemType::Point) {
                point.decode(coder, field);
            } else if (item.type == ItemType::Time) {
                time.skip(coder);
            } else if (item.type == ItemType::Colour) {
                auto colour = load<ColourModel::Value>(field);
                colours.decode(coder, colour);
                store(field, colour);
            } else if (item.type == ItemType::Wave) {
                wave.skip(coder);
            } else {
                for (size_t byte = 0; byte < item.size; ++byte)
                    field[byte] = char(uint8_t(field[byte]) + extraBytes[byte].decode(coder));
            }
        }
        take(record);
    }
    if (rest.isFull)
        coder.expectEnd();
}

} // namespace oriel::scans::laz
