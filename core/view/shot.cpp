#include "core/view/shot.h"

#include "core/params/key_within.h"
#include "core/view/overrides.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace oriel {

Staging Shot::shownStaging() const {
    Staging shown = staging;
    if (!view.isCut)
        shown.sections.clear();
    return shown;
}

void applyAssignments(Shot& shot, const Assignments& assignments, const Stage& stage,
                      std::span<const NamedView> saved) {
    Overrides(assignments).applyTo(shot, stage, saved);
}

Assignments differences(const Fields& fields, const Fields& defaults) {
    Assignments result;
    for (const Field& field : fields)
        if (const Field* usual = findField(defaults, field.key); !usual || usual->get() != field.get())
            for (const std::string& text : field.texts())
                result.push_back({std::string(field.key), text});
    return result;
}

Assignments assignmentsFor(Shot shot) {
    Shot defaults;
    defaults.view.projection = AnyProjection::named(shot.view.projection->name());
    const Fields all = shot.fields();
    Fields counting;
    // An overridden number would only be refused, as would an option that cannot apply.
    std::ranges::copy_if(all, std::back_inserter(counting), [&](const Field& field) {
        return (field.applies() || !field.condition.isStrict) && std::ranges::none_of(all, [&](const Field& other) {
                   return other.overrides == field.member && isGiven(other.get());
               });
    });
    Assignments result = differences(counting, defaults.fields());
    if (defaults.view.projection != AnyProjection())
        result.insert(result.begin(), {"projection", std::string(shot.view.projection->name())});
    return result;
}

Json viewToJson(View view) {
    return toJson(Fields{view.projection.kindField()} + view.fields());
}

View viewFromJson(Json json) {
    View view;
    if (json.contains("projection")) {
        fromJson({{"projection", json["projection"]}}, {view.projection.kindField()});
        json.erase("projection");
    }
    fromJson(json, view.fields());
    // Release 0.1 stored every key that it knew, and its raking light cast no shadows.
    if (view.shading == Shading::Raking && json.contains(keyOf(&View::rakingLight)) &&
        !json.contains(keyWithin(&View::relief, &ReliefOptions::castsShadows)))
        view.relief.castsShadows = false;
    return view;
}

} // namespace oriel
