#include "core/workspace/scene_json.h"

#include "core/view/clouds/cloud_look.h"

#include <nlohmann/json.hpp>

namespace oriel {
namespace {

namespace fs = std::filesystem;

constexpr int sceneVersion = 2;

std::string relativeTo(const fs::path& folder, const fs::path& file) {
    const fs::path whole = fs::absolute(file);
    return (fs::weakly_canonical(whole.parent_path()) / whole.filename()).lexically_proximate(folder).generic_string();
}

fs::path within(const fs::path& folder, const std::string& stored) {
    return (folder / stored).lexically_normal();
}

/// A misspelt key would otherwise pass for a missing one.
const Json& withKeys(const Json& object, std::initializer_list<std::string_view> keys) {
    if (!object.is_object())
        throw Error("expected an object with the key " + inQuotes(*keys.begin()));
    for (const auto& item : object.items())
        if (std::ranges::count(keys, item.key()) == 0)
            throw Error(inQuotes(item.key()) + " is not a key of a scene file");
    return object;
}

Json layoutJson(const Layout& layout) {
    if (layout.halves.empty())
        return layout.viewport;
    return {{"halves", Json::array({layoutJson(layout.halves[0]), layoutJson(layout.halves[1])})},
            {"sideBySide", layout.isSideBySide},
            {"share", layout.share}};
}

Layout layoutFrom(const Json& json) {
    if (json.is_number())
        return {json.get<int>()};
    const Json& halves = withKeys(json, {"halves", "sideBySide", "share"}).at("halves");
    if (halves.size() != 2)
        throw Error("a layout has two halves");
    return Layout::of(layoutFrom(halves.at(0)), layoutFrom(halves.at(1)), json.value("sideBySide", true),
                      std::clamp(json.value("share", 0.5), 0.01, 0.99));
}

glm::dvec3 pointFrom(const Json& json) {
    return {json.at(0).get<double>(), json.at(1).get<double>(), json.at(2).get<double>()};
}

Json marksJson(const Marks& marks) {
    Json list = Json::array();
    for (const Mark& mark : marks) {
        Json& entry =
            list.emplace_back(Json{{"kind", nameOf(mark.kind)}, {"text", mark.note}, {"shown", mark.isShown}});
        if (mark.base.level)
            entry["baseLevel"] = *mark.base.level;
        if (mark.base.model)
            entry["baseModel"] = *mark.base.model;
        for (const auto& [position, model] : mark.points)
            entry["points"].push_back(
                {{"model", model ? Json(*model) : Json()}, {"at", {position.x, position.y, position.z}}});
    }
    return list;
}

Marks marksFrom(const Json& list) {
    Marks marks;
    for (const Json& entry : list) {
        const auto kind =
            valueNamed<MarkKind>(withKeys(entry, {"kind", "points", "text", "shown", "baseLevel", "baseModel"})
                                     .at("kind")
                                     .get<std::string>());
        const Json& points = entry.at("points");
        if (!kind || points.size() < pointCountOf(*kind).least || points.size() > pointCountOf(*kind).most)
            throw Error("a mark is of an unknown kind, or has the wrong number of points");
        Mark& mark = marks.emplace_back(Mark{*kind, {}, entry.value("text", ""), entry.value("shown", true)});
        if (entry.contains("baseModel"))
            mark.base.model = entry["baseModel"].get<uint32_t>();
        else if (entry.contains("baseLevel"))
            mark.base.level = entry["baseLevel"].get<double>();
        for (const Json& point : points) {
            const Json model = withKeys(point, {"at", "model"}).value("model", Json());
            mark.points.push_back(
                {pointFrom(point.at("at")), model.is_null() ? std::nullopt : std::optional(model.get<uint32_t>())});
        }
    }
    return marks;
}

/// Version 1 had distances and angles, fixed in the world. Opening gives them to their models.
Marks marksOfFirstVersion(const Json& measurements) {
    Marks marks;
    for (const Json& points : measurements) {
        if (points.size() != 2 && points.size() != 3)
            throw Error("a measurement has two or three points");
        Mark& mark = marks.emplace_back(Mark{points.size() == 2 ? MarkKind::Distance : MarkKind::Angle});
        for (const Json& point : points)
            mark.points.push_back({pointFrom(point)});
    }
    return marks;
}

Json namedViewJson(NamedView saved) {
    Json json = {{"name", saved.name}, {"view", viewToJson(saved.view)}};
    if (saved.keeps.empty())
        return json;
    json["keep"] = KeepList{saved.keeps}.text();
    json["kept"] = toJson(saved.keptFields());
    if (saved.keeps.contains(Keep::Marks))
        json["marks"] = marksJson(saved.marks);
    return json;
}

NamedView namedViewFrom(const Json& json) {
    NamedView saved{json.at("name"), viewFromJson(json.at("view"))};
    const auto keeps = KeepList::parse(json.value("keep", ""));
    if (!keeps)
        throw Error("a view's 'keep' must be " + KeepList::syntax());
    saved.keeps = keeps->entries;
    fromJson(json.value("kept", Json::object()), saved.keptFields());
    if (saved.keeps.contains(Keep::Marks))
        saved.marks = marksFrom(json.value("marks", Json::array()));
    return saved;
}

Json exportJson(SavedExport saved) {
    Json json = namedViewJson(saved.viewport);
    // As a list, since a view's name may hold a comma.
    json["views"] = std::exchange(saved.options.views, {}).entries;
    json["options"] = toJson(saved.options.fields());
    json["options"].erase(keyOf(&ExportOptions::views));
    json["flags"] = Json::array();
    for (const auto& [key, value] : saved.overrides.flags())
        json["flags"].push_back(Json::array({key, value}));
    return json;
}

SavedExport exportFrom(const Json& json) {
    SavedExport saved{
        namedViewFrom(withKeys(json, {"name", "view", "keep", "kept", "marks", "views", "options", "flags"}))};
    saved.options.views.entries = json.value("views", Texts());
    fromJson(json.value("options", Json::object()), saved.options.fields());
    Assignments flags;
    for (const Json& flag : json.value("flags", Json::array()))
        flags.push_back({flag.at(0), flag.at(1)});
    saved.overrides = Overrides(flags);
    return saved;
}

Json flightJson(Flight flight) {
    Json json = {{"name", flight.name}, {"options", toJson(flight.fields())}, {"keys", Json::array()}};
    for (FlightKey& key : flight.keys)
        json["keys"].emplace_back(Json{{"view", key.view}}).update(toJson(key.fields()));
    return json;
}

Flight flightFrom(const Json& json) {
    Flight flight{withKeys(json, {"name", "options", "keys"}).at("name")};
    fromJson(json.value("options", Json::object()), flight.fields());
    if (json.at("keys").size() > Flight::mostKeys)
        throw Error("a flight has more than " + std::to_string(Flight::mostKeys) + " keys");
    for (Json entry : json.at("keys")) {
        FlightKey& key = flight.keys.emplace_back(FlightKey{entry.at("view")});
        entry.erase("view");
        fromJson(entry, key.fields());
    }
    return flight;
}

Json showJson(ShowSetup show) {
    Json json = toJson(show.fields());
    json["outputs"] = Json::array();
    for (const auto& [screen, wall, viewport] : show.outputs)
        json["outputs"].push_back({{"viewport", viewport}, {"screen", screen}, {"wall", wall}});
    return json;
}

ShowSetup showFrom(Json json) {
    ShowSetup show;
    for (const Json& entry : json.value("outputs", Json::array()))
        show.outputs.push_back({withKeys(entry, {"viewport", "screen", "wall"}).value("screen", ""),
                                entry.value("wall", ""), entry.value("viewport", 0)});
    if (show.outputs.size() > ShowSetup::mostOutputs)
        throw Error("it has more than " + std::to_string(ShowSetup::mostOutputs) + " show outputs");
    json.erase("outputs");
    fromJson(json, show.fields());
    return show;
}

void changeSideFilePaths(Workspace& workspace, const std::function<std::string(const std::string&)>& change) {
    workspace.forEachSideFile([&](std::string& file) { file = change(file); });
    workspace.forEachLook([&](Look& look) {
        if (look.hasEnvironmentFile())
            look.environment = change(look.environment.value_or(""));
    });
}

/// Release 0.1 numbered an IFC file's nodes as Assimp does. Such a number would now mean another part, so it becomes a
/// name that none has, and the edit is listed as lost.
void untieNumberedIfcParts(Workspace& workspace) {
    Staging& staging = workspace.staging;
    for (size_t model = 0; model < workspace.models.size(); ++model) {
        const std::string prefix = "@" + std::to_string(model + 1);
        const auto untie = [&](std::string& reference) {
            if (reference.starts_with(prefix + "#"))
                reference = prefix + "/part " + reference.substr(prefix.size()) + " of release 0.1";
        };
        if (!lowerCase(workspace.models[model].file.extension().string()).starts_with(".ifc"))
            continue;
        for (Texts* list : {&staging.hidden, &staging.isolated, &staging.mirrors, &staging.glass, &staging.plain})
            std::ranges::for_each(*list, untie);
        std::ranges::for_each(staging.transforms, untie, &NodeTransform::node);
    }
}

void readViewports(const Json& json, SceneFile& scene) {
    Workspace& workspace = scene.workspace;
    if (json.contains("viewports"))
        workspace.viewports.clear();
    for (const Json& entry : json.value("viewports", Json::array())) {
        withKeys(entry, {"id", "view", "linked", "grid", "hiddenModels", "domeGuides"});
        const ViewportState state{viewFromJson(entry.value("view", Json::object())), entry.value("linked", false),
                                  entry.value("grid", false), entry.value("hiddenModels", std::set<uint32_t>()),
                                  entry.value("domeGuides", false)};
        const int id = entry.value("id", int(workspace.viewports.size()));
        if (id < 0 || id > 1'000'000 || !workspace.viewports.emplace(id, state).second)
            throw Error("viewport " + std::to_string(id) + " is there twice, or its id is out of range");
    }
    if (workspace.viewports.empty() || workspace.viewports.size() > 2 * Workspace::mostViewports)
        throw Error("it must have from 1 to " + std::to_string(2 * Workspace::mostViewports) + " viewports");
    workspace.layout = layoutFrom(json.value("layout", Json(workspace.viewports.begin()->first)));
    scene.activeViewport = json.value("activeViewport", workspace.layout.viewports().front());
    const std::vector<int> placed = workspace.layout.viewports();
    for (const int id : placed)
        if (!workspace.viewports.contains(id) || std::ranges::count(placed, id) > 1)
            throw Error("its layout names viewport " + std::to_string(id) + " twice, or there is none such");
    if (!workspace.viewports.contains(scene.activeViewport))
        throw Error("its active viewport is not there");
}

} // namespace

SceneFile sceneFromJson(const Json& json, const fs::path& folder) {
    const int version = checkedVersion(json, sceneVersion);
    withKeys(json, {"version", "models", "look", "staging", "viewports", "layout", "activeViewport", "views", "exports",
                    "marks", "markStyle", "measurements", "flights", "show"});
    SceneFile scene;
    Workspace& workspace = scene.workspace;
    for (const Json& model : json.at("models")) {
        ModelSource& source = workspace.models.emplace_back();
        if (!withKeys(model, {"file", "demo", "textureFolders"}).value("demo", false))
            source.file = within(folder, model.at("file"));
        for (const std::string& textures : model.value("textureFolders", Texts()))
            source.textureFolders.push_back(within(folder, textures));
    }
    fromJson(json.value("look", Json::object()), workspace.look.fields());
    if (version == 1) {
        preferPlainPoints(workspace.look);
        workspace.look.holdsExposure =
            false; // Its 0 was the default, and a rasterised picture's automatic one is 0 too.
    }
    fromJson(json.value("staging", Json::object()), workspace.staging.fields());
    if (version == 1)
        untieNumberedIfcParts(workspace);
    readViewports(json, scene);
    for (const Json& entry : json.value("views", Json::array()))
        workspace.savedViews.push_back(namedViewFrom(withKeys(entry, {"name", "view", "keep", "kept", "marks"})));
    for (const Json& entry : json.value("exports", Json::array()))
        workspace.savedExports.push_back(exportFrom(entry));
    std::ranges::transform(json.value("flights", Json::array()), std::back_inserter(workspace.flights), flightFrom);
    workspace.show = showFrom(json.value("show", Json::object()));
    workspace.marks = marksOfFirstVersion(json.value("measurements", Json::array()));
    std::ranges::move(marksFrom(json.value("marks", Json::array())), std::back_inserter(workspace.marks));
    fromJson(json.value("markStyle", Json::object()), workspace.markStyle.fields());

    changeSideFilePaths(workspace, [&](const std::string& stored) { return within(folder, stored).string(); });
    workspace.forEachStaging([](const Staging& staging) {
        if (staging.sections.size() > Section::most)
            throw Error("it has more than " + std::to_string(Section::most) + " sections");
    });
    return scene;
}

Json sceneJson(SceneFile scene, const fs::path& folder) {
    Workspace& workspace = scene.workspace;
    Json json = {{"version", sceneVersion}, {"models", Json::array()}};
    for (const ModelSource& source : workspace.models) {
        Json& model = json["models"].emplace_back(
            source.file.empty() ? Json{{"demo", true}} : Json{{"file", relativeTo(folder, source.file)}});
        for (const fs::path& textures : source.textureFolders)
            model["textureFolders"].push_back(relativeTo(folder, textures));
    }
    changeSideFilePaths(workspace, [&](const std::string& file) { return relativeTo(folder, file); });
    json["look"] = toJson(workspace.look.fields());
    json["staging"] = toJson(workspace.staging.fields());
    for (const auto& [id, state] : workspace.viewports)
        json["viewports"].push_back({{"id", id},
                                     {"view", viewToJson(state.view)},
                                     {"linked", state.isLinked},
                                     {"grid", state.showsGrid},
                                     {"hiddenModels", state.hiddenModels},
                                     {"domeGuides", state.showsDomeGuides}});
    json["layout"] = layoutJson(workspace.layout);
    json["activeViewport"] = scene.activeViewport;
    for (const NamedView& saved : workspace.savedViews)
        json["views"].push_back(namedViewJson(saved));
    for (const SavedExport& saved : workspace.savedExports)
        json["exports"].push_back(exportJson(saved));
    for (const Flight& flight : workspace.flights)
        json["flights"].push_back(flightJson(flight));
    if (workspace.show != ShowSetup())
        json["show"] = showJson(workspace.show);
    json["marks"] = marksJson(workspace.marks);
    json["markStyle"] = toJson(workspace.markStyle.fields());
    return json;
}

} // namespace oriel
