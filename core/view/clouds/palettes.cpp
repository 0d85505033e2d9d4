#include "core/view/clouds/palettes.h"

#include "core/scene/model/mesh.h"
#include "core/view/finds/relief_map.h"

#include <algorithm>

namespace oriel {
namespace {

Colour fromHex(uint32_t rgb) {
    return {{rgb >> 16, rgb >> 8 & 255, rgb & 255}};
}

ColourRamp rampOf(const std::array<uint32_t, std::tuple_size_v<ColourRamp>>& stops) {
    ColourRamp ramp;
    std::ranges::transform(stops, ramp.begin(), fromHex);
    return ramp;
}

struct PointClass {
    const char* name;
    uint32_t rgb;
};

// Codes 8 and 12 are reserved since LAS 1.4, and keep their earlier meanings here.
constexpr std::array<PointClass, asprs::namedClasses> pointClasses = {{
    {"Never classified", 0x9a9a9a},
    {"Unclassified", 0xc4c4c4},
    {"Ground", 0xa8743c},
    {"Low vegetation", 0xb0e070},
    {"Medium vegetation", 0x5cbc48},
    {"High vegetation", 0x1e8232},
    {"Building", 0xe8503c},
    {"Low noise", 0xe040e0},
    {"Model key point", 0xffb0b0},
    {"Water", 0x3278f0},
    {"Rail", 0x8a4a6a},
    {"Road surface", 0x62666e},
    {"Overlap", 0xe6dca0},
    {"Wire guard", 0xf0c828},
    {"Wire conductor", 0xfff03c},
    {"Transmission tower", 0xf09020},
    {"Wire connector", 0x40e0d0},
    {"Bridge deck", 0x8c84d8},
    {"High noise", 0xff78b4},
    {"Overhead structure", 0x50a0b4},
    {"Ignored ground", 0xd2b48c},
    {"Snow", 0xf0f8ff},
    {"Temporal exclusion", 0x6a3ca0},
}};

constexpr std::array<uint32_t, asprs::spareColours> spareClassColours = {
    0x00a0a0, 0xc8a000, 0xa050f0, 0x80c8ff, 0xb42850, 0x8ca03c, 0xffaa78, 0x3c50a0, 0x96f0be};

} // namespace

const ColourRamp& rampFor(std::string_view field) {
    static const ColourRamp greys =
        rampOf({0x2f2f2f, 0x494949, 0x636363, 0x7d7d7d, 0x979797, 0xb1b1b1, 0xcbcbcb, 0xe5e5e5, 0xffffff});
    static const ColourRamp viridis =
        rampOf({0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725});
    // Hollows are dark, as in a drawing. What is level stays a shade darker than the paper.
    static const ColourRamp inked =
        rampOf({0x101010, 0x2c2c2c, 0x565656, 0x8e8e8e, 0xc4c4c4, 0xd8d8d8, 0xe6e6e6, 0xf0f0f0, 0xf8f8f8});
    static const ColourRamp blueToRed =
        rampOf({0x0b2a5c, 0x2166ac, 0x4a97c6, 0x9cc6dc, 0xe6e4e0, 0xf0b294, 0xd96a52, 0xb2182b, 0x67001f});
    if (field == ReliefMap::curvature || field == ReliefMap::height)
        return field == ReliefMap::height ? blueToRed : inked;
    return field == ScalarField::intensity ? greys : viridis;
}

Colour colourAlong(const ColourRamp& ramp, double share) {
    const double place = std::clamp(share, 0.0, 1.0) * double(ramp.size() - 1);
    const size_t below = std::min(size_t(place), ramp.size() - 2);
    return {glm::mix(glm::dvec3(ramp[below].srgb), glm::dvec3(ramp[below + 1].srgb), place - double(below)) + 0.5};
}

std::string asprs::nameOfClass(size_t code) {
    constexpr size_t firstOwn = 64;
    return code < namedClasses ? pointClasses.at(code).name : (code < firstOwn ? "Reserved" : "User defined");
}

Colour asprs::colourOfClass(size_t code) {
    return fromHex(code < namedClasses ? pointClasses.at(code).rgb
                                       : spareClassColours.at((code - namedClasses) % spareColours));
}

} // namespace oriel
