#include "core/export/job/idle_flags.h"

#include "core/params/bind.h"
#include "core/view/clouds/colouring.h"
#include "core/view/frame.h"

#include <algorithm>

namespace oriel {
namespace {

/// Options that the model or the shading leaves nothing to act on. A field's own condition cannot see the model.
struct VainOptions {
    bool holds;
    std::vector<const void*> members;
    std::string cause;
};

std::vector<VainOptions> vainOptionsIn(const Shot& shot, const Stage& stage) {
    const auto areAll = [&](auto isSuch) {
        return !stage.instances().empty() && std::ranges::all_of(stage.instances(), isSuch);
    };
    const bool isAllSplats = areAll([](const Instance& each) { return !each.mesh->splats.empty(); });
    const bool isAllPoints = areAll([](const Instance& each) { return each.mesh->primitive == Primitive::Points; });
    const bool hasNoFaces = areAll([](const Instance& each) { return each.mesh->primitive != Primitive::Triangles; });
    const View& view = shot.view;
    const Look& look = shot.look;
    const Shading shading = view.shading;
    const bool takesLight =
        !isAllSplats && (shading == Shading::Lit || shading == Shading::Clay || shading == Shading::Edges);
    const bool showsBackdrop = look.background == Background() && shading != Shading::Lines;
    const bool showsNoLight = !takesLight && !showsBackdrop && !look.ground && stage.reflectors().empty();
    const std::string ofSplats = "does not change splats, which show the light that they were captured in";
    const std::string ofLight =
        isAllSplats ? ofSplats : "has no effect, as --shading " + nameOf(shading) + " takes no light from it";
    const bool showsValues = look.colourBy && *look.colourBy != Colouring::ownColours;
    return {{isAllSplats, {&view.shading, &view.lineStyle.overlaysShading, &view.isTraced}, ofSplats},
            {showsNoLight, {&look.environment, &look.sunAngles, &look.daylight.date, &look.daylight.place}, ofLight},
            {showsNoLight && (isAllSplats || shading != Shading::Raking), {&look.exposure}, ofLight},
            {hasNoFaces && !isAllSplats && view.lineStyle.overlaysShading && stage.sections().empty(),
             {&view.lineStyle.overlaysShading},
             "has no effect on points and lines; --eye-dome outlines a cloud"},
            {isAllPoints && !isAllSplats && showsValues && shading == Shading::Clay,
             {&view.shading},
             "has no effect on points that --colour-by colours"}};
}

Texts vainFlags(const Overrides& overrides, Shot shot, const Stage& stage) {
    Texts warnings;
    const Assignments given = overrides.flags();
    const Fields fields = shot.fields();
    for (const VainOptions& vain : vainOptionsIn(shot, stage))
        for (const Field& field : fields)
            if (vain.holds && std::ranges::count(vain.members, field.member) > 0 &&
                std::ranges::count(given, field.key, &Assignment::key) > 0)
                warnings.push_back("--" + std::string(field.key) + " " + vain.cause);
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
