#include "core/export/maps/map_job.h"

#include "core/camera/projections/orthographic.h"
#include "core/drawing/maps/map_relief.h"
#include "core/export/maps/planned_map.h"
#include "core/scene/query/heights/top_surface.h"
#include "core/view/framing/framing.h"
#include "core/view/maps/section_view.h"

#include <algorithm>

namespace oriel {
namespace {

/// As the flags have them.
MapLayers layersGivenBy(const Overrides& overrides) {
    MapLayers given;
    overrides.assignTo(given.fields());
    return given;
}

/// Empty for a GeoTIFF; nothing for a format that cannot be a map.
std::optional<std::string> worldFileEnding(const FileFormat& format) {
    static const std::map<std::string_view, std::string> endings = {{"TIFF", ""}, {"PNG", ".pgw"}, {"JPEG", ".jgw"}};
    return endings.contains(format.name) ? std::optional(endings.at(format.name)) : std::nullopt;
}

void checkMapFiles(const ExportJob& job, const std::vector<NamedShot>& views) {
    const ExportOptions& options = job.options;
    const MapOptions& map = options.map;
    const std::string flag = map.pixelSize ? keyOf(&MapOptions::pixelSize)
                                           : (map.crs ? keyOf(&MapOptions::crs) : keyOf(&MapOptions::heightsFile));
    if (!worldFileEnding(formatOf(job.output)))
        throw FieldError(flag, "applies only to TIFF, PNG and JPEG files");
    if (options.paper || (map.pixelSize && options.scale))
        throw FieldError(flag, options.paper ? "cannot be used together with --paper"
                                             : "cannot be used together with --scale");
    if (options.sequence != Sequence::None || options.views.is(ViewGroup::Layout) || options.separateEyes ||
        options.separateFaces)
        throw FieldError(flag, "a map is one still picture, and no sequence, layout or set of eyes or faces");
    if (!map.heightsFile.empty() &&
        std::ranges::count(Texts{".tif", ".tiff"},
                           lowerCase(std::filesystem::path(map.heightsFile).extension().string())) == 0)
        throw FieldError(keyOf(&MapOptions::heightsFile), inQuotes(map.heightsFile) + " must end in .tif");
    for (const NamedShot& each : views) {
        const View& view = each.shot.view;
        if (!view.projection->traits().isParallel || !view.projection->frustum(1) || view.stereo.isOn())
            throw FieldError(flag, "applies only to the orthographic projection, without stereo");
        if (view.cropArea() != Crop())
            throw FieldError(flag, "cannot be used together with --viewport; choose the part with --box");
    }
}

void checkLayersOf(const MapLayers& layers, const Stage& stage) {
    if (layers.surface == MapSurface::Ground && !hasGroundPoints(stage))
        throw ModelMismatch(keyOf(&MapLayers::surface), "the model has no points that are classed as ground");
    if (!layers.contours || !layers.contourInterval || stage.bounds().empty())
        return;
    const double relief = glm::dot(stage.exactBounds().size(), upVector(stage.upAxis()));
    if (relief / *layers.contourInterval > MapRelief::mostContours)
        throw ModelMismatch(keyOf(&MapLayers::contourInterval),
                            "the model is " + formatLength(relief, stage.metresPerUnit()) + " high, and at most " +
                                formatNumber(MapRelief::mostContours) + " contours are drawn");
}

} // namespace

ExportJob withMapDefaults(ExportJob job) {
    const MapLayers given = layersGivenBy(job.overrides);
    const bool isMap = job.options.map.isAsked();
    Look& look = job.shot.look;
    if (!isMap && !given.drawsAnything())
        return job;
    if (look.hasPlainBackdrop() && (isMap || !job.overrides.sets(&Look::environment)))
        look.background = isMap && formatOf(job.output).keepsAlpha && !given.drawsAnything()
                              ? Background{Background::Kind::Transparent}
                              : Background::white();
    if (isMap) {
        look.showsLegend = false;
        // Points would otherwise grow with the picture's size, and blur a large map.
        if (!look.pointSize && !job.overrides.sets(&Look::pointSize)) {
            look.pointSize = 1.5;
            look.closesPoints = look.closesPoints.value_or(true);
        }
    }
    if (!job.options.views.empty() && !job.options.views.is(ViewGroup::Active))
        return job;
    const bool isAimed = job.overrides.aims() || job.overrides.sets(&Aim::up) || given.sectionLine ||
                         (job.shot.view.projection->traits().isParallel && job.shot.view.aim != Aim());
    if (!job.overrides.setsProjection())
        job.overrides.set(Orthographic());
    if (!isAimed)
        job.overrides.set(&Aim::standard, StandardView::Top);
    return job;
}

GroundLength usualPixelSize(const Stage& stage) {
    const double size = roundStep(stage.size() / 2000);
    const auto unit = unitOfSize(stage.metresPerUnit());
    return {unit ? formatNumber(size, 3) + " " + nameOf(*unit) : formatNumber(size, 3)};
}

void checkMapOptions(const ExportJob& job, const std::vector<NamedShot>& views, const StageSource& stages) {
    if (job.options.map.isAsked())
        checkMapFiles(job, views);
    MapLayers given = layersGivenBy(job.overrides);
    bool showsPlan = false;
    bool showsSection = false;
    bool usesSurface = !job.options.map.heightsFile.empty();
    for (const NamedShot& each : views) {
        const View& view = each.shot.view;
        if (view.map == MapLayers())
            continue;
        const auto stage = stages.get(each.shot);
        const MapLayers seen = layersSeenBy(cameraFor(view, *stage, 1), view.map, stage->upAxis());
        checkLayersOf(seen, *stage);
        showsPlan = showsPlan || seen.drawsOverPlan();
        showsSection = showsSection || seen.sectionLine;
        usesSurface = usesSurface || seen.contours || seen.spotHeights != SpotHeights::Off;
    }
    if (given.drawsOverPlan() && !showsPlan)
        throw FieldError(given.contours ? keyOf(&MapLayers::contours)
                                        : (given.coordinateGrid ? keyOf(&MapLayers::coordinateGrid)
                                                                : keyOf(&MapLayers::spotHeights)),
                         "applies only to an orthographic top view");
    if (given.sectionLine && !showsSection)
        throw FieldError(keyOf(&MapLayers::sectionLine), "aims the camera itself, so other flags cannot turn it");
    if (given.surface && !usesSurface)
        throw FieldError(keyOf(&MapLayers::surface), "needs --contours, --spot-heights or --heights");
}

bool isGeoTiff(const ExportPlan& plan) {
    return plan.options.map.isAsked() && plan.format->name == "TIFF" && plan.files[0].pictures[0].map->tags;
}

void addMapWarnings(ExportPlan& plan, bool hasSurveyCoordinates) {
    if (!plan.options.map.isAsked())
        return;
    for (const ExportPlan::File& file : plan.files)
        for (const std::string& warning : file.pictures[0].map->warnings)
            if (std::ranges::count(plan.warnings, warning) == 0)
                plan.warnings.push_back(warning);
    if (hasSurveyCoordinates && !plan.options.embedsView && plan.files[0].pictures[0].map->tags)
        plan.warnings.push_back(std::string(isGeoTiff(plan) ? "a GeoTIFF" : "a world file") +
                                " gives away the model's survey coordinates, even with --embed-view off");
}

void nameMapFiles(Picture& picture, const ExportJob& job, const MapFileNamer& name) {
    if (!picture.map || !picture.map->tags)
        return;
    PlannedMap map = *picture.map;
    map.heightsFile = name(keyOf(&MapOptions::heightsFile), job.options.map.heightsFile, "");
    if (const std::string ending = worldFileEnding(formatOf(job.output)).value();
        !ending.empty() && !job.output.empty()) {
        map.worldFile = name(outputFlag, std::filesystem::path(job.output).replace_extension(ending).string(), "");
        // One that an earlier map left would give this one its system.
        map.systemFile = name(outputFlag, job.output, ".aux.xml");
        if (std::error_code unreadable;
            map.tags->system.code == 0 && !std::filesystem::exists(map.systemFile, unreadable))
            map.systemFile.clear();
    }
    picture.map = std::make_shared<const PlannedMap>(std::move(map));
}

} // namespace oriel
