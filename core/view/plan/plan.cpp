// A rasteriser draws only flat pictures, so a curved one is covered with rectangles, each of which one pinhole camera
// can serve. The pinhole's picture is then warped into place.
//
// A rectangle is halved while its pinhole is too wide, too large or not true, or while two would cost fewer texels.
// "True" matters only in stereo, where each column of a panorama has an eye point of its own and a pinhole has one: the
// error grows with the rectangle's width, so halving always ends, at a single pixel at the latest. No choice depends on
// the tile, which only prunes; so all tiles of a picture agree on the pinholes, and meet without seams.
#include "core/view/plan/plan.h"

#include "core/view/plan/warp_grid.h"

#include <algorithm>

namespace oriel {
namespace {

constexpr double largestPatchSide = 1000; // Texels.
/// Starting another patch costs about as much as filling this many texels.
constexpr double patchOverhead = 15'000;

/// `frustum` is that of `whole`.
Patch directPatch(const Frustum& frustum, const PixelRect& whole, const PlanRequest& request) {
    Patch patch;
    patch.area = whole.intersected(request.tile);
    patch.size = patch.area.size + 2 * request.margin;
    const glm::dvec2 size = 2.0 * glm::dvec2(patch.size) / glm::dvec2(whole.size);
    patch.frustum = frustum.cropped({whole.uvAt(glm::dvec2(patch.area.origin - request.margin)), size.x, size.y});
    return patch;
}

/// A panel whose rays pass evenly through a rectangle, such as a cube face, needs no warp.
std::optional<Patch> flatPanel(const PanelRays& rays) {
    const PixelRect& area = rays.area();
    const bool hasOneEyePoint = rays.request().eye.offset == 0 || rays.request().camera.projection->rightEyeOfHead();
    if (area.size.x < 3 || area.size.y < 3 || !hasOneEyePoint)
        return std::nullopt;
    const auto at = [&](glm::dvec2 share) {
        return rays.rawAt(glm::dvec2(area.origin) + 0.5 + glm::dvec2(area.size - 1) * share);
    };
    const glm::dvec3 corner = at({0, 1}).direction;
    const glm::dvec3 across = at({1, 1}).direction - corner;
    const glm::dvec3 upward = at({0, 0}).direction - corner;
    for (const glm::dvec2 share : {glm::dvec2(1, 0), glm::dvec2(0.3, 0.6)})
        if (glm::distance(at(share).direction, corner + across * share.x + upward * (1 - share.y)) >
                1e-10 * glm::length(corner) ||
            at(share).isEmpty())
            return std::nullopt;

    const glm::dmat3 axes(glm::normalize(across), glm::normalize(upward), glm::normalize(glm::cross(across, upward)));
    const glm::dvec3 first = corner * axes;
    const glm::dvec2 pixel =
        glm::dvec2(glm::length(across), glm::length(upward)) / glm::dvec2(area.size - 1) / -first.z;
    const glm::dvec2 lowest = glm::dvec2(first) / -first.z - pixel / 2.0;
    Patch patch = directPatch({lowest, lowest + pixel * glm::dvec2(area.size)}, area, rays.request());
    patch.axes = axes;
    patch.origin = at({0, 0}).origin;
    return patch;
}

double costOf(const Pinhole& pinhole) {
    if (pinhole.isEmpty)
        return 0;
    return pinhole.isTooWide ? infinity : pinhole.texels.x * pinhole.texels.y + patchOverhead;
}

/// Halves rectangles until one pinhole serves each, truly and cheaply.
class PanelPlanner {
public:
    PanelPlanner(const PanelRays& rays, std::vector<Patch>& patches) : m_rays(rays), m_patches(patches) {}

    void cover(const PixelRect& area, const Pinhole& pinhole) {
        if (pinhole.isEmpty || area.intersected(m_rays.request().tile).empty())
            return;
        if (const auto split = bestSplit(area, pinhole)) {
            for (const int side : {0, 1})
                cover(area.half(split->axis, side), split->halves[size_t(side)]);
        } else if (auto patch = warpedPatch(m_rays, pinhole, area)) {
            m_patches.push_back(std::move(*patch));
        }
    }

private:
    struct Split {
        int axis;
        std::array<Pinhole, 2> halves;

        double cost() const { return costOf(halves[0]) + costOf(halves[1]); }
        double stereoError() const { return (halves[0].stereoError + halves[1].stereoError) / 2; }
    };

    /// Along the other axis when this one is a single pixel.
    Split split(const PixelRect& area, int axis) const {
        if (area.size[axis] == 1)
            axis = 1 - axis;
        return {axis, {fitPinhole(m_rays, area.half(axis, 0)), fitPinhole(m_rays, area.half(axis, 1))}};
    }

    std::optional<Split> bestSplit(const PixelRect& area, const Pinhole& pinhole) const {
        if (area.size == glm::ivec2(1))
            return std::nullopt;
        const int widerAxis = pinhole.angles.x >= pinhole.angles.y * 0.999 ? 0 : 1;
        if (pinhole.isTooWide) {
            // Across a pole the middle row is short however wide the picture is, so the pixels decide there.
            const bool lopsided = area.size[1 - widerAxis] > 4 * area.size[widerAxis];
            return split(area, lopsided ? 1 - widerAxis : widerAxis);
        }
        const bool isTrue = pinhole.stereoError <= m_rays.request().stereoError;
        const bool fits = std::max(pinhole.texels.x, pinhole.texels.y) <= largestPatchSide;
        if (isTrue && fits && costOf(pinhole) <= 2 * patchOverhead)
            return std::nullopt;

        const std::array<Split, 2> splits = {split(area, 0), split(area, 1)};
        const Split& ofLongerSide = splits[area.size.x >= area.size.y ? 0 : 1];
        if (!isTrue) {
            const Split& truer = std::ranges::min(splits[0], splits[1], {}, &Split::stereoError);
            return truer.stereoError() < 0.9 * pinhole.stereoError ? truer : ofLongerSide;
        }
        const Split& cheaper = std::ranges::min(splits[0], splits[1], {}, &Split::cost);
        if (cheaper.cost() < 0.95 * costOf(pinhole))
            return cheaper;
        if (!fits)
            return splits[pinhole.texels.x >= pinhole.texels.y ? 0 : 1];
        return std::nullopt;
    }

    const PanelRays& m_rays;
    std::vector<Patch>& m_patches;
};

} // namespace

std::vector<Patch> plan(const PlanRequest& request) {
    if (const auto frustum = request.camera.frustum(request.eye)) {
        Patch patch = directPatch(*frustum, {{0, 0}, request.size}, request);
        patch.origin.x = request.eye.offset;
        return {patch};
    }
    std::vector<Patch> patches;
    for (const Panel& panel : request.camera.projection->traits().panels) {
        const PanelRays rays(request, panel.area);
        if (rays.area().intersected(request.tile).empty())
            continue;
        if (auto patch = flatPanel(rays))
            patches.push_back(std::move(*patch));
        else
            PanelPlanner(rays, patches).cover(rays.area(), fitPinhole(rays, rays.area()));
    }
    return patches;
}

double pixelAngle(const Camera& camera, glm::ivec2 size) {
    const glm::dvec2 middle = camera.projection->traits().panels.front().area.toUncropped({0, 0});
    const glm::dvec2 step(0, camera.viewport.height / size.y);
    const auto direction = [&](glm::dvec2 uv) {
        return glm::normalize(camera.projection->ray(uv, camera.aspect).direction);
    };
    return glm::distance(direction(middle), direction(middle + step));
}

} // namespace oriel
