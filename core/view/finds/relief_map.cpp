#include "core/view/finds/relief_map.h"

#include "core/base/error.h"
#include "core/base/weak_cache.h"
#include "core/scene/finds/base_surface.h"
#include "core/scene/finds/least_squares.h"
#include "core/scene/finds/local_spheres.h"
#include "core/scene/finds/shared_results.h"
#include "core/scene/query/queries.h"
#include "core/view/clouds/cloud_look.h"
#include "core/view/finds/find_framing.h"

#include <tbb/parallel_for.h>

namespace oriel {
namespace {

/// All that a map depends on.
struct ReliefRequest {
    Identity<Stage> stage;
    bool isOfHeights = false;
    std::optional<double> size = {};
    std::optional<ReliefBase> base = {};
    glm::dvec3 side{0};                      ///< The world's axis from which a base is seen.
    std::optional<Placement> axisAhead = {}; ///< In place of that, for a rollout.

    bool operator==(const ReliefRequest&) const = default;
};

bool isSurface(const Instance& instance) {
    return instance.mesh->primitive == Primitive::Triangles;
}

double markSizeFor(const Stage& stage, std::optional<double> asked) {
    double area = 0;
    double triangles = 0;
    for (const Instance& instance : stage.instances()) {
        const Mesh& mesh = *instance.mesh;
        const size_t count = isSurface(instance) ? mesh.primitiveCount() : 0;
        const size_t step = 1 + 2 * (count / 20'000);
        for (size_t index = 0; index < count; index += step) {
            const auto edge = [&](size_t corner) {
                return glm::dmat3(instance.worldFromMesh) *
                       glm::dvec3(mesh.positions[mesh.vertex(index, corner)] - mesh.positions[mesh.vertex(index, 0)]);
            };
            area += double(step) * glm::length(glm::cross(edge(1), edge(2))) / 2;
        }
        triangles += double(count);
    }
    if (!(area > 0))
        throw ModelMismatch(keyOf(&View::shading), "relief is measured from triangles, and none are shown");
    const double spacing = std::sqrt(2 * area / triangles);
    // Finer than this, there would be more cells than vertices to tell apart.
    const double least = std::min(spacing, std::sqrt(area) / 500);
    if (asked && *asked < least)
        throw ModelMismatch(std::string(findField(View().reliefFields(), "relief-size")->key),
                            "is finer than this model's triangles; the least is " +
                                formatLength(1.05 * least, stage.metresPerUnit(), 2));
    // By the area, which does not change as the model is turned.
    return asked.value_or(parseNumber(formatNumber(std::max(std::sqrt(area) / 150, 2 * spacing), 2)).value_or(spacing));
}

/// The first surface along a grid of rays.
std::vector<SurfaceSample> seenSurface(const Stage& stage, const ReliefRequest& request) {
    constexpr size_t raysASide = 64;
    const glm::dmat3 axes = request.axisAhead ? request.axisAhead->axes() : AxisLine{.direction = request.side}.axes();
    const glm::dvec3 origin = request.axisAhead ? request.axisAhead->pointOfInterest : stage.bounds().centre();
    Box box;
    for (const glm::dvec3& point : stage.outline())
        box.add((point - origin) * axes);
    const double away = 1.01 * glm::length(glm::max(-box.min, box.max));
    std::vector<SurfaceSample> samples(raysASide * raysASide);
    tbb::parallel_for(size_t(0), samples.size(), [&](size_t index) {
        const size_t row = index / raysASide;
        const glm::dvec2 share((double(index % raysASide) + glm::fract(0.618 * double(row))) / raysASide,
                               (double(index) + 0.5) / double(samples.size()));
        const glm::dvec3 at = glm::mix(box.min, box.max, glm::dvec3(share, 0));
        const double azimuth = glm::two_pi<double>() * share.x;
        const glm::dvec3 back =
            request.axisAhead ? glm::dvec3(std::sin(azimuth), 0, std::cos(azimuth)) : glm::dvec3(0, 0, 1);
        const glm::dvec3 start = glm::dvec3(request.axisAhead ? 0 : at.x, at.y, 0) + back * away;
        const auto hit = castRay(stage, {.origin = origin + axes * start,
                                         .direction = -(axes * back),
                                         .farthest = request.axisAhead ? away : infinity});
        if (hit)
            samples[index] = {hit->point, glm::dot(hit->normal, axes * back) < 0 ? -hit->normal : hit->normal};
    });
    std::erase_if(samples, [](const SurfaceSample& sample) { return sample.normal == glm::dvec3(0); });
    return samples;
}

struct FittedBase {
    ReliefBase shape;
    BaseSurface surface;
    double usualLimit = 0;
};

/// Nothing for a smoothed base.
std::optional<FittedBase> fitBase(const Stage& stage, const ReliefRequest& request) {
    if (!request.isOfHeights || request.base == ReliefBase::Smoothed || (!request.base && request.size))
        return std::nullopt;
    const std::vector<SurfaceSample> samples = seenSurface(stage, request);
    if (samples.size() < 16 && request.base)
        throw ModelMismatch("relief-base", "too little of the surface faces this side for a fit");
    std::optional<FittedBase> best;
    for (const ReliefBase shape : {ReliefBase::Plane, ReliefBase::Cylinder, ReliefBase::Sphere})
        if (samples.size() >= 16 && request.base.value_or(shape) == shape) {
            const BaseSurface surface(BaseSurface::Shape(shape), samples);
            if (!best || surface.deviation() + 1e-6 * stage.size() < 0.7 * best->surface.deviation())
                best = {shape, surface};
        }
    if (!best)
        return best;
    std::vector<double> sizes;
    sizes.reserve(samples.size());
    for (const SurfaceSample& sample : samples)
        sizes.push_back(std::abs(best->surface.heightOf(sample.point)));
    // A base that misses by more would hide shallow marks among its own errors.
    if (!request.base &&
        (best->surface.deviation() > 3e-4 * stage.size() || quantile(sizes, 0.8) > 3e-3 * stage.size()))
        return std::nullopt;
    // What falls away at the edges is no relief.
    const double beyond = std::max(10 * quantile(sizes, 0.8), 5e-3 * stage.size());
    std::erase_if(sizes, [&](double size) { return size > beyond; });
    best->usualLimit = quantile(sizes, 0.995);
    return best;
}

/// Call it only from within `mapRelief`, which lets in one thread at a time.
const VertexRelief& localRelief(const std::shared_ptr<const Mesh>& mesh, bool isOfHeights, double size) {
    using Latest = RecentCache<std::pair<bool, float>, VertexRelief>;
    static WeakCache<Mesh, Latest> known;
    if (!known.find(mesh))
        known.dropOrphans();
    constexpr double smoothingWidths = 6;
    return known.get(mesh, [] { return Latest(3); }).get({isOfHeights, float(size)}, [&] {
        return isOfHeights ? heightAboveSmoothed(*mesh, smoothingWidths * size) : curvatureWithin(*mesh, size);
    });
}

Array<float> valuesFor(const Mesh& mesh, auto valueAt) {
    std::vector<float> values(mesh.positions.size());
    tbb::parallel_for(size_t(0), values.size(), [&](size_t vertex) { values[vertex] = float(valueAt(vertex)); });
    return values;
}

std::shared_ptr<const ReliefMap> makeReliefMap(const std::shared_ptr<const Stage>& stage,
                                               const ReliefRequest& request) {
    const double size = markSizeFor(*stage, request.size);
    const std::optional<FittedBase> fitted = fitBase(*stage, request);
    const std::string name(request.isOfHeights ? ReliefMap::height : ReliefMap::curvature);
    double limit = fitted ? fitted->usualLimit : 0;
    size_t mostVertices = 0;
    std::vector<Instance> instances = stage->instances();
    for (Instance& instance : instances) {
        if (!isSurface(instance))
            continue;
        const auto mesh = std::make_shared<Mesh>(*instance.mesh);
        if (fitted) {
            mesh->scalars = {{name, valuesFor(*mesh, [&](size_t vertex) {
                                  return fitted->surface.heightOf(
                                      transformed(instance.worldFromMesh, glm::dvec3(mesh->positions[vertex])));
                              })}};
        } else {
            const double scale = scaleOf(instance);
            const VertexRelief& local = localRelief(instance.mesh, request.isOfHeights, size / scale);
            const double factor = request.isOfHeights ? scale : 1 / scale;
            mesh->scalars = {{name, valuesFor(*mesh, [&](size_t vertex) { return factor * local.values[vertex]; })}};
            if (mesh->positions.size() > mostVertices) {
                mostVertices = mesh->positions.size();
                limit = factor * local.usualLimit;
            }
        }
        mesh->colours = {};
        instance.mesh = mesh;
    }
    // A flawless surface has only the errors of its digits to show.
    limit = std::max(limit, request.isOfHeights ? 2e-3 * size : 5e-3 / size);
    const double step = roundStep(limit / 3);
    const auto base = fitted ? fitted->shape : ReliefBase::Smoothed;
    // A stage cannot be moved, so it is made in its place.
    return std::shared_ptr<const ReliefMap>(new ReliefMap{Stage(*stage, std::move(instances)),
                                                          request.isOfHeights ? std::optional(base) : std::nullopt,
                                                          size, step * std::ceil(limit / step - 0.1)});
}

} // namespace

std::shared_ptr<const ReliefMap> mapRelief(const std::shared_ptr<const Stage>& stage, const View& view,
                                           const Camera& camera) {
    static SharedResults<ReliefRequest, std::weak_ptr<const ReliefMap>> known(16);
    ReliefRequest request{stage, view.shading == Shading::Relief, view.relief.size};
    if (request.isOfHeights)
        request.base = view.relief.base;
    if (request.base.value_or(ReliefBase::Smoothed) != ReliefBase::Smoothed)
        request.size.reset();
    if (request.isOfHeights && request.base != ReliefBase::Smoothed && !request.size) {
        // Only the nearest axis, so that the heights stay as they are while the camera moves about one face.
        const glm::dvec3 back = -camera.placement.forward();
        const glm::dvec3 sizes = glm::abs(back);
        const int axis = sizes.x > std::max(sizes.y, sizes.z) ? 0 : (sizes.y > sizes.z ? 1 : 2);
        request.side[axis] = std::copysign(1.0, back[axis]);
        if (isRollout(view))
            request.axisAhead = camera.placement;
    }
    return known.share(request, [&] { return makeReliefMap(stage, request); });
}

// Vergne and others, "Radiance scaling for versatile surface enhancement", 2010: the light of a convex place is
// stretched upward and that of a hollow downward, by a function that leaves a flat place as it is.
double scaledRadiance(double share, double cosine) {
    constexpr double pivot = 0.12;
    const double light = 0.25 + 0.5 * std::max(cosine, 0.0);
    const double hollowness = std::tanh(1.3 * (1 - 2 * share));
    const double gain = std::exp(hollowness * (hollowness > 0 ? 1.6 : 0.35));
    return light * (pivot * gain + light * (1 - pivot - pivot * gain)) /
           (pivot + light * (gain - pivot - pivot * gain));
}

} // namespace oriel
