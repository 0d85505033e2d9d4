#include "core/view/shot.h"

#include "core/camera/projections/orthographic.h"
#include "core/camera/projections/perspective.h"

#include <nlohmann/json.hpp>

namespace oriel {
namespace {

const Assignment* lastWithKey(const Assignments& assignments, std::string_view key) {
    const auto found =
        std::find_if(assignments.rbegin(), assignments.rend(), [&](const auto& a) { return a.key == key; });
    return found == assignments.rend() ? nullptr : &*found;
}

void refuseConflicts(const Assignments& assignments) {
    const auto given = [&](const char* key) {
        const Assignment* assignment = lastWithKey(assignments, key);
        return assignment && !assignment->value.empty() && lowerCase(assignment->value) != "auto";
    };
    const std::vector<std::pair<const char*, const char*>> rivals = {
        {"angles", "target"},    {"angles", "up"},  {"angles", "view"},       {"camera", "view"},
        {"focal-length", "fov"}, {"extent", "box"}, {"screen", "view-plane"}, {"vertical-angle", "span"}};
    for (const auto& [one, other] : rivals)
        if (given(one) && given(other))
            throw FieldError(one, std::string("cannot be used together with --") + other);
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

} // namespace

const std::vector<Preset>& viewPresets() {
    static const std::vector<Preset> presets = {
        {"dome",
         "Dome master",
         {{"projection", "fisheye"},
          {"fov", "180"},
          {"mapping", "equidistant"},
          {"crop", "circular"},
          {"lens", "up"},
          {"level", "on"}}},
        {"little-planet",
         "Little planet",
         {{"projection", "fisheye"},
          {"fov", "310"},
          {"mapping", "stereographic"},
          {"crop", "full-frame"},
          {"lens", "down"},
          {"aspect", "1"},
          {"level", "on"}}},
        {"360", "360°", {{"projection", "equirectangular"}, {"span", "360,180"}, {"level", "on"}}},
        {"vr360",
         "360° stereo",
         {{"projection", "equirectangular"}, {"span", "360,180"}, {"stereo", "top-bottom"}, {"level", "on"}}},
        {"vr180",
         "180° stereo",
         {{"projection", "equirectangular"}, {"span", "180,180"}, {"stereo", "side-by-side"}, {"level", "on"}}}};
    return presets;
}

View openingView(const Stage& stage) {
    View view;
    if (stage.isOpenAir() && !stage.cameras().empty())
        lookThrough(view, stage, "0");
    return view;
}

const PlacedCamera& findCamera(const Stage& stage, const std::string& camera) {
    const std::vector<PlacedCamera>& cameras = stage.cameras();
    Texts known;
    for (const PlacedCamera& candidate : cameras) {
        if (candidate.stored.name == camera)
            return candidate;
        known.push_back(std::to_string(known.size()) + " " + inQuotes(candidate.stored.name));
    }
    if (const auto index = parseNumber(camera);
        index && *index >= 0 && *index < double(cameras.size()) && *index == std::floor(*index))
        return cameras[size_t(*index)];
    throw FieldError("camera",
                     "there is no camera or saved view " + inQuotes(camera) +
                         (known.empty() ? "; the model has no cameras" : "; the model has " + joined(known, ", ")));
}

void lookThrough(View& view, const Stage& stage, const std::string& camera) {
    const StoredCamera& stored = findCamera(stage, camera).stored;
    const double shorterSide = stored.aspect > 0 ? std::min(stored.aspect, 1.0) : 1; // In heights.
    if (stored.verticalAngle > 0) {
        Perspective lens;
        lens.fov = 2 * glm::degrees(std::atan(shorterSide * std::tan(glm::radians(stored.verticalAngle) / 2)));
        view.projection = lens;
    } else {
        Orthographic lens;
        lens.extent = 2 * stored.halfHeight * shorterSide;
        view.projection = lens;
    }
    view.aim = {};
    view.aim.camera = camera;
    view.level = false;
    view.aspect = stored.aspect > 0 ? std::optional(stored.aspect) : std::nullopt;
}

void applyAssignments(Shot& shot, const Assignments& assignments, const Stage& stage,
                      std::span<const NamedView> saved) {
    refuseConflicts(assignments);
    View& view = shot.view;
    if (const Assignment* camera = lastWithKey(assignments, "camera"))
        chooseCamera(view, camera->value, stage, saved);
    if (lastWithKey(assignments, "angles") || lastWithKey(assignments, "target") || lastWithKey(assignments, "view"))
        view.level = false;
    if (const Assignment* preset = lastWithKey(assignments, "preset"))
        applyAssignments(shot, findPreset(preset->value).assignments, stage);
    if (const Assignment* kind = lastWithKey(assignments, "projection")) {
        const std::string_view before = view.projection->name();
        view.projection.kindField().setText(kind->value);
        if (view.projection->name() != before)
            view.aspect.reset();
    }

    const Fields fields = shot.fields();
    for (const Assignment& assignment : assignments)
        if (assignment.key != "preset" && assignment.key != "projection" && !findField(fields, assignment.key))
            refuseKey(assignment.key, view.projection);
    for (const Field& field : fields)
        for (const Assignment& assignment : assignments)
            if (assignment.key == field.key && field.key != "camera")
                field.setText(assignment.value);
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
    for (const auto& [winner, loser] :
         {std::pair("focal-length", "fov"), {"box", "extent"}, {"screen", "view-plane"}, {"span", "vertical-angle"}})
        if (lastWithKey(result, winner))
            std::erase_if(result, [key = loser](const Assignment& assignment) { return assignment.key == key; });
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
