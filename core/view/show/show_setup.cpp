#include "core/view/show/show_setup.h"

#include "core/base/error.h"
#include "core/params/bind.h"

namespace oriel {

Texts namesOf(ShowQuality) {
    return {"exact", "balanced", "fast"};
}

std::optional<ShowOutput> ShowOutput::parse(std::string_view text) {
    const std::vector<std::string_view> names = split(text, '=');
    if (names.empty() || names.size() > 2)
        return std::nullopt;
    return ShowOutput{std::string(names[0]), std::string(names.size() == 2 ? names[1] : "")};
}

std::string ShowOutput::text() const {
    return wall.empty() ? screen : screen + "=" + wall;
}

Fields ShowOutput::fields() {
    return {field(screen, {"on-screen", "Screen", "NAME", "The screen that it fills; with none, the last one."}),
            field(wall, {"wall", "Wall", "NAME", "One screen of a rig; with none, the whole picture."})};
}

View ShowOutput::partOf(View view) const {
    if (wall.empty())
        return view;
    for (const auto& [area, name] : view.projection->traits().panels)
        if (name == wall) {
            view.crop = {area.origin, area.width, area.height};
            return view;
        }
    throw Error("the viewport has no wall " + inQuotes(wall) + " to show");
}

Fields ShowSetup::fields() {
    return {field(quality, {"show-quality", "Quality", "",
                            "Of show outputs, moving or not. Balanced draws two million triangles at most; fast draws "
                            "fewer, at half the resolution."}),
            field(trackerPort,
                  {"tracker-port", "Tracker's port", "UDP", "The UDP port to which opentrack sends.", {1024, 65535}}),
            field(trackerFlips, {"tracker-flip", "Reverse motion", "LIST",
                                 "If the picture follows the head the wrong way, those of x, y, z, yaw, pitch and roll "
                                 "that the tracker counts the other way round."})};
}

} // namespace oriel
