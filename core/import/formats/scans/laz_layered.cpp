#include "core/import/formats/scans/laz.h"
#include "core/import/formats/scans/laz_predictors.h"

#include <optional>

// Each field has a stream of its own, so those that Oriel has no use for are never decoded. Each of a scanner's four
// channels has its own models and its own last point, which it first takes from the channel before.
namespace oriel::scans::laz {
namespace {

enum PointLayer : size_t { XyLayer, ZLayer, ClassLayer, FlagLayer, IntensityLayer, PointLayers = 9 };

/// By the number of returns, and then the return's own number.
constexpr std::array<std::string_view, 16> extendedReturnKinds = {
    "0123453445555555", "1013333333333333", "2124444444433333", "3345444444444444",
    "4344544444444444", "5344454444444444", "3344445444444444", "4344444544444444",
    "4344444454444444", "5344444445444444", "5344444444544444", "5334444444455444",
    "5334444444455544", "5334444444445554", "5334444444444555", "5334444444444455"};

/// A record as far as its class.
using PointHead = std::array<char, 17>;

class PointChannel {
public:
    enum Change { NumberStep = 3, Returns = 4, Time = 16, Channel = 64 };

    explicit PointChannel(const PointHead& first) : m_last(first), m_position(load<uint32_t>(&first[8])) {
        m_intensities.fill(load<uint16_t>(&first[12]));
    }

    const PointHead& last() const { return m_last; }

    uint32_t decodeChanges(RangeDecoder& coder) {
        return m_changes[(number() == 1 ? 1 : 0) + (number() >= returns() ? 2 : 0) + (m_hasNewTime ? 4 : 0)].decode(
            coder);
    }

    uint32_t decodeChannelStep(RangeDecoder& coder) { return m_channelSteps.decode(coder) + 1; }

    void decode(RangeDecoder* layers, uint32_t changes) {
        m_hasNewTime = (changes & Time) != 0;
        decodeReturns(layers[XyLayer], changes);
        const auto kind = size_t(extendedReturnKinds[returns()][number()] - '0');
        const size_t place = (number() == 1 ? 2 : 0) + (number() >= returns() ? 1 : 0);
        const size_t newTime = m_hasNewTime ? 1 : 0;
        m_position.decodeXy(layers[XyLayer], m_last.data(), 2 * kind + newTime, returns() == 1);
        if (!layers[ZLayer].isEmpty())
            m_position.decodeZ(layers[ZLayer], m_last.data(), number(), returns());
        if (!layers[ClassLayer].isEmpty())
            m_last[16] = char(m_classes[2 * (m_last[16] & 31) + (place == 3 ? 1 : 0)].decode(layers[ClassLayer]));
        if (!layers[FlagLayer].isEmpty()) { // They are coded without the channel's two bits in their middle.
            const uint32_t flags = m_flags[(m_last[15] >> 2 & 0x30) | (m_last[15] & 15)].decode(layers[FlagLayer]);
            m_last[15] = char((flags & 0x30) << 2 | (flags & 15));
        }
        if (!layers[IntensityLayer].isEmpty()) {
            uint16_t& intensity = m_intensities[2 * place + newTime];
            intensity = uint16_t(m_intensity.decode(layers[IntensityLayer], intensity, place));
            store(&m_last[12], intensity);
        }
    }

private:
    uint32_t number() const { return m_last[14] & 15; }
    uint32_t returns() const { return m_last[14] >> 4 & 15; }

    void decodeReturns(RangeDecoder& coder, uint32_t changes) {
        const uint32_t count = changes & Returns ? m_returns[returns()].decode(coder) : returns();
        uint32_t next = number();
        if (const uint32_t step = changes & NumberStep; step < 3)
            next += step == 2 ? 15 : step;
        else
            next = m_hasNewTime ? m_numbers[next].decode(coder) : next + 2 + m_numberSteps.decode(coder);
        m_last[14] = char(count << 4 | next % 16);
    }

    PointHead m_last;
    bool m_hasNewTime = false;
    SymbolModels m_changes = SymbolModels(8, SymbolModel(128));
    SymbolModel m_channelSteps{3};
    SymbolModels m_returns = SymbolModels(16, SymbolModel(16));
    SymbolModels m_numbers = SymbolModels(16, SymbolModel(16));
    SymbolModel m_numberSteps{13};
    SymbolModels m_classes = SymbolModels(64);
    SymbolModels m_flags = SymbolModels(64, SymbolModel(64));
    IntegerModel m_intensity{16, 4};
    std::array<uint16_t, 8> m_intensities{};
    PositionModel m_position;
};

struct ByteModel {
    using Value = uint8_t;

    void decode(RangeDecoder& coder, Value& byte) { byte = uint8_t(byte + differences.decode(coder)); }

    SymbolModel differences;
};

/// A colour or an extra byte.
template <class Model>
class FieldLayer {
public:
    FieldLayer(RangeDecoder coder, char* field, size_t channel, int version)
        : m_coder(coder), m_field(field), m_channel(channel), m_lagsBehind(version < 4) {
        m_values[channel] = load<Value>(field);
    }

    void decode(size_t channel) {
        if (m_coder.isEmpty())
            return;
        // Before version 4, a return to a known channel takes up its models, but for one point not its last value.
        const size_t holder = m_values[channel] && m_lagsBehind ? m_channel : channel;
        if (!m_values[channel])
            m_values[channel] = m_values[m_channel];
        m_channel = channel;
        m_models[channel].decode(m_coder, *m_values[holder]);
        store(m_field, *m_values[holder]);
    }

private:
    using Value = typename Model::Value;

    RangeDecoder m_coder;
    char* m_field;
    size_t m_channel;
    bool m_lagsBehind;
    std::array<Model, 4> m_models;
    std::array<std::optional<Value>, 4> m_values;
};

size_t layersOf(const Item& item) {
    if (item.type == ItemType::LayeredPoint)
        return PointLayers;
    return item.type == ItemType::LayeredBytes ? item.size : (item.type == ItemType::LayeredColourAndInfrared ? 2 : 1);
}

/// The number of points comes first, then the length of every layer, and then the layers.
std::vector<RangeDecoder> openLayers(const std::vector<Item>& items, PointChunk rest) {
    size_t count = 0;
    for (const Item& item : items)
        count += layersOf(item);
    const std::string_view lengths = partOf(rest.bytes, 4, 4 * count, "the lengths of a chunk's layers");
    std::vector<RangeDecoder> layers;
    for (size_t layer = 0, start = 4 + lengths.size(); layer < count; ++layer) {
        const auto length = load<uint32_t>(&lengths[4 * layer]);
        layers.emplace_back(partOf(rest.bytes, start, length, "a layer of a chunk"));
        start += length;
    }
    return layers;
}

} // namespace

void decodeLayered(const std::vector<Item>& items, char* record, PointChunk rest, const TakeRecord& take) {
    std::vector<RangeDecoder> layers = openLayers(items, rest);
    size_t channel = record[15] >> 4 & 3;
    std::array<std::optional<PointChannel>, 4> channels;
    channels[channel].emplace(load<PointHead>(record));
    std::optional<FieldLayer<ColourModel>> colour;
    std::vector<FieldLayer<ByteModel>> extraBytes;
    size_t firstLayer = 0;
    for (const Item& item : items) {
        if (item.type == ItemType::LayeredColour || item.type == ItemType::LayeredColourAndInfrared)
            colour.emplace(layers[firstLayer], record + item.offset, channel, item.version);
        for (size_t byte = 0; item.type == ItemType::LayeredBytes && byte < item.size; ++byte)
            extraBytes.emplace_back(layers[firstLayer + byte], record + item.offset + byte, channel, item.version);
        firstLayer += layersOf(item);
    }

    for (size_t index = 0; index < rest.count; ++index) {
        PointChannel& before = *channels[channel];
        const uint32_t changes = before.decodeChanges(layers[XyLayer]);
        const bool switches = (changes & PointChannel::Channel) != 0;
        if (switches)
            channel = (channel + before.decodeChannelStep(layers[XyLayer])) % 4;
        if (!channels[channel])
            channels[channel].emplace(before.last());
        channels[channel]->decode(layers.data(), changes);
        store(record, channels[channel]->last());
        // Before version 4, the other fields count as channel 0 except where the channel has just changed.
        const size_t fieldChannel = switches || items[0].version >= 4 ? channel : 0;
        if (colour)
            colour->decode(fieldChannel);
        for (FieldLayer<ByteModel>& byte : extraBytes)
            byte.decode(fieldChannel);
        take(record);
    }
    if (load<uint32_t>(rest.bytes.data()) == rest.count + 1)
        for (size_t layer = XyLayer; layer <= IntensityLayer; ++layer)
            layers[layer].expectEnd();
}

} // namespace oriel::scans::laz
