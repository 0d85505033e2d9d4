#include "core/camera/projections/orthographic.h"
#include "core/export/job/sizing.h"
#include "core/export/maps/map_job.h"
#include "core/export/maps/map_system.h"
#include "core/export/maps/planned_map.h"
#include "core/scene/query/heights/top_surface.h"
#include "core/scene/query/queries.h"
#include "core/view/framing/framing.h"
#include "core/view/maps/survey_grid.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

/// Pixels on a plane, whose y is upward.
struct PixelField {
    glm::dvec2 corner; ///< The top-left one.
    double pixel;
    glm::dvec2 size;
};

/// Turns a top view to the north of its map. Returns false for any other view, and for one that the user has turned.
bool turnNorthUp(View& view, const Stage& stage) {
    const Camera camera = cameraFor(view, stage, 1);
    const glm::dvec3 north = glm::normalize(glm::dvec3(glm::transpose(mapFromWorld(stage))[1]));
    const auto isUp = [&](glm::dvec3 way) { return glm::distance(camera.placement.axes()[1], way) < 1e-6; };
    if (!looksStraightDown(camera, stage.upAxis()) || !(isUp(north) || isUp(glm::transpose(planFromWorld(stage.upAxis()))[1])))
        return false;
    const glm::dvec3 location = camera.placement.location;
    view.aim = Aim::at({location, location - upVector(stage.upAxis()) * camera.placement.distance(), north});
    view.level = false;
    return true;
}

/// Of the model, on the plane.
Box footprintOf(const Stage& stage, const glm::dmat4& planeFromWorld) {
    if (stage.instances().empty())
        throw ModelMismatch(keyOf(&MapOptions::pixelSize), "every part is hidden, so there is nothing to fit the map to");
    Box box;
    for (const int axis : {0, 1})
        for (const double sign : {-1, 1})
            box.add(transformed(planeFromWorld, outermostVertex(stage, sign * glm::dvec3(glm::transpose(planeFromWorld)[axis]))));
    return box;
}

/// `isExact` keeps the area's top-left corner; else the edges of pixels lie at multiples of their size.
PixelField pixelsOver(const Box& area, bool isExact, std::optional<double> asked, std::optional<PictureSize> size) {
    constexpr double usualSide = 2000;
    constexpr double slack = 1e-3; // Of a pixel, for the rounding errors of vertices.
    const glm::dvec2 extent = glm::max(glm::dvec2(area.size()), 1e-9);
    const double fitting = size ? std::max(extent.x / size->width, size->height ? extent.y / *size->height : 0)
                                : roundStep(std::max(extent.x, extent.y) / usualSide);
    const double pixel = asked.value_or(fitting);
    if (size) {
        const glm::dvec2 counts(size->width, size->height ? *size->height : std::ceil(extent.y / pixel - slack));
        return {glm::dvec2(area.centre()) + counts * glm::dvec2(-pixel, pixel) / 2.0, pixel, counts};
    }
    if (isExact)
        return {{area.min.x, area.max.y}, pixel, glm::ceil(extent / pixel - slack)};
    const glm::dvec2 low = glm::floor(area.min / pixel + slack);
    const glm::dvec2 high = glm::ceil(area.max / pixel - slack);
    return {glm::dvec2(low.x, high.y) * pixel, pixel, high - low};
}

/// Of a picture with no shape of its own.
double aspectAskedFor(const View& view, const ExportOptions& options) {
    if (options.size && options.size->height)
        return double(options.size->width) / *options.size->height;
    return view.naturalAspect().value_or(16.0 / 9);
}

} // namespace

Picture mapPicture(Shot shot, const Stage& stage, const ExportOptions& options) {
    View& view = shot.view;
    const bool hasTarget = view.aim.position || view.aim.target;
    const bool isPlan = turnNorthUp(view, stage);
    if (!isPlan && (options.map.crs || !options.map.heightsFile.empty()))
        throw FieldError(options.map.crs ? keyOf(&MapOptions::crs) : keyOf(&MapOptions::heightsFile),
                         "applies only to a top view with north up; give --view top");
    std::optional<PictureSize> size = options.size;
    if (options.scale) {
        const glm::ivec2 scaled = decideSize(view, stage, options);
        size = {scaled.x, scaled.y};
    }
    const MapSystem system = isPlan ? MapSystem::of(stage, options.map.crs) : MapSystem{{}, stage.metresPerUnit()};
    const ProjectionTraits lens = view.projection->traits();
    const Camera camera = cameraFor(view, stage, aspectAskedFor(view, options));
    const glm::dmat4 planeFromWorld = isPlan ? system.gridFromWorld(stage) : glm::dmat4(glm::transpose(camera.placement.axes()));
    const glm::dvec2 axis = transformed(planeFromWorld, camera.placement.location);
    const double perModelUnit = glm::length(glm::dvec3(glm::transpose(planeFromWorld)[0]));

    const Frustum window = camera.frustum().value();
    Box area{{axis + window.min * perModelUnit, 0}, {axis + window.max * perModelUnit, 0}};
    std::optional<double> pixel;
    if (options.map.pixelSize) {
        // A length in feet is a round number of whichever foot the model has.
        const auto unit = unitOfSize(system.metresPerModelUnit);
        const double length = options.map.pixelSize->inUnitsOf(unit ? metresPer(*unit) : system.metresPerModelUnit);
        pixel = parseNumber(formatNumber(length * system.perModelUnit, 14));
    }
    if (lens.fitsSubject && !(pixel && size && hasTarget))
        area = footprintOf(stage, planeFromWorld);
    PixelField pixels = pixelsOver(area, !lens.fitsSubject, pixel, size);
    pixels.size = glm::max(pixels.size, 1.0);
    if (!(std::max(pixels.size.x, pixels.size.y) <= PictureSize::longestSide))
        throw ModelMismatch(keyOf(&MapOptions::pixelSize),
                            "the map would be " + formatNumber(pixels.size.x) + " × " + formatNumber(pixels.size.y) +
                                " pixels, and the limit is " + std::to_string(PictureSize::longestSide) + " a side");

    const glm::dvec2 corner = (pixels.corner - axis) / perModelUnit;
    Orthographic exact;
    exact.box = {corner, corner + pixels.size * glm::dvec2(pixels.pixel, -pixels.pixel) / perModelUnit};
    view.aim = Aim::at(camera.placement);
    view.projection = exact;
    view.aspect.reset();

    PlannedMap map{{}, planeFromWorld, system.warnings};
    if (isPlan)
        map.tags = {pixels.corner.x, pixels.corner.y, pixels.pixel, system.system};
    else if (std::abs(glm::dot(camera.placement.forward(), upVector(stage.upAxis()))) > 1e-6)
        map.warnings.emplace_back("only a top view with north up becomes a map, so this picture has no coordinates");
    const bool namesUnit = options.map.pixelSize && !parseNumber(options.map.pixelSize->typed);
    if (const auto warning = unitsWarning(stage); warning && namesUnit && system.system.code == 0)
        map.warnings.push_back(*warning);
    if (pixels.size.x * pixels.size.y > 1e9 && !size)
        map.warnings.push_back("the map is " + formatNumber(pixels.size.x) + " × " + formatNumber(pixels.size.y) +
                               " pixels, for a model " + formatLength(stage.size(), stage.metresPerUnit()) + " across");
    Picture picture = Picture::of(std::move(shot), pixels.size);
    picture.map = std::make_shared<const PlannedMap>(std::move(map));
    return picture;
}

} // namespace oriel
