#pragma once

#include "core/view/shot.h"

namespace oriel {

/// Whether the camera comes to rest at a key, or passes it at full speed.
enum class Easing { Ease, Linear };

Texts namesOf(Easing);

/// A saved view on a flight. Times are seconds.
struct FlightKey {
    static constexpr std::string_view syntax =
        "VIEW[@SECONDS[,HOLD[,ease or linear]]], with times up to 3600 s, of which SECONDS may be auto";

    std::string view;
    std::optional<double> seconds = {}; ///< To the next key.
    double hold = 0;
    std::optional<Easing> easing = {};

    static std::optional<FlightKey> parse(std::string_view text);
    std::string text() const;
    /// All but the view.
    Fields fields();
    bool operator==(const FlightKey&) const = default;
};

struct Flight {
    static constexpr size_t mostKeys = 1000;

    std::string name;
    std::vector<FlightKey> keys = {};
    std::optional<double> speed = {}; ///< Model units a second.

    static Flight through(std::string name, std::span<const NamedView> views);
    /// All but the name and the keys.
    Fields fields();
    bool operator==(const Flight&) const = default;
};

/// What is seen at each key: its view's place and all that this keeps, through the projection, stereo and shading of
/// `chosen`. Throws Error for a key whose view is gone.
std::vector<Shot> stopsOf(const Flight& flight, const Shot& chosen, std::span<const NamedView> saved);

} // namespace oriel
