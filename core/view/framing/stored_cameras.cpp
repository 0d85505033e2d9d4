#include "core/camera/projections/orthographic.h"
#include "core/camera/projections/perspective.h"
#include "core/view/shot.h"

#include <cmath>

namespace oriel {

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
    throw ModelMismatch(keyOf(&Aim::camera),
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

} // namespace oriel
