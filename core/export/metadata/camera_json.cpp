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
    const glm::dvec2 size(frame.eyeSize);
    Json json = {{"width", frame.eyeSize.x},
                 {"height", frame.eyeSize.y},
                 {"projection", camera.projection->name()},
                 {"lens", toJson(camera.projection->fields())},
                 {"worldFromCamera", rowsOf(camera.placement.worldFromCamera())},
                 {"stereo", nameOf(frame.stereo.mode)},
                 {"eyeSeparation", frame.separation}};
    for (const Side side : frame.stereo.isOn() ? std::vector{Side::Left, Side::Right} : std::vector{Side::Middle}) {
        const Eye eye = frame.eye(side);
        Json& entry = json["eyes"].emplace_back();
        entry["eye"] = std::array{"left", "middle", "right"}.at(size_t(int(side) + 1));
        entry["eyeFromWorld"] = rowsOf(camera.eyeFromWorld(eye));
        if (const auto frustum = camera.frustum(eye)) {
            // Pixels from the top-left corner, per unit of slope, or of length in a parallel view.
            const glm::dvec2 focal = size / (frustum->max - frustum->min);
            entry["clipFromEye"] = rowsOf(frustum->clipFromCamera(camera.range));
            entry["intrinsics"] = {
                {"fx", focal.x}, {"fy", focal.y}, {"cx", -frustum->min.x * focal.x}, {"cy", frustum->max.y * focal.y}};
        }
    }
    return json;
}

} // namespace oriel
