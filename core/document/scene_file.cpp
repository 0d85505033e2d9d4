#include "core/document/scene_file.h"

#include "core/base/error.h"
#include "core/base/file_bytes.h"
#include "core/base/output_file.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <QCryptographicHash>
#include <algorithm>

namespace oriel {
namespace {

namespace fs = std::filesystem;

constexpr int sceneVersion = 1;
constexpr size_t mostSceneMegabytes = 64;

std::string digestOf(std::string_view bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256).toHex().toStdString();
}

fs::path folderOf(const fs::path& file) {
    return fs::weakly_canonical(fs::absolute(file)).parent_path();
}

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

void readViewports(const Json& json, SceneFile& scene) {
    Workspace& workspace = scene.workspace;
    if (json.contains("viewports"))
        workspace.viewports.clear();
    for (const Json& entry : json.value("viewports", Json::array())) {
        withKeys(entry, {"id", "view", "linked", "grid", "hiddenModels"});
        const ViewportState state{viewFromJson(entry.value("view", Json::object())), entry.value("linked", false),
                                  entry.value("grid", false), entry.value("hiddenModels", std::set<uint32_t>())};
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

SceneFile sceneFromJson(const Json& json, const fs::path& folder) {
    checkedVersion(json, sceneVersion);
    withKeys(json, {"version", "models", "look", "staging", "viewports", "layout", "activeViewport", "views",
                    "measurements"});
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
    if (workspace.look.hasEnvironmentFile())
        workspace.look.environment = within(folder, workspace.look.environment.value_or("")).string();
    fromJson(json.value("staging", Json::object()), workspace.staging.fields());
    if (workspace.staging.sections.size() > Section::most)
        throw Error("it has more than " + std::to_string(Section::most) + " sections");
    readViewports(json, scene);
    for (const Json& entry : json.value("views", Json::array()))
        workspace.savedViews.push_back({withKeys(entry, {"name", "view"}).at("name"), viewFromJson(entry.at("view"))});
    for (const Json& points : json.value("measurements", Json::array())) {
        if (points.size() != 2 && points.size() != 3)
            throw Error("a measurement has two or three points");
        Measurement& measurement = workspace.measurements.emplace_back();
        for (const Json& point : points)
            measurement.emplace_back(point.at(0).get<double>(), point.at(1).get<double>(), point.at(2).get<double>());
    }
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
    if (workspace.look.hasEnvironmentFile())
        workspace.look.environment = relativeTo(folder, workspace.look.environment.value_or(""));
    json["look"] = toJson(workspace.look.fields());
    json["staging"] = toJson(workspace.staging.fields());
    for (const auto& [id, state] : workspace.viewports)
        json["viewports"].push_back({{"id", id},
                                     {"view", viewToJson(state.view)},
                                     {"linked", state.isLinked},
                                     {"grid", state.showsGrid},
                                     {"hiddenModels", state.hiddenModels}});
    json["layout"] = layoutJson(workspace.layout);
    json["activeViewport"] = scene.activeViewport;
    for (const NamedView& saved : workspace.savedViews)
        json["views"].push_back({{"name", saved.name}, {"view", viewToJson(saved.view)}});
    for (const Measurement& measurement : workspace.measurements) {
        Json& points = json["measurements"].emplace_back();
        for (const glm::dvec3& point : measurement)
            points.push_back({point.x, point.y, point.z});
    }
    return json;
}

} // namespace

bool isSceneFile(const fs::path& file) {
    return lowerCase(file.extension().string()) == ".oriel";
}

SceneFile readSceneFile(const fs::path& file) {
    try {
        const Bytes bytes(readFile(file, mostSceneMegabytes));
        SceneFile scene = sceneFromJson(withBytesDecoded(parseJson(plainText(bytes).view)), folderOf(file));
        scene.digest = digestOf(bytes.view);
        return scene;
    } catch (const FieldError& error) {
        throw FileError(file, inQuotes(error.key()) + " " + error.cause());
    } catch (const Json::exception& error) {
        throw FileError(file, "it is not a valid scene: " + causeOf(error));
    } catch (const std::exception& error) {
        throw FileError(file, messageOf(error));
    }
}

std::string writeSceneFile(const fs::path& file, SceneFile scene) {
    OutputFile output(file);
    const std::string text = jsonText(withBytesEncoded(sceneJson(std::move(scene), folderOf(file)))) + "\n";
    if (text.size() > mostSceneMegabytes << 20)
        throw FileError(file, "it would be larger than the limit of " + std::to_string(mostSceneMegabytes) + " MB");
    output.append(text);
    output.commit();
    removeAbandonedDrafts(file);
    return digestOf(text);
}

void checkUnchanged(const fs::path& file, const std::string& digest) {
    try {
        if (std::error_code absent; !fs::exists(file, absent) || digestOf(readFile(file, mostSceneMegabytes)) == digest)
            return;
    } catch (const Error&) {
        throw ChangedOnDisk(file); // It could be read before.
    }
    throw ChangedOnDisk(file);
}

} // namespace oriel
