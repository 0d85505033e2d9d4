#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace oriel {

/// The axis of a round model, in that model's own coordinates, so that it moves with it.
struct VesselAxis {
    static constexpr std::string_view syntax = "fit, or X,Y,Z,DX,DY,DZ[@MODEL]";

    bool isToBeFitted = false; ///< It then stands for the fitted axis of whatever is shown, and has no numbers.
    glm::dvec3 point{0};
    glm::dvec3 direction{0, 1, 0}; ///< Of unit length, towards the mouth.
    uint32_t model = 0;            ///< The text counts from 1.

    static std::optional<VesselAxis> parse(std::string_view text);
    std::string text() const;
    bool operator==(const VesselAxis&) const = default;
};

} // namespace oriel
