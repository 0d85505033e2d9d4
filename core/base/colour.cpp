#include "core/base/colour.h"

#include "core/base/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

namespace oriel {
namespace {

Colour unpackedColour(unsigned rgb) {
    return {glm::u8vec3(rgb >> 16 & 0xff, rgb >> 8 & 0xff, rgb & 0xff)};
}

std::optional<Colour> hexColour(std::string digits) {
    if (digits.size() == 3)
        digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    unsigned rgb = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, rgb, 16).ptr != end)
        return std::nullopt;
    return unpackedColour(rgb);
}

} // namespace

float linearFromSrgb(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

float srgbFromLinear(float linear) {
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

glm::vec3 linearFromSrgb(glm::vec3 encoded) {
    return {linearFromSrgb(encoded.r), linearFromSrgb(encoded.g), linearFromSrgb(encoded.b)};
}

glm::vec3 srgbFromLinear(glm::vec3 linear) {
    return {srgbFromLinear(linear.r), srgbFromLinear(linear.g), srgbFromLinear(linear.b)};
}

std::optional<Colour> Colour::parse(std::string_view text) {
    static const std::map<std::string, unsigned> named = {
        {"black", 0x000000},  {"white", 0xffffff},  {"grey", 0x808080},    {"gray", 0x808080},   {"silver", 0xc0c0c0},
        {"red", 0xff0000},    {"green", 0x008000},  {"lime", 0x00ff00},    {"blue", 0x0000ff},   {"navy", 0x000080},
        {"yellow", 0xffff00}, {"cyan", 0x00ffff},   {"magenta", 0xff00ff}, {"orange", 0xffa500}, {"purple", 0x800080},
        {"teal", 0x008080},   {"maroon", 0x800000}, {"olive", 0x808000}};
    const std::string word = lowerCase(trimmed(text));
    if (const auto found = named.find(word); found != named.end())
        return unpackedColour(found->second);
    if (const auto parts = parseNumbers(word); parts && parts->size() == 3) {
        const auto [least, most] = std::ranges::minmax(*parts);
        if (least < 0 || most > 255)
            return std::nullopt;
        const glm::dvec3 rgb((*parts)[0], (*parts)[1], (*parts)[2]);
        return Colour{glm::u8vec3(glm::round(rgb * (most > 1 ? 1.0 : 255.0)))};
    }
    if (word.starts_with('#'))
        return hexColour(word.substr(1));
    // Shells take a leading # for a comment, so six bare digits count too.
    return word.size() == 6 ? hexColour(word) : std::nullopt;
}

std::string Colour::text() const {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string result = "#";
    for (int channel = 0; channel < 3; ++channel)
        result += {digits[srgb[channel] / 16U], digits[srgb[channel] % 16U]};
    return result;
}

} // namespace oriel
