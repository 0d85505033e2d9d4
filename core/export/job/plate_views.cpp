#include "core/export/job/plate_views.h"

#include "core/camera/projections/orthographic.h"
#include "core/export/job/sizing.h"
#include "core/export/writers/file_format.h"
#include "core/view/cropping.h"
#include "core/view/frame.h"
#include "core/view/framing/framing.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

/// The eye takes light to come from above, and sees a pit that is lit from below as a mound. A light that the user has
/// chosen stays.
void lightFromUpperLeft(Shot& shot, const Overrides& overrides, const Stage& stage) {
    Look& look = shot.look;
    if (look.hasEnvironmentFile() || look.hasPhysicalSky() || overrides.sets(&Look::lightFollowsCamera))
        return;
    look.lightFollowsCamera = true;
    if (decidedLook(look, stage, glm::dvec2(1)).sun != true || look.sunAngles != Look().sunAngles ||
        look.daylight.placesSun() || overrides.sets(&Look::sunAngles))
        return;
    const glm::dvec3 towards = glm::normalize(cameraFor(shot.view, stage, 1).placement.axes() * glm::dvec3(-1, 1, 1.2) *
                                              worldFromLevel(stage.upAxis()));
    // Below the horizon it would have set.
    if (towards.y > 0)
        look.sunAngles = glm::round(glm::degrees(glm::dvec2(std::atan2(towards.x, towards.z), std::asin(towards.y))));
}

/// A tablet is turned over about its horizontal axis.
void turnBackOver(View& view, const Stage& stage) {
    const Placement placement = cameraFor(view, stage, 1).placement;
    const glm::dmat3 level = worldFromLevel(stage.upAxis());
    if (glm::dot(placement.forward(), level[2]) < 1 - 1e-9 || glm::dot(placement.axes()[1], level[1]) < 1 - 1e-9)
        return;
    view = pinned(view, stage, 1);
    view.aim.up = -level[1];
    view.level = false;
    if (const auto window = view.projection->frustum(1); view.projection->traits().naturalAspect) {
        Orthographic lens;
        lens.box = {-window->max.x, -window->min.y, -window->min.x, -window->max.y};
        view.projection = lens;
    }
}

std::vector<glm::dvec3> outlineToCropTo(const std::string& part, const Stage& stage) {
    std::vector<glm::dvec3> points = part == "building" ? buildingOutline(stage) : std::vector<glm::dvec3>();
    if (points.empty())
        points = outlineOfParts(stage, findNodes(stage.scenes(), part));
    if (points.empty())
        throw ModelMismatch(keyOf(&SheetOptions::cropTo),
                            part == "building"
                                ? "no building model with storeys is shown; name a part instead"
                                : "no part called " + inQuotes(part) + " is shown; oriel info lists them");
    return points;
}

void cropViews(std::vector<NamedShot>& views, const ExportJob& job, const StageSource& stages) {
    const SheetOptions& options = job.options.sheet;
    for (NamedShot& named : views) {
        View& view = named.shot.view;
        const ProjectionTraits traits = view.projection->traits();
        if (!traits.isParallel || traits.naturalAspect)
            continue;
        const auto stage = stages.get(named.shot);
        // On a page a view holds the whole model, however far it was zoomed; but a typed extent is meant.
        if (job.overrides.sets(&Orthographic::extent) && !traits.fitsSubject) {
            const Frustum window = view.projection->frustum(view.naturalAspect().value_or(16.0 / 9)).value();
            Orthographic lens;
            lens.box = {window.min.x, window.max.y, window.max.x, window.min.y};
            view.projection = lens;
        } else if (!options.cropTo.empty()) {
            view = croppedAround(asPlate(view), *stage, outlineToCropTo(options.cropTo, *stage));
        }
    }
    for (const ViewCrop& crop : options.crops) {
        const std::string flag = keyOf(&SheetOptions::crops);
        Shot& shot = views[indexOfView(viewKeys(views), crop.view, flag)].shot;
        if (!shot.view.projection->traits().hasScale())
            throw FieldError(flag, inQuotes(crop.view) + " is not orthographic; --viewport crops other views");
        shot.view = croppedBetween(asPlate(shot.view), *stages.get(shot), crop.min, crop.max);
    }
}

} // namespace

bool makesSheet(const ExportJob& job) {
    const FileKind kind = formatOf(job.output).kind;
    const SheetOptions& options = job.options.sheet;
    return kind == FileKind::Sheet || kind == FileKind::Dxf || options.arrangement || options.showsFinds ||
           options.hasTitleBlock == true;
}

Texts viewKeys(const std::vector<NamedShot>& views) {
    Texts names(views.size());
    std::ranges::transform(views, names.begin(),
                           [](const NamedShot& view) { return view.name.empty() ? "view" : view.name; });
    return namesApart(names);
}

size_t indexOfView(const Texts& keys, const std::string& wanted, const std::string& flag) {
    const auto found = std::ranges::find(keys, wanted);
    if (found == keys.end())
        throw ModelMismatch(flag, "nothing here is called " + inQuotes(wanted) + "; the names are " +
                                      withoutControls(joined(keys, ", ")));
    return size_t(found - keys.begin());
}

void suitPlates(std::vector<NamedShot>& views, const ExportJob& job, const StageSource& stages) {
    const ExportOptions& options = job.options;
    const bool isSheet = makesSheet(job);
    if (!isSheet && !options.scale && !options.paper && !options.map.isAsked()) {
        if (!options.sheet.cropTo.empty() || !options.sheet.crops.empty())
            throw FieldError(options.sheet.crops.empty() ? keyOf(&SheetOptions::cropTo) : keyOf(&SheetOptions::crops),
                             "needs --scale, --paper or a sheet");
        return;
    }
    for (NamedShot& named : views)
        if (View& view = named.shot.view;
            options.sheet.arrangement == SheetArrangement::Cross && view.projection->traits().isParallel)
            turnBackOver(view, *stages.get(named.shot));
    cropViews(views, job, stages);
    for (NamedShot& named : views) {
        const View& view = named.shot.view;
        const bool isSide = isSheet && view.aim.standard && views.size() > 1;
        if ((view.projection->traits().hasScale() || isSide) && options.sequence == Sequence::None) {
            Shot plate = named.shot;
            plate.view = view.projection->traits().isParallel ? asPlate(view) : view;
            lightFromUpperLeft(plate, job.overrides, *stages.get(plate));
            named.shot.look = plate.look;
        }
    }
}

} // namespace oriel
