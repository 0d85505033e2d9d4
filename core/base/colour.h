#pragma once

#include <glm/glm.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace oriel {

float linearFromSrgb(float encoded);
float srgbFromLinear(float linear);
glm::vec3 linearFromSrgb(glm::vec3 encoded);
glm::vec3 srgbFromLinear(glm::vec3 linear);

/// An opaque colour as people type it.
struct Colour {
    static constexpr std::string_view syntax = "a colour such as #336699, white or 0.2,0.4,0.6";

    glm::u8vec3 srgb{0};

    /// `#rgb`, `#rrggbb`, a basic CSS name, or `R,G,B` from 0 to 1 (from 0 to 255 when any is above 1).
    static std::optional<Colour> parse(std::string_view text);
    std::string text() const;
    glm::vec3 linear() const { return linearFromSrgb(glm::vec3(srgb) / 255.0F); }
    bool operator==(const Colour&) const = default;
};

} // namespace oriel
