#include "core/view/view_edits.h"

#include "core/camera/projections/orthographic.h"
#include "core/view/framing/framing.h"
#include "core/view/overrides.h"

namespace oriel {

View withProjection(const View& view, const AnyProjection& projection, const Stage& stage, double aspect) {
    if (view.projection->name() == projection->name())
        return view;
    View result = reprojected(view, projection, stage, aspect);
    result.isCut = view.isCut && !(projection->traits().surrounds && !stage.sections().empty());
    return result;
}

View withPreset(const View& view, const Preset& preset, const Stage& stage, double aspect) {
    const auto applied = [&](const View& before) {
        Shot shot{before};
        Overrides().set(preset).applyTo(shot, stage);
        return shot.view;
    };
    // The stereo that one preset brought does not pass to the next.
    View plain = view;
    const Preset* last = presetOf(view, stage);
    if (last && std::ranges::count(last->assignments, keyOf(&Stereo::mode), &Assignment::key) > 0)
        plain.stereo.mode = StereoMode::Off;
    return applied(withProjection(plain, AnyProjection::named(applied({}).projection->name()), stage, aspect));
}

const Preset* presetOf(const View& view, const Stage& stage) {
    const Preset* found = nullptr;
    for (const Preset& preset : viewPresets()) {
        if (std::ranges::count(preset.assignments, Assignment{"projection", std::string(view.projection->name())}) == 0)
            continue;
        Shot shot{view};
        Overrides().set(preset).applyTo(shot, stage);
        if (shot.view.projection == view.projection && shot.view.stereo == view.stereo)
            found = &preset;
    }
    return found;
}

View seenFrom(View view, StandardView side) {
    const auto position = view.projection->traits().surrounds ? view.aim.position : std::nullopt;
    view.aim = Aim::from(side);
    view.aim.position = position;
    view.level = view.level && anglesOf(side).pitch == 0;
    view.aspect.reset();
    if (view.projection->traits().isParallel)
        view.projection = AnyProjection::named(view.projection->name());
    view.vessel = side == StandardView::Front ? view.vessel : VesselOptions();
    return view;
}

View readyForScale(View view, const Stage& stage, double aspect) {
    if (view.projection->traits().sharesNoEye)
        return view;
    if (view.aim == Aim() || view.projection->traits().surrounds)
        view.aim = Aim::from(StandardView::Front);
    view = withProjection(view, Orthographic(), stage, aspect);
    view.stereo = {};
    return view;
}

View asFloorPlan(const View& view) {
    return {.aim = Aim::from(StandardView::Top),
            .projection = Orthographic(),
            .shading = view.shading,
            .lineStyle = view.lineStyle,
            .annotation = view.annotation};
}

} // namespace oriel
