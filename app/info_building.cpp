#include "app/info_building.h"

#include "core/view/building_views.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace oriel {

Json describeBuilding(const Stage& stage) {
    Json info = {
        {"storeys", Json::array()}, {"rooms", Json::array()}, {"coordinateSystem", nullptr}, {"place", nullptr}};
    for (uint32_t model = 0; model < stage.scenes().size(); ++model) {
        const Scene& scene = *stage.scenes()[model];
        for (const Storey& storey : scene.building.storeys) {
            const glm::dvec3 floor =
                transformed(stage.worldFromModel(model), upVector(scene.upAxis) * storey.floorLevel);
            info["storeys"].push_back(
                {{"name", scene.nodes[storey.node].name}, {"level", glm::dot(floor, upVector(stage.upAxis()))}});
        }
        const Georeference& where = scene.georeference;
        if (info["coordinateSystem"].is_null() && !where.coordinateSystem.empty())
            info["coordinateSystem"] = where.coordinateSystem;
        if (info["place"].is_null() && where.hasPlace)
            info["place"] = {{"latitude", where.latitude}, {"longitude", where.longitude}, {"north", where.north}};
    }
    for (const PlacedRoom& room : roomsOf(stage))
        info["rooms"].push_back({{"name", room.name},
                                 {"storey", room.storey},
                                 {"id", room.id},
                                 {"squareMetres", room.squareMetres},
                                 {"standpoint", {room.standpoint.x, room.standpoint.y, room.standpoint.z}}});
    return info;
}

Json describeParts(const Scenes& scenes) {
    Json parts = Json::array();
    for (const auto& scene : scenes)
        for (const Node& node : scene->nodes) {
            if (node.category.empty() && node.id.empty() && node.properties.empty())
                continue;
            // Pairs, since a file may give one name twice.
            Json properties = Json::array();
            for (const auto& [name, value] : node.properties)
                properties.push_back({{"name", name}, {"value", value}});
            parts.push_back(
                {{"name", node.name}, {"class", node.category}, {"id", node.id}, {"properties", properties}});
        }
    return parts;
}

void printParts(const Json& parts) {
    const auto plain = [](const Json& text) { return withoutControls(text.get_ref<const std::string&>()); };
    for (const Json& part : parts) {
        std::cout << '\n'
                  << trimmed(inQuotes(plain(part["name"])) + " " + plain(part["class"]) + " " + plain(part["id"]))
                  << '\n';
        for (const Json& property : part["properties"])
            std::cout << "  " << plain(property["name"]) << ": " << plain(property["value"]) << '\n';
    }
}

} // namespace oriel
