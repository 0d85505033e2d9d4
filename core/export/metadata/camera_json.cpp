#include "core/export/metadata/metadata.h"
#include "core/params/bind.h"

#include <nlohmann/json.hpp>

namespace oriel {
namespace {

Json rowsOf(const glm::dmat4& matrix) {
    Json rows = Json::array();
    for (int row = 0; row < 4; ++row)
        rows.push_back({matrix[0][row], matrix[1][row], matrix[2][row], matrix[3][row]});
    return rows;
}

} // namespace

Json cameraJson(const Frame& frame) {
    Camera camera = frame.camera;
    const std::vector<Pane> panes = frame.panes();
    // A half-size packing squeezes each eye into half of its pixels.
    Json json = {{"width", panes[0].area.size.x},
                 {"height", panes[0].area.size.y},
                 {"projection", camera.projection->name()},
                 {"lens", toJson(camera.projection->fields())},
                 {"worldFromCamera", rowsOf(camera.placement.worldFromCamera())},
                 {"stereo", nameOf(frame.stereo.mode)},
                 {"eyeSeparation", frame.separation}};
    const std::vector<EyePlace> pair = frame.stereo.isOn() ? std::vector{leftEye, rightEye} : std::vector{middleEye};
    for (const EyePlace side : frame.stereo.isLightField() ? eyesOfLightField(frame.stereo) : pair) {
        const Eye eye = frame.eye(side);
        Json& entry = json["eyes"].emplace_back();
        entry["eye"] = frame.stereo.isLightField() ? std::to_string(json["eyes"].size() - 1)
                                                   : std::array{"left", "middle", "right"}.at(size_t(int(side) + 1));
        entry["eyeFromWorld"] = rowsOf(camera.eyeFromWorld(eye));
        const auto shown =
            std::ranges::find_if(panes, [&](const Pane& pane) { return std::ranges::count(pane.eyes, side) > 0; });
        const PixelRect& area = (shown == panes.end() ? panes[0] : *shown).area;
        if (shown != panes.end())
            entry["area"] = {
                {"x", area.origin.x}, {"y", area.origin.y}, {"width", area.size.x}, {"height", area.size.y}};
        if (const auto frustum = camera.frustum(eye)) {
            // Pixels from the top-left corner of the eye's area, per unit of slope, or of length in a parallel view.
            const glm::dvec2 focal = glm::dvec2(area.size) / (frustum->max - frustum->min);
            entry["clipFromEye"] = rowsOf(frustum->clipFromCamera(camera.range));
            entry["intrinsics"] = {
                {"fx", focal.x}, {"fy", focal.y}, {"cx", -frustum->min.x * focal.x}, {"cy", frustum->max.y * focal.y}};
        }
    }
    return json;
}

} // namespace oriel
