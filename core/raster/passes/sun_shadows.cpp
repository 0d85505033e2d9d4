#include "core/raster/passes/sun_shadows.h"

#include "core/raster/detail/draw_list.h"
#include "core/raster/passes/raking_shadow.h"
#include "core/render/ground.h"
#include "core/render/lights.h"
#include "core/view/daylight/daylight_look.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

glm::dmat3 shadowAxesOf(const Frame& frame) {
    const glm::dvec3 towards = towardsSun(frame);
    glm::dvec3 up = std::abs(towards.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0);
    // A low sun sees little height, so an upright map is finest just where shadows are longest.
    if (const glm::dvec3 own = upVector(frame.stage->upAxis());
        hasTrueSun(frame.look) && std::abs(glm::dot(own, towards)) < 0.999)
        up = own;
    return Placement{towards, glm::dvec3(0), up}.axes();
}

/// Holds all of the stage and of the ground that a parallel view may show, along the map's axes. Nothing for a view
/// that is not parallel, or that can see more than its uncropped picture.
std::optional<Box> seenInParallel(const Frame& frame, const glm::dmat3& axes) {
    const Camera& camera = frame.camera;
    const auto whole = camera.projection->frustum(camera.aspect);
    const glm::dvec2 cropReach =
        glm::max(glm::abs(camera.viewport.toUncropped({-1, -1})), glm::abs(camera.viewport.toUncropped({1, 1})));
    if (!whole || !whole->parallel || frame.stereo.isOn() || !frame.stage->reflectors().empty() ||
        std::max(cropReach.x, cropReach.y) > 1.000001)
        return std::nullopt;
    const Box& bounds = frame.stage->bounds();
    const glm::dvec3 up = upVector(frame.stage->upAxis());
    const glm::dvec3 forward = camera.placement.forward();
    const double ground = groundHeight(frame);
    Box seen;
    for (const glm::dvec2 uv : {glm::dvec2(-1, -1), {1, -1}, {-1, 1}, {1, 1}}) {
        const glm::dvec3 start = camera.placement.location + camera.placement.axes() * whole->ray(uv).origin;
        const auto add = [&](double depth) { seen.add((start + forward * depth - bounds.centre()) * axes); };
        add(bounds.reach(forward) - glm::dot(start, forward));
        add(-bounds.reach(-forward) - glm::dot(start, forward));
        if (glm::dot(up, forward) < -levelSlope)
            add((ground - glm::dot(up, start)) / glm::dot(up, forward));
    }
    return seen;
}

/// The corners of what the map covers. For a true sun it fits the stage, or that part of it which a plan shows.
glm::dvec4 shadowWindowOf(const Frame& frame, const glm::dmat3& axes, bool isDraft) {
    const Stage& stage = *frame.stage;
    const Box centred{-stage.bounds().size() / 2.0, stage.bounds().size() / 2.0};
    glm::dvec2 half = 1.05 * glm::max(glm::dvec2(centred.reach(axes[0]), centred.reach(axes[1])), 1e-3 * stage.size());
    if (!hasTrueSun(frame.look))
        half = glm::dvec2(std::max(half.x, half.y));
    const auto seen = hasTrueSun(frame.look) && !isDraft ? seenInParallel(frame, axes) : std::nullopt;
    if (!seen)
        return {-half, half};
    // In whole steps, so that a small move of the camera needs no new map.
    const glm::dvec2 step = half / 64.0;
    const glm::dvec2 low = glm::clamp(glm::floor(glm::dvec2(seen->min) / step) - 1.0, -64.0, 63.0);
    const glm::dvec2 high = glm::clamp(glm::ceil(glm::dvec2(seen->max) / step) + 1.0, low + 1.0, glm::dvec2(64));
    return (high - low).x * (high - low).y > 64 * 64 * 2 ? glm::dvec4(-half, half)
                                                         : glm::dvec4(low * step, high * step);
}

ShadowMap drawShadowMap(const Frame& frame, const Quality& quality, const glm::dmat3& axes, glm::dvec4 window,
                        const SunShadows::DrawCasters& drawCasters) {
    const Stage& stage = *frame.stage;
    Pass pass{&frame, &quality, stage.bounds().centre() + axes[2] * stage.size(), axes};
    pass.frustum = {{window.x, window.y}, {window.z, window.w}, true};
    pass.range = {0.45 * stage.size(), 1.55 * stage.size()};
    pass.size = glm::ivec2(quality.isDraft() ? 1024 : 3072);
    pass.isShadow = true;

    ShadowMap map{drawShadowDepths(pass, drawCasters), pass.size.x, axes, pass.frustum.max - pass.frustum.min};

    map.mapFromWorld = glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(0.5)), glm::dvec3(1)) * pass.clipFromWorld();
    return map;
}

} // namespace

void ShadowMap::apply(gl::Program& program, const Pass& pass) const {
    constexpr double blockerDistance = 0.04; // Share of the stage's size; one width serves all penumbrae.
    const Look& look = pass.frame->look;
    const bool isTrue = hasTrueSun(look);
    const glm::dvec2 texel = extent / double(side);
    // The true sun's own blur is less than a texel.
    const double blur = std::tan(glm::radians(look.sunSoftness - (isTrue ? trueSunWidth : 0))) * blockerDistance;
    const glm::dvec2 radius = glm::max(texel * (isTrue ? 0.75 : 1), blur * pass.unit());
    // A point is lifted until no tap meets its own surface. That shortens shadows, so for the true sun it is the least
    // that will do.
    const glm::dvec2 lift = isTrue ? (radius - 0.25 * texel) / pass.unit() : glm::dvec2(0);

    gl::bind(depths, int(TextureUnit::Shadow));
    program.set("shadow", int(TextureUnit::Shadow));
    program.set("towardsSun", glm::vec3(axes[2]));
    program.set("shadowFromNear", glm::mat4(mapFromWorld * pass.worldFromNear()));
    program.set("penumbra", glm::vec2(radius / extent));
    program.setArray("lifts", std::array{glm::vec4(axes[0] * lift.x, isTrue ? 0 : (radius.x + texel.x) / pass.unit()),
                                         glm::vec4(axes[1] * lift.y, 0)});
    const double texels = std::max(radius.x / texel.x, radius.y / texel.y);
    program.set("shadowSmoothing", isTrue && pass.quality->samples > 1 ? 1.0F : 0.0F);
    program.set("shadowTaps", pass.quality->isDraft() || pass.isProbe ? 1 : std::clamp(int(4 * texels), 6, 48));
}

const ShadowMap& SunShadows::mapFor(const Frame& frame, const Quality& quality, const DrawCasters& drawCasters) {
    const bool hasSurfaces =
        frame.shading != Shading::Wireframe && frame.shading != Shading::Profile && frame.shading != Shading::Lines;
    const glm::dmat3 axes = shadowAxesOf(frame);
    const Shade shade{frame.stage,
                      axes[2],
                      showsMaterials(frame.shading) ? Casters::Opaque : (hasSurfaces ? Casters::All : Casters::None),
                      hasTrueSun(frame.look),
                      frame.look.cutCastsShadows == true,
                      shadowWindowOf(frame, axes, quality.isDraft())};
    if (const ShadowMap* known =
            quality.isDraft() ? m_maps.findIf([&](const Key& key) { return key.shade == shade; }) : nullptr)
        return *known;
    // Maps of another moment or another sun are seldom asked for again, and each takes 38 MB.
    m_maps.dropIf([&](const Key& key) { return key.shade.stage.isGone() || key.shade.towardsSun != shade.towardsSun; });
    return m_maps.get({shade, quality.samples > 1, quality.isDraft()},
                      [&] { return drawShadowMap(frame, quality, axes, shade.window, drawCasters); });
}

void SunShadows::dropOrphans() {
    m_maps.dropIf([](const Key& key) { return key.shade.stage.isGone(); });
}

} // namespace oriel
