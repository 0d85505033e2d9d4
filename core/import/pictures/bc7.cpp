#include "core/import/pictures/blocks.h"

#include <glm/glm.hpp>

namespace oriel::pictures {
namespace {

/// How many bits each field has.
struct Bc7Mode {
    unsigned subsets;
    unsigned partition;
    unsigned rotation;
    unsigned selector;
    unsigned colour;
    unsigned alpha;
    unsigned ownLowBit;    ///< One more for each endpoint.
    unsigned sharedLowBit; ///< One more for each pair of them.
    unsigned index;
    unsigned secondIndex;
};

constexpr std::array<Bc7Mode, 8> bc7Modes = {{{3, 4, 0, 0, 4, 0, 1, 0, 3, 0},
                                              {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
                                              {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
                                              {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
                                              {1, 0, 2, 1, 5, 6, 0, 0, 2, 3},
                                              {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
                                              {1, 0, 0, 0, 7, 7, 1, 0, 4, 0},
                                              {2, 6, 0, 0, 5, 5, 1, 0, 2, 0}}};

struct Bc7Partition {
    uint32_t subsets; ///< Two bits for each texel.
    uint16_t anchors; ///< One bit for each texel: its index is stored without the highest bit, which is 0.
};

constexpr std::array<Bc7Partition, 64> bc7Halves = {
    {{0x50505050, 0x8001}, {0x40404040, 0x8001}, {0x54545454, 0x8001}, {0x54505040, 0x8001}, {0x50404000, 0x8001},
     {0x55545450, 0x8001}, {0x55545040, 0x8001}, {0x54504000, 0x8001}, {0x50400000, 0x8001}, {0x55555450, 0x8001},
     {0x55544000, 0x8001}, {0x54400000, 0x8001}, {0x55555440, 0x8001}, {0x55550000, 0x8001}, {0x55555500, 0x8001},
     {0x55000000, 0x8001}, {0x55150100, 0x8001}, {0x00004054, 0x0005}, {0x15010000, 0x0101}, {0x00405054, 0x0005},
     {0x00004050, 0x0005}, {0x15050100, 0x0101}, {0x05010000, 0x0101}, {0x40505054, 0x8001}, {0x00404050, 0x0005},
     {0x05010100, 0x0101}, {0x14141414, 0x0005}, {0x05141450, 0x0005}, {0x01155440, 0x0101}, {0x00555500, 0x0101},
     {0x15014054, 0x0005}, {0x05414150, 0x0005}, {0x44444444, 0x8001}, {0x55005500, 0x8001}, {0x11441144, 0x0041},
     {0x05055050, 0x0101}, {0x05500550, 0x0005}, {0x11114444, 0x0101}, {0x41144114, 0x8001}, {0x44111144, 0x8001},
     {0x15055054, 0x0005}, {0x01055040, 0x0101}, {0x05041050, 0x0005}, {0x05455150, 0x0005}, {0x14414114, 0x0005},
     {0x50050550, 0x8001}, {0x41411414, 0x8001}, {0x00141400, 0x0041}, {0x00041504, 0x0041}, {0x00105410, 0x0005},
     {0x10541000, 0x0041}, {0x04150400, 0x0101}, {0x50410514, 0x8001}, {0x41051450, 0x8001}, {0x05415014, 0x0005},
     {0x14054150, 0x0005}, {0x41050514, 0x8001}, {0x41505014, 0x8001}, {0x40011554, 0x8001}, {0x54150140, 0x8001},
     {0x50505500, 0x8001}, {0x00555050, 0x0005}, {0x15151010, 0x0005}, {0x54540404, 0x8001}}};
constexpr std::array<Bc7Partition, 64> bc7Thirds = {
    {{0xAA685050, 0x8009}, {0x6A5A5040, 0x0109}, {0x5A5A4200, 0x8101}, {0x5450A0A8, 0x8009}, {0xA5A50000, 0x8101},
     {0xA0A05050, 0x8009}, {0x5555A0A0, 0x8009}, {0x5A5A5050, 0x8101}, {0xAA550000, 0x8101}, {0xAA555500, 0x8101},
     {0xAAAA5500, 0x8041}, {0x90909090, 0x8041}, {0x94949494, 0x8041}, {0xA4A4A4A4, 0x8021}, {0xA9A59450, 0x8009},
     {0x2A0A4250, 0x0109}, {0xA5945040, 0x8009}, {0x0A425054, 0x0109}, {0xA5A5A500, 0x8101}, {0x55A0A0A0, 0x8009},
     {0xA8A85454, 0x8009}, {0x6A6A4040, 0x0109}, {0xA4A45000, 0x8041}, {0x1A1A0500, 0x0501}, {0x0050A4A4, 0x0029},
     {0xAAA59090, 0x8101}, {0x14696914, 0x0141}, {0x69691400, 0x0441}, {0xA08585A0, 0x8101}, {0xAA821414, 0x8021},
     {0x50A4A450, 0x8401}, {0x6A5A0200, 0x8101}, {0xA9A58000, 0x8101}, {0x5090A0A8, 0x8009}, {0xA8A09050, 0x8009},
     {0x24242424, 0x0421}, {0x00AA5500, 0x0441}, {0x24924924, 0x0501}, {0x24499224, 0x0301}, {0x50A50A50, 0x8401},
     {0x500AA550, 0x8041}, {0xAAAA4444, 0x8009}, {0x66660000, 0x8101}, {0xA5A0A5A0, 0x8021}, {0x50A050A0, 0x8009},
     {0x69286928, 0x8041}, {0x44AAAA44, 0x8041}, {0x66666600, 0x8101}, {0xAA444444, 0x8009}, {0x54A854A8, 0x8009},
     {0x95809580, 0x8021}, {0x96969600, 0x8021}, {0xA85454A8, 0x8021}, {0x80959580, 0x8101}, {0xAA141414, 0x8021},
     {0x96960000, 0x8401}, {0xAAAA1414, 0x8021}, {0xA05050A0, 0x8401}, {0xA0A5A5A0, 0x8101}, {0x96000000, 0xA001},
     {0x40804080, 0x8009}, {0xA9A8A9A8, 0x9001}, {0xAAAAAA44, 0x8009}, {0x2A4A5254, 0x0109}}};

/// Lowest bit first.
class Bc7Bits {
public:
    explicit Bc7Bits(const uint8_t* bytes) : m_bytes(bytes) {}

    unsigned take(unsigned count) {
        unsigned value = 0;
        for (unsigned bit = 0; bit < count; ++bit, ++m_position)
            value |= (m_bytes[m_position / 8] >> m_position % 8 & 1U) << bit;
        return value;
    }

    /// One index for each texel, as a weight out of 64.
    std::array<unsigned, 16> takeWeights(unsigned count, unsigned anchors) {
        std::array<unsigned, 16> weights{};
        const unsigned last = (1U << count) - 1;
        for (unsigned texel = 0; texel < 16; ++texel)
            weights[texel] = (64 * take(count - (anchors >> texel & 1)) + last / 2) / last;
        return weights;
    }

private:
    const uint8_t* m_bytes;
    unsigned m_position = 0;
};

/// Two for each subset, widened to 8 bits.
std::array<glm::uvec4, 6> takeEndpoints(Bc7Bits& bits, const Bc7Mode& mode) {
    std::array<glm::uvec4, 6> ends{};
    const unsigned count = 2 * mode.subsets;
    const glm::uvec4 stored(mode.colour, mode.colour, mode.colour, mode.alpha);
    for (int channel = 0; channel < 4; ++channel)
        for (unsigned end = 0; end < count; ++end)
            ends[end][channel] = bits.take(stored[channel]);
    const unsigned extra = mode.ownLowBit + mode.sharedLowBit;
    unsigned lowBit = 0;
    for (unsigned end = 0; end < count; ++end) {
        if (mode.sharedLowBit == 0 || end % 2 == 0)
            lowBit = bits.take(extra);
        const glm::uvec4 raised = (ends[end] << extra | lowBit) << (8U - stored - extra);
        ends[end] = raised | raised >> (stored + extra);
        if (mode.alpha == 0)
            ends[end].a = 255;
    }
    return ends;
}

} // namespace

Block bc7Block(const uint8_t* bytes) {
    Block block{};
    if (bytes[0] == 0) // Reserved, and decoded as clear black.
        return block;
    Bc7Bits bits(bytes);
    size_t number = 0;
    while (bits.take(1) == 0)
        ++number;
    const Bc7Mode& mode = bc7Modes.at(number);
    const unsigned shape = bits.take(mode.partition);
    const Bc7Partition partition =
        mode.subsets == 1 ? Bc7Partition{0, 1} : (mode.subsets == 2 ? bc7Halves : bc7Thirds)[shape];
    const auto rotation = int(bits.take(mode.rotation));
    const bool swapsIndices = bits.take(mode.selector) != 0;
    const auto ends = takeEndpoints(bits, mode);
    auto colourWeights = bits.takeWeights(mode.index, partition.anchors);
    auto alphaWeights = mode.secondIndex > 0 ? bits.takeWeights(mode.secondIndex, 1) : colourWeights;
    if (swapsIndices)
        std::swap(colourWeights, alphaWeights);
    for (size_t texel = 0; texel < block.size(); ++texel) {
        const size_t subset = partition.subsets >> (2 * texel) & 3;
        const glm::uvec4 weight(glm::uvec3(colourWeights[texel]), alphaWeights[texel]);
        block[texel] = ((64U - weight) * ends[2 * subset] + weight * ends[2 * subset + 1] + 32U) >> 6U;
        if (rotation > 0)
            std::swap(block[texel][3], block[texel][rotation - 1]);
    }
    return block;
}

} // namespace oriel::pictures
