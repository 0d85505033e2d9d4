#pragma once

#include "core/view/show/head_pose.h"

namespace oriel {

/// A show keeps one, whether or not anything moves.
enum class ShowQuality { Exact, Balanced, Fast };

Texts namesOf(ShowQuality);

/// A clean picture of a viewport that fills a screen.
struct ShowOutput {
    static constexpr std::string_view syntax = "SCREEN or SCREEN=WALL, such as HDMI-1=front";

    std::string screen = {}; ///< As the desktop names it. Empty for the last one.
    std::string wall = {};   ///< A screen of a rig, or a face of a cube map. Empty for the whole picture.
    int viewport = 0;

    static std::optional<ShowOutput> parse(std::string_view text);
    std::string text() const;
    Fields fields();
    /// The view, cropped to the wall. Throws Error if it has none of that name.
    View partOf(View view) const;
    bool operator==(const ShowOutput&) const = default;
};

/// What a scene remembers of its show. Whether it runs, and whether a tracker is listened to, is never stored.
struct ShowSetup {
    static constexpr size_t mostOutputs = 16;

    std::vector<ShowOutput> outputs = {};
    ShowQuality quality = ShowQuality::Balanced;
    int trackerPort = 4242;
    TrackerFlips trackerFlips = {};

    /// All but the outputs.
    Fields fields();
    bool operator==(const ShowSetup&) const = default;
};

} // namespace oriel
