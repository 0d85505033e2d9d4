#pragma once

#include "core/base/text.h"

#include <glm/glm.hpp>

#include <optional>

namespace oriel {

struct PlanScale {
    static constexpr std::string_view syntax = "a ratio such as 1:50 or 2:1";

    double paper = 1;
    double model = 1;

    static std::optional<PlanScale> parse(std::string_view text);
    std::string text() const;
    /// The largest usual scale that is not above a ratio.
    static PlanScale upTo(double ratio);
    /// Those that a list offers.
    static Texts suggestions();
    double ratio() const { return paper / model; }
    bool operator==(const PlanScale&) const = default;
};

struct Paper {
    static constexpr std::string_view syntax =
        "a4, a3, a2, a1, a0, letter, tabloid, or a size such as 170x240mm with sides from 20 mm to 5 m";
    static constexpr double longestSide = 5000; ///< Millimetres; a PDF page ends at 200 inches.

    glm::dvec2 millimetres{297, 210};
    std::string name = "a4"; ///< Empty for a size of the user's own.

    static Texts usualNames();
    static std::optional<Paper> parse(std::string_view text);
    std::string text() const;
    /// A usual paper is turned to suit what is on it; a size of the user's own stays as it was given.
    bool mayTurn() const { return !name.empty(); }
    bool operator==(const Paper&) const = default;
};

} // namespace oriel
