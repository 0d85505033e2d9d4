#include "core/export/metadata/metadata.h"

#include "core/base/file_bytes.h"
#include "core/params/bind.h"
#include "core/view/clouds/cloud_look.h"

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <cmath>
#include <sstream>

namespace oriel {
namespace {

constexpr int recipeVersion = 1;
constexpr const char* recipeTag = "oriel:Recipe";

/// North is the top of the top view. GPano turns and rolls clockwise, where Angles do the opposite.
void addPoseTags(pugi::xml_node description, const Frame& frame) {
    const Angles angles = frame.camera.placement.angles(frame.stage->upAxis());
    const auto hundredths = [](double degrees) { return std::lround(100 * degrees); };
    const auto add = [&](const char* name, long value) {
        description.append_attribute(name) = formatNumber(double(value) / 100).c_str();
    };
    add("GPano:PoseHeadingDegrees", hundredths(360 - angles.yaw) % 36000);
    if (hundredths(angles.pitch) == 0 && hundredths(angles.roll) == 0)
        return;
    add("GPano:PosePitchDegrees", hundredths(angles.pitch));
    add("GPano:PoseRollDegrees", hundredths(angles.roll) == 18000 ? 18000 : hundredths(-angles.roll));
}

void addPanoramaTags(pugi::xml_node description, const Frame& frame, glm::dvec2 span) {
    const Crop& crop = frame.camera.viewport;
    const glm::dvec2 size(frame.eyeSize);
    const glm::dvec2 sphere(360, 180);
    const glm::dvec2 full = size * sphere / (span * glm::dvec2(crop.width, crop.height) / 2.0);
    const glm::dvec2 corner = full * (0.5 + crop.origin * glm::dvec2(1, -1) * span / sphere / 2.0);
    description.append_attribute("xmlns:GPano") = "http://ns.google.com/photos/1.0/panorama/";
    description.append_attribute("GPano:ProjectionType") = "equirectangular";
    description.append_attribute("GPano:UsePanoramaViewer") = "True";
    addPoseTags(description, frame);
    for (const auto& [name, value] : {std::pair("FullPanoWidthPixels", full.x),
                                      {"FullPanoHeightPixels", full.y},
                                      {"CroppedAreaImageWidthPixels", size.x},
                                      {"CroppedAreaImageHeightPixels", size.y},
                                      {"CroppedAreaLeftPixels", corner.x},
                                      {"CroppedAreaTopPixels", corner.y}})
        description.append_attribute((std::string("GPano:") + name).c_str()) = std::llround(value);
}

Json recipeJson(Recipe recipe) {
    Look& look = recipe.shot.look;
    if (look.hasEnvironmentFile())
        look.environment = std::filesystem::path(look.environment.value_or("")).filename().string();
    recipe.shot.view.warpFile = std::filesystem::path(recipe.shot.view.warpFile).filename().string();
    return {{"version", recipeVersion},
            {"view", viewToJson(recipe.shot.view)},
            {"look", toJson(look.fields())},
            {"staging", toJson(recipe.shot.staging.fields())},
            {"picture", toJson(recipe.options.pictureFields())}};
}

std::string recipeText(const std::filesystem::path& picture) {
    const Bytes file = mapFile(picture);
    const std::string_view bytes = file.view;
    // XMP is made to be found by scanning, in any kind of file. Editors may store a property either way.
    const std::string_view packet = bytes.substr(std::min(bytes.find("<x:xmpmeta"), bytes.size()));
    const std::string_view ending = "</x:xmpmeta>";
    pugi::xml_document xml;
    if (const size_t end = packet.find(ending); end != std::string_view::npos)
        xml.load_buffer(packet.data(), end + ending.size());
    const pugi::xml_node holder =
        xml.find_node([](pugi::xml_node node) { return node.child(recipeTag) || node.attribute(recipeTag); });
    if (!holder)
        throw Error("it holds no view; only PNG, JPEG, TIFF and WebP pictures that Oriel exported do");
    return holder.attribute(recipeTag).as_string(holder.child_value(recipeTag));
}

} // namespace

std::string xmpPacket(const Frame& frame, std::optional<Recipe> recipe, bool isWarped) {
    pugi::xml_document xml;
    pugi::xml_node root = xml.append_child("x:xmpmeta");
    root.append_attribute("xmlns:x") = "adobe:ns:meta/";
    pugi::xml_node rdf = root.append_child("rdf:RDF");
    rdf.append_attribute("xmlns:rdf") = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
    pugi::xml_node description = rdf.append_child("rdf:Description");
    description.append_attribute("rdf:about") = "";
    description.append_attribute("xmlns:xmp") = "http://ns.adobe.com/xap/1.0/";
    description.append_attribute("xmp:CreatorTool") = "Oriel " ORIEL_VERSION;
    if (const auto span = frame.camera.projection->traits().sphereSpan; span && frame.panes().size() == 1 && !isWarped)
        addPanoramaTags(description, frame, *span);
    if (recipe) {
        description.append_attribute("xmlns:oriel") = "urn:oriel:xmp:1/";
        description.append_child(recipeTag).text() = jsonText(withBytesEncoded(recipeJson(*recipe)), -1).c_str();
    }
    std::ostringstream text;
    text << "<?xpacket begin=\"\xEF\xBB\xBF\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>";
    xml.save(text, "", pugi::format_raw | pugi::format_no_declaration);
    text << "<?xpacket end=\"w\"?>";
    return text.str();
}

Recipe recipeInPicture(const std::filesystem::path& picture, std::vector<std::filesystem::path> folders) {
    Recipe recipe;
    try {
        const Json json = withBytesDecoded(parseJson(recipeText(picture)));
        checkedVersion(json, recipeVersion);
        recipe.shot.view = viewFromJson(json.at("view"));
        fromJson(json.at("look"), recipe.shot.look.fields());
        if (!json.at("look").contains(keyOf(&Look::eyeDome)))
            preferPlainPoints(recipe.shot.look);
        if (!json.at("look").contains(keyOf(&Look::traceQuality)))
            recipe.shot.look.holdsExposure = false;
        fromJson(json.at("staging"), recipe.shot.staging.fields());
        fromJson(json.at("picture"), recipe.options.pictureFields());
    } catch (const std::exception& error) {
        throw FileError(picture, error.what());
    }
    folders.insert(folders.begin(), picture.parent_path());
    const auto located = [&](const std::filesystem::path& stored) {
        const std::filesystem::path name = stored.filename();
        std::error_code unreadable;
        const auto home = std::ranges::find_if(
            folders, [&](const auto& folder) { return std::filesystem::exists(folder / name, unreadable); });
        return (home == folders.end() ? name : *home / name).string();
    };
    if (Look& look = recipe.shot.look; look.hasEnvironmentFile())
        look.environment = located(look.environment.value_or(""));
    if (std::string& warp = recipe.shot.view.warpFile; !warp.empty())
        warp = located(warp);
    return recipe;
}

} // namespace oriel
