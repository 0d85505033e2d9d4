#include "core/view/view.h"

#include "core/params/bind.h"

#include <cmath>

namespace oriel {

Texts namesOf(StandardView) {
    return {"front", "back", "left", "right", "top", "bottom", "iso"};
}

Texts namesOf(Shading) {
    return {"lit",    "unlit",   "clay",  "normals",   "wireframe",        "edges",
            "raking", "profile", "lines", "curvature", "radiance-scaling", "relief"};
}

Angles anglesOf(StandardView view) {
    const double isometricPitch = -glm::degrees(std::atan(std::sqrt(0.5)));
    const std::array<Angles, 7> angles = {
        {{0, 0}, {0, 180}, {0, -90}, {0, 90}, {-90, 0}, {90, 0}, {isometricPitch, 45}}};
    return angles.at(size_t(view));
}

Aim Aim::at(const Placement& placement) {
    Aim aim;
    aim.position = placement.location;
    aim.target = placement.pointOfInterest;
    aim.up = placement.up;
    return aim;
}

Aim Aim::from(StandardView view) {
    Aim aim;
    aim.standard = view;
    return aim;
}

Fields Aim::fields() {
    return {field(camera, {"camera", "Camera", "NAME",
                           "A camera stored in the model, or a saved view, by name or by index from 0."})
                .excluding(standard),
            field(standard,
                  {"view", "Standard view", "", "Looks at the model from one side; front is along −z when y is up."})
                .clearing([this] { *this = from(*standard); }),
            field(position, {"position", "Position", "X,Y,Z", "Where the camera stands."}).ofLengths().clearing([this] {
                camera.clear();
            }),
            field(target, {"target", "Target", "X,Y,Z", "The point it looks at."})
                .seldomChanged()
                .ofLengths()
                .clearing([this] {
                    camera.clear();
                    angles.reset();
                    if (position)
                        standard.reset();
                }),
            field(up, {"up", "Up", "X,Y,Z", "The direction that points up in the picture."})
                .seldomChanged()
                .clearing([this] { angles.reset(); }),
            field(angles, {"angles", "Angles", "PITCH,YAW,ROLL",
                           "In place of target and up. Positive pitch looks up, positive yaw turns left."})
                .eachIn("degrees")
                .excluding(target, up, standard)
                .clearing([this] { *this = {position, {}, {}, angles, {}, {}}; })};
}

std::optional<double> View::naturalAspect() const {
    if (const QuiltDisplay* display = stereo.lightField.quilt.display; display && stereo.mode == StereoMode::Quilt)
        return display->aspect;
    const auto whole = aspect ? aspect : projection->traits().naturalAspect;
    return whole ? std::optional(*whole * crop.z / crop.w) : std::nullopt;
}

double View::eyeAspect(glm::ivec2 eyeSize) const {
    const double ofPixels = double(eyeSize.x) / eyeSize.y;
    if (stereo.mode != StereoMode::Quilt)
        return ofPixels;
    const glm::dvec2 grid = stereo.lightField.quilt.grid;
    return naturalAspect().value_or(ofPixels * grid.y / grid.x);
}

Fields View::lensFields() {
    return projection->fields() +
           Fields{field(aspect, {"aspect",
                                 "Frame aspect",
                                 "ratio",
                                 "Width over height of the frame in the window, and of pictures with no height given.",
                                 {1e-3, 1e3}})
                      .seldomChanged()};
}

Fields View::placementFields() {
    return aim.fields() +
           Fields{field(level, {"level", "Stay level", "", "Ignores pitch and roll, keeping the horizon straight."})};
}

Fields View::rangeFields() {
    return {field(hither, {"near", "Near", "length", "Nothing nearer is drawn.", Limits::above(0)})
                .seldomChanged()
                .ofLengths(),
            field(yon, {"far", "Far", "length", "Nothing farther is drawn; may be inf.", Limits::above(0, infinity)})
                .seldomChanged()
                .ofLengths(),
            field(crop, {"viewport",
                         "Part shown",
                         "X,Y,WIDTH,HEIGHT",
                         "Shows part of the picture, whose top-left corner is -1,1 and whose size is 2,2.",
                         {-1e3, 1e3}})
                .seldomChanged(),
            field(isCut, {"cut", "Cut by sections", "",
                          "Off shows the model whole in this view, whatever sections there are."}),
            field(warpFile, {"warp", "Warp mesh", "FILE",
                             "Bends exported pictures and show outputs for a mirror dome, by a mesh in Paul Bourke's "
                             "format. --size is then the projector's."})
                .ofInputFile({".data", ".txt"})
                .seldomChanged()};
}

Fields View::shadingFields() {
    return {
        field(shading, {"shading", "Shading", "", "How surfaces are drawn."}),
        field(isTraced, {"trace", "Traced light", "",
                         "Follows the light's rays: it bounces, walls stop it, and mirrors and glass are exact."})
            .onlyIf({[this] { return !isTraced || canBeTraced(shading); }, "--shading lit, clay or unlit", true}),
        field(rakingLight, {"raking-light",
                            "Raking angles",
                            "DIRECTION,HEIGHT",
                            "For raking shading: degrees anticlockwise from the picture's right, and above its plane.",
                            {-360, 360}})
            .eachIn("degrees")
            .onDial(0)
            .onlyIf({[this] { return shading == Shading::Raking; }, "--shading raking"})};
}

Fields View::reliefFields() {
    const auto hasSize = [this] {
        const bool smooths = relief.base.value_or(ReliefBase::Smoothed) == ReliefBase::Smoothed;
        return shading == Shading::Curvature || shading == Shading::RadianceScaling ||
               (shading == Shading::Relief && smooths);
    };
    return {field(relief.castsShadows, {"raking-shadows", "Raking shadows", "", "The raking light casts shadows."})
                .onlyIf({[this] { return shading == Shading::Raking; }, "--shading raking", true}),
            field(relief.size, {"relief-size", "Size of marks", "length",
                                "The width of the strokes that are to stand out; automatic is a hundredth of the "
                                "model, or what its triangles can show.",
                                Limits::above(0)})
                .ofLengths()
                .onlyIf({hasSize, "--shading curvature, radiance-scaling, or relief above a smoothed base", true}),
            field(relief.base, {"relief-base", "Measured from", "",
                                "The fitted surface from which heights are measured; automatic is the simplest that "
                                "fits."})
                .onlyIf({[this] { return shading == Shading::Relief; }, "--shading relief", true})};
}

Fields View::stereoFields() {
    Fields all = stereo.fields();
    const std::array<const void*, 4> ofConvergence = {&stereo.display, &stereo.parallaxBudget, &stereo.convergence,
                                                      &stereo.behindGlass};
    if (projection->rightEyeOfHead())
        for (Field& field : all)
            if (std::ranges::count(ofConvergence, field.member) > 0)
                field.condition = {[] { return false; },
                                   "a projection other than a rig, whose eyes converge on its screens"};
    return all;
}

Fields View::fields() {
    return lensFields() + placementFields() + rangeFields() + stereoFields() + shadingFields() + lineFields() +
           annotationFields() + reliefFields() + vessel.fields() + map.fields();
}

} // namespace oriel
