#include "core/view/film/flight.h"

#include "core/base/error.h"
#include "core/params/bind.h"

namespace oriel {

Texts namesOf(Easing) {
    return {"ease", "linear"};
}

std::optional<FlightKey> FlightKey::parse(std::string_view text) {
    const size_t at = text.rfind('@');
    FlightKey key{std::string(text.substr(0, at))};
    const Fields timing = key.fields();
    const std::vector<std::string_view> values =
        at == std::string_view::npos ? std::vector<std::string_view>() : split(text.substr(at + 1), ',');
    if (key.view.empty() || values.size() > timing.size())
        return std::nullopt;
    try {
        for (size_t index = 0; index < values.size(); ++index)
            timing[index].setText(values[index]);
    } catch (const FieldError&) {
        return std::nullopt;
    }
    return key;
}

std::string FlightKey::text() const {
    FlightKey own = *this;
    Texts values;
    for (const Field& each : own.fields())
        values.push_back(each.texts().front());
    return view + "@" + joined(values, ",");
}

Fields FlightKey::fields() {
    return {field(seconds, {"seconds", "Time to the next", "s", "Automatic keeps the flight's even speed.", {0, 3600}}),
            field(hold, {"hold", "Hold", "s", "How long the camera stays here.", {0, 3600}}),
            field(easing,
                  {"easing", "Easing", "",
                   "Ease comes to rest here, and linear keeps its speed. Automatic rests at both ends and at holds."})};
}

Flight Flight::through(std::string name, std::span<const NamedView> views) {
    Flight flight{std::move(name)};
    for (const NamedView& view : views.first(std::min(views.size(), mostKeys)))
        flight.keys.push_back({view.name});
    return flight;
}

Fields Flight::fields() {
    return {field(speed, {"flight-speed", "Speed a second", "length",
                          "For the legs that have no time of their own; automatic gives them about four seconds each.",
                          Limits::above(0)})
                .ofLengths()};
}

std::vector<Shot> stopsOf(const Flight& flight, const Shot& chosen, std::span<const NamedView> saved) {
    std::vector<Shot> stops;
    for (const FlightKey& key : flight.keys) {
        const auto named = std::ranges::find(saved, key.view, &NamedView::name);
        if (named == saved.end())
            throw Error("the flight " + inQuotes(flight.name) + " needs a saved view " + inQuotes(key.view) +
                        ", and there is none");
        named->applyTo(stops.emplace_back(chosen));
    }
    // A dome keeps the chosen tilt and angle, unless the keys themselves change the lens.
    const bool takesLenses =
        !chosen.view.projection->traits().surrounds ||
        (std::ranges::all_of(
             stops, [&](const Shot& stop) { return stop.view.projection->name() == chosen.view.projection->name(); }) &&
         std::ranges::any_of(stops,
                             [&](const Shot& stop) { return stop.view.projection != stops[0].view.projection; }));
    for (Shot& stop : stops) {
        const View own = std::exchange(stop.view, chosen.view);
        stop.view.aim = own.aim;
        stop.view.isCut = own.isCut;
        if (takesLenses && own.projection->name() == chosen.view.projection->name())
            stop.view.projection = own.projection;
    }
    return stops;
}

} // namespace oriel
