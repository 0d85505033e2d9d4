#include "core/view/framing/stored_cameras.h"

#include "core/camera/projections/orthographic.h"
#include "core/camera/projections/perspective.h"
#include "core/view/shot.h"

#include <cmath>

namespace oriel {
namespace {

/// An aspect of 0 is open.
AnyProjection lensOf(const StoredCamera& stored, double aspect) {
    const double shorterSide = aspect > 0 ? std::min(aspect, 1.0) : 1; // In heights.
    if (stored.verticalAngle > 0) {
        Perspective lens;
        lens.fov = 2 * glm::degrees(std::atan(shorterSide * std::tan(glm::radians(stored.verticalAngle) / 2)));
        return lens;
    }
    Orthographic lens;
    lens.extent = 2 * stored.halfHeight * shorterSide;
    return lens;
}

} // namespace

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
    view.projection = lensOf(stored, stored.aspect);
    view.aim = {};
    view.aim.camera = camera;
    view.level = false;
    view.aspect = stored.aspect > 0 ? std::optional(stored.aspect) : std::nullopt;
}

void keepStoredHeight(View& view, const Stage& stage, double aspect) {
    if (view.aim.camera.empty())
        return;
    const StoredCamera& stored = findCamera(stage, view.aim.camera).stored;
    if (view.projection == lensOf(stored, stored.aspect))
        view.projection = lensOf(stored, aspect * view.crop.w / view.crop.z);
}

} // namespace oriel
