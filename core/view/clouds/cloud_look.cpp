#include "core/view/clouds/cloud_look.h"

#include "core/scene/query/clouds.h"
#include "core/view/clouds/colouring.h"
#include "core/view/plan/plan.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

// Fewer points than these are more likely markers than a surface.
constexpr size_t fewestToShade = 1000;
constexpr size_t fewestToClose = 10'000;

struct CloudCensus {
    size_t points = 0;
    size_t coloured = 0;
    size_t bare = 0; ///< With neither colours nor normals.
    bool hasScalars = false;
};

CloudCensus censusOf(const Stage& stage) {
    CloudCensus census;
    for (const Instance& instance : stage.instances())
        if (const Mesh& mesh = *instance.mesh; isCloud(mesh)) {
            census.points += mesh.positions.size();
            census.coloured += mesh.colours.size();
            census.bare += mesh.colours.empty() && mesh.normals.empty() ? mesh.positions.size() : 0;
            census.hasScalars = census.hasScalars || !mesh.scalars.empty();
        }
    return census;
}

/// A scan without colours shows its intensity, or its height if the scanner recorded none.
std::string_view usualColourBy(const Stage& stage, const CloudCensus& census) {
    if (census.coloured > 0 || census.bare == 0 || !census.hasScalars)
        return Colouring::ownColours;
    const auto intensity = Colouring::named(ScalarField::intensity, stage.scenes());
    const glm::dvec2 extremes = intensity ? intensity->extremesIn(stage) : glm::dvec2(0);
    return extremes.x < extremes.y ? ScalarField::intensity : Colouring::height;
}

/// Points that are too few to close would be lost in the picture at their usual size.
double growthOfMarkers(size_t points) {
    return points == 0 ? 1 : std::clamp(std::pow(double(fewestToClose) / double(points), 0.25), 1.0, 3.0);
}

} // namespace

void decideCloudLook(Look& look, const Stage& stage, double usualSize) {
    const CloudCensus census = censusOf(stage);
    if (!look.colourBy)
        look.colourBy = usualColourBy(stage, census);
    const auto colouring = Colouring::named(*look.colourBy, stage.scenes());
    if (!look.colourRange)
        look.colourRange = colouring && !colouring->isByClass() ? colouring->robustRangeIn(stage) : glm::dvec2(0, 1);
    look.eyeDome = look.eyeDome.value_or((colouring ? census.points : census.bare) >= fewestToShade);
    const double growth = look.closesPoints == false ? 1 : growthOfMarkers(census.points);
    look.closesPoints = look.closesPoints.value_or(!look.pointSize && census.points >= fewestToClose);
    look.pointSize = look.pointSize.value_or(std::min(usualSize * growth, 64.0));
}

void preferPlainPoints(Look& look) {
    look.colourBy = look.colourBy.value_or(std::string(Colouring::ownColours));
    look.eyeDome = look.eyeDome.value_or(false);
    look.closesPoints = look.closesPoints.value_or(false);
}

std::optional<double> sliceIn(const Frame& frame) {
    const Stage& stage = *frame.stage;
    if (stage.sections().empty())
        return std::nullopt;
    const bool isDrawing = frame.shading == Shading::Profile || frame.shading == Shading::Lines;
    return isDrawing && !stage.staging().slice ? sliceThickness(stage) : stage.staging().slice;
}

double widestPointIn(const Frame& frame, glm::ivec2 size) {
    const double narrowest = frame.look.pointSize.value_or(1);
    if (frame.look.closesPoints != true)
        return narrowest;
    const Camera& camera = frame.camera;
    if (camera.isFlat())
        return std::max(narrowest, std::min(size.x / camera.viewport.width, size.y / camera.viewport.height) * 2 / 12);
    // A stereo panorama is made of narrow strips, each of which is drawn with a margin for the widest point.
    return std::max(narrowest, glm::radians(frame.stereo.isOn() ? 1.5 : 4.0) / pixelAngle(camera, size));
}

double scaleOf(const Instance& cloud) {
    const glm::dmat4& placed = cloud.worldFromMesh;
    return std::max({glm::length(placed[0]), glm::length(placed[1]), glm::length(placed[2])});
}

} // namespace oriel
