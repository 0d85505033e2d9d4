#include "core/export/job/idle_flags.h"

#include "core/params/bind.h"
#include "core/view/frame.h"

#include <algorithm>

namespace oriel {
namespace {

/// Of those that the model or the shading leaves nothing to act on.
Texts vainFlags(const Overrides& overrides, Shot shot, const Stage& stage) {
    const auto isSplats = [](const Instance& instance) { return !instance.mesh->splats.empty(); };
    const bool isAllSplats = !stage.instances().empty() && std::ranges::all_of(stage.instances(), isSplats);
    const Shading shading = shot.view.shading;
    const bool takesLight =
        !isAllSplats && (shading == Shading::Lit || shading == Shading::Clay || shading == Shading::Edges);
    const bool showsBackdrop = shot.look.background == Background() && shading != Shading::Lines;
    const std::string cause = isAllSplats
                                  ? " does not change splats, which show the light that they were captured in"
                                  : " has no effect, as --shading " + nameOf(shading) + " takes no light from it";
    std::vector<const void*> vain;
    if (isAllSplats)
        vain = {&shot.view.shading, &shot.view.lineStyle.overlaysShading, &shot.view.isTraced};
    if (!takesLight && !showsBackdrop && !shot.look.ground && stage.reflectors().empty()) {
        vain.insert(vain.end(), {&shot.look.environment, &shot.look.sunAngles, &shot.look.daylight.date,
                                 &shot.look.daylight.place});
        if (isAllSplats || shading != Shading::Raking)
            vain.push_back(&shot.look.exposure);
    }
    Texts warnings;
    const Assignments given = overrides.flags();
    for (const Field& field : shot.fields())
        if (std::ranges::count(vain, field.member) > 0 && std::ranges::count(given, field.key, &Assignment::key) > 0)
            warnings.push_back("--" + std::string(field.key) + cause);
    const auto hasFaces = [](const Instance& instance) { return instance.mesh->primitive == Primitive::Triangles; };
    if (!isAllSplats && shot.view.lineStyle.overlaysShading && stage.sections().empty() &&
        std::ranges::count(given, "outlines", &Assignment::key) > 0 &&
        std::ranges::none_of(stage.instances(), hasFaces))
        warnings.emplace_back("--outlines has no effect on points and lines; --eye-dome outlines a cloud");
    return warnings;
}

} // namespace

Texts idleOverrides(const ExportPlan& plan, const Overrides& overrides) {
    std::optional<Texts> common;
    for (size_t file = 0; file < plan.files.size() && !(common && common->empty()); ++file)
        for (const Picture& picture :
             std::span(plan.files[file].pictures).first(plan.sheet ? plan.files[file].pictures.size() : 1))
            for (Picture::Part part : picture.parts) {
                const auto stage = plan.stages->get(part.shot);
                part.shot.look = decidedLook(part.shot.look, *stage, part.eyeSize, part.shot.view.isTraced);
                Texts own = overrides.idleIn(part.shot);
                std::ranges::move(vainFlags(overrides, part.shot, *stage), std::back_inserter(own));
                common = common.value_or(own);
                std::erase_if(*common,
                              [&](const std::string& warning) { return std::ranges::count(own, warning) == 0; });
            }
    return common.value_or(Texts());
}

} // namespace oriel
