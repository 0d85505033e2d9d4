#include "core/view/shot.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/view/framing/framing.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace oriel {
namespace {

const Assignment* lastWithKey(const Assignments& assignments, std::string_view key) {
    const auto found =
        std::find_if(assignments.rbegin(), assignments.rend(), [&](const auto& a) { return a.key == key; });
    return found == assignments.rend() ? nullptr : &*found;
}

void refuseConflicts(const Assignments& assignments, const Fields& lens) {
    const auto given = [&](std::string_view key) {
        const Assignment* assignment = lastWithKey(assignments, key);
        return assignment && !assignment->value.empty() && lowerCase(assignment->value) != "auto";
    };
    std::vector<std::pair<std::string_view, std::string_view>> rivals = {
        {"angles", "target"}, {"angles", "up"}, {"angles", "view"}, {"camera", "view"}};
    for (const Field& field : lens)
        rivals.emplace_back(field.key, field.overrides);
    for (const auto& [one, other] : rivals)
        if (given(one) && given(other))
            throw FieldError(std::string(one), "cannot be used together with --" + std::string(other));
    if (given("view") && given("position") && given("target"))
        throw FieldError("view", "cannot be used together with both --position and --target");
}

[[noreturn]] void refuseKey(const std::string& key, const AnyProjection& chosen) {
    Texts takers;
    for (AnyProjection projection : AnyProjection::all())
        if (findField(projection->fields(), key))
            takers.emplace_back(projection->name());
    if (takers.empty())
        throw FieldError(key, "is not an option");
    throw FieldError(key, "does not apply to the " + std::string(chosen->name()) +
                              " projection; it needs --projection " + joined(takers, " or "));
}

const Preset& findPreset(const std::string& name) {
    Texts names;
    for (const Preset& preset : viewPresets()) {
        if (preset.name == lowerCase(name))
            return preset;
        names.emplace_back(preset.name);
    }
    throw FieldError("preset", "expected one of " + joined(names, ", ") + ", not " + inQuotes(name));
}

void chooseCamera(View& view, const std::string& name, const Stage& stage, std::span<const NamedView> saved) {
    const auto named = std::ranges::find(saved, name, &NamedView::name);
    // Saved views are numbered after the model's own cameras.
    const double index = parseNumber(name).value_or(-1) - double(stage.cameras().size());
    if (name.empty())
        view = {};
    else if (named != saved.end())
        view = named->view;
    else if (index >= 0 && index < double(saved.size()))
        view = saved[size_t(index)].view;
    else
        lookThrough(view, stage, name);
}

/// Lets flags move or turn a stored camera from where it is.
void releaseCamera(View& view, const Stage& stage, const Assignment* position) {
    if (view.aim.camera.empty())
        return;
    view.aim = pinned(view, stage, 1).aim;
    const Placement stored = placementOf(view);
    if (position) {
        findField(view.aim.fields(), "position")->setText(position->value);
        view.aim.target = stored.pointOfInterest + view.aim.position.value_or(stored.location) - stored.location;
    }
}

/// A node has one finish, and a flag's counts over a stored one.
void dropEarlierFinishes(Staging& staging, const Assignments& assignments) {
    for (const auto& [key, nodes] :
         {std::pair("mirror", &staging.mirrors), {"glass", &staging.glass}, {"plain", &staging.plain}})
        for (const Assignment& flag : assignments)
            if (hasAny({flag}, {"mirror", "glass", "plain"}) && !lastWithKey(assignments, key))
                std::erase(*nodes, flag.value);
}

} // namespace

Staging Shot::shownStaging() const {
    Staging shown = staging;
    if (!view.isCut)
        shown.sections.clear();
    return shown;
}

bool hasAny(const Assignments& assignments, std::initializer_list<std::string_view> keys) {
    return std::ranges::any_of(keys, [&](std::string_view key) { return lastWithKey(assignments, key) != nullptr; });
}

void applyAssignments(Shot& shot, const Assignments& assignments, const Stage& stage,
                      std::span<const NamedView> saved) {
    View& view = shot.view;
    if (const Assignment* camera = lastWithKey(assignments, "camera"))
        chooseCamera(view, camera->value, stage, saved);
    if (lastWithKey(assignments, "camera") && hasAny(assignments, {"position", "target", "up", "angles"}))
        releaseCamera(view, stage, lastWithKey(assignments, "position"));
    const bool isAimed = hasAny(assignments, {"angles", "target", "view"});
    view.level = view.level && !isAimed;
    view.isCut = view.isCut || hasAny(assignments, {"section"});
    if (const Assignment* preset = lastWithKey(assignments, "preset"))
        applyAssignments(shot, findPreset(preset->value).assignments, stage);
    if (const Assignment* kind = lastWithKey(assignments, "projection")) {
        const std::string_view before = view.projection->name();
        view.projection.kindField().setText(kind->value);
        if (view.projection->name() != before) {
            view.aspect.reset();
            view.level =
                view.projection->traits().surrounds && !isAimed && (view.aim.target || !view.aim.camera.empty());
        }
    }
    refuseConflicts(assignments, view.projection->fields());

    const Fields fields = shot.fields();
    for (const Assignment& assignment : assignments)
        if (assignment.key != "preset" && assignment.key != "projection" && !findField(fields, assignment.key))
            refuseKey(assignment.key, view.projection);
    for (const Field& field : fields) {
        if (field.kind == FieldKind::Texts && lastWithKey(assignments, field.key))
            field.set(Texts());
        for (const Assignment& assignment : assignments)
            if (assignment.key == field.key && field.key != "camera")
                field.setText(assignment.value);
    }
    dropEarlierFinishes(shot.staging, assignments);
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
    Assignments result = differences(shot.fields(), defaults.fields());
    // An overridden number would only be refused as a conflict.
    for (const Field& field : shot.view.projection->fields())
        if (lastWithKey(result, field.key))
            std::erase_if(result, [&](const Assignment& assignment) { return assignment.key == field.overrides; });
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
    return view;
}

} // namespace oriel
