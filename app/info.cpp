#include "app/commands.h"
#include "app/info_building.h"
#include "app/info_vessel.h"
#include "core/export/job/sizing.h"
#include "core/params/bind.h"
#include "core/scene/model/splat_count.h"

#include <nlohmann/json.hpp>

#include <iostream>
#include <set>

namespace oriel {
namespace {

Json listOf(glm::dvec3 point) {
    return {point.x, point.y, point.z};
}

Json camerasOf(const Stage& stage) {
    Json cameras = Json::array();
    for (const auto& [stored, worldFromCamera] : stage.cameras()) {
        Json& camera =
            cameras.emplace_back(Json{{"name", stored.name},
                                      {"projection", stored.verticalAngle > 0 ? "perspective" : "orthographic"},
                                      {"position", listOf(worldFromCamera[3])},
                                      {"direction", listOf(-glm::normalize(glm::dvec3(worldFromCamera[2])))}});
        camera[stored.verticalAngle > 0 ? "verticalAngle" : "height"] =
            stored.verticalAngle > 0 ? stored.verticalAngle : 2 * stored.halfHeight;
        if (stored.aspect > 0)
            camera["aspect"] = stored.aspect;
    }
    return cameras;
}

Json describe(const Stage& stage, const Workspace& workspace) {
    const auto total = [&](Primitive primitive) {
        size_t count = 0;
        for (const auto& scene : stage.scenes())
            count += scene->count(primitive);
        return count;
    };
    size_t splats = 0;
    for (const auto& scene : stage.scenes())
        splats += splatCount(*scene);
    const Stage placed(stage.scenes(), workspace.staging);
    const Box bounds = placed.instances().empty() ? Box{glm::dvec3(0), glm::dvec3(0)} : placed.exactBounds();
    const auto unit = unitOfSize(stage.metresPerUnit());
    Json info = {{"triangles", total(Primitive::Triangles)},
                 {"lines", total(Primitive::Lines)},
                 {"points", total(Primitive::Points)},
                 {"splats", splats},
                 {"bounds", {{"min", listOf(bounds.min)}, {"max", listOf(bounds.max)}}},
                 {"upAxis", nameOf(stage.upAxis())},
                 {"units", unit ? Json(nameOf(*unit)) : Json()},
                 {"metresPerUnit", stage.metresPerUnit()},
                 {"unitsAreAssumed", stage.assumesUnit()},
                 {"cameras", camerasOf(stage)},
                 {"lights", stage.lights().size()}};
    for (const char* list : {"animations", "views", "exports", "flights", "marks", "nodes", "materials", "variants",
                             "missingTextures", "warnings"})
        info[list] = Json::array();
    for (const NamedView& saved : workspace.savedViews)
        info["views"].push_back(saved.name);
    for (const SavedExport& saved : workspace.savedExports)
        info["exports"].push_back(saved.name());
    for (const Flight& flight : workspace.flights)
        info["flights"].push_back(flight.name);
    for (const Mark& mark : workspace.marks) {
        const std::vector<glm::dvec3> points = mark.worldPoints(placed);
        Json& entry = info["marks"].emplace_back(Json{
            {"kind", nameOf(mark.kind)}, {"text", mark.note}, {"value", measureOf(mark.kind, points, stage.upAxis())}});
        for (const glm::dvec3& point : points)
            entry["points"].push_back(listOf(point));
    }
    for (const auto& scene : stage.scenes()) {
        for (const Animation& animation : scene->animations)
            info["animations"].push_back({{"name", animation.name}, {"duration", animation.duration}});
        std::set<std::string> seen = {""};
        for (const Node& node : scene->nodes)
            if (seen.insert(node.name).second)
                info["nodes"].push_back(node.name);
        std::set<uint32_t> used;
        for (const auto& mesh : scene->meshes) {
            used.insert(mesh->material);
            used.insert(mesh->variantMaterials.begin(), mesh->variantMaterials.end());
        }
        for (const uint32_t material : used)
            info["materials"].push_back(scene->materials[material].name);
        for (const std::string& variant : scene->variants)
            info["variants"].push_back(variant);
        for (const std::string& texture : scene->missingTextures)
            info["missingTextures"].push_back(texture);
        for (const std::string& warning : scene->warnings)
            info["warnings"].push_back(scene->name + ": " + warning);
    }
    info.update(describeBuilding(placed));
    return info;
}

void printPlainly(const Json& info, const std::vector<std::pair<std::string, std::string>>& moreRows) {
    const auto print = [](std::string label, const std::string& value) {
        label.resize(12, ' ');
        if (!value.empty() && value != "0")
            std::cout << label << withoutControls(value) << '\n';
    };
    const auto point = [](const Json& list) {
        return formatNumber(list[0], 10) + ", " + formatNumber(list[1], 10) + ", " + formatNumber(list[2], 10);
    };
    const auto names = [](const Json& list) {
        constexpr size_t most = 30;
        Texts all;
        for (size_t index = 0; index < std::min(list.size(), most); ++index)
            all.push_back(inQuotes((list[index].is_object() ? list[index]["name"] : list[index]).get<std::string>()));
        return joined(all, ", ") + (list.size() > most ? " and " + std::to_string(list.size() - most) + " more" : "");
    };
    Texts sides;
    for (size_t axis = 0; axis < 3; ++axis)
        sides.push_back(formatLength(double(info["bounds"]["max"][axis]) - double(info["bounds"]["min"][axis]),
                                     info["metresPerUnit"]));
    print("Triangles", info["triangles"].dump());
    print("Lines", info["lines"].dump());
    print("Points", info["points"].dump());
    print("Splats", info["splats"].dump());
    print("From", point(info["bounds"]["min"]));
    print("To", point(info["bounds"]["max"]));
    print("Size", joined(sides, " × "));
    print("Unit", formatLength(1, info["metresPerUnit"]) + (info["unitsAreAssumed"] ? " (assumed)" : ""));
    print("Up axis", info["upAxis"]);
    print("Cameras", names(info["cameras"]));
    print("Views", names(info["views"]));
    print("Exports", names(info["exports"]));
    print("Flights", names(info["flights"]));
    print("Marks", std::to_string(info["marks"].size()));
    print("Animations", names(info["animations"]));
    print("Nodes", names(info["nodes"]));
    print("Materials", names(info["materials"]));
    print("Variants", names(info["variants"]));
    print("Storeys", names(info["storeys"]));
    print("Rooms", names(info["rooms"]));
    print("System", info["coordinateSystem"].is_null() ? "" : info["coordinateSystem"].get<std::string>());
    if (const Json& place = info["place"]; !place.is_null())
        print("Place", formatNumber(place["latitude"], 8) + ", " + formatNumber(place["longitude"], 8) + "; north at " +
                           formatNumber(place["north"], 4) + "°");
    for (const auto& [label, value] : moreRows)
        print(label, value);
    printParts(info.value("parts", Json::array()));
}

} // namespace

int runInfo(const CommandLine& line) {
    Opened opened = openSources(line.sources);
    applyContentFlags(opened, line);
    reportOn(opened);
    applyFlags(opened, line);
    const Staging& staging = opened.workspace.staging;
    const Scenes scenes = scenesOf(opened.workspace, opened.library);
    Json info = describe(Stage(scenes, {staging.upAxis, staging.unit}), opened.workspace);
    if (line.options.listsProperties)
        info["parts"] = describeParts(scenes);
    VesselOptions vessel;
    line.overrides.assignTo(vessel.fields());
    const Stage placed(scenes, staging);
    if (vessel.isDrawn) {
        info["vessel"] = describeVessel(placed);
        if (const auto warning = unitsWarning(placed))
            printWarning(*warning);
    }
    if (line.options.json)
        std::cout << jsonText(info) << '\n';
    else
        printPlainly(info, vessel.isDrawn ? vesselRows(placed) : decltype(vesselRows(placed))());
    return 0;
}

} // namespace oriel
