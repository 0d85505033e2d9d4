#include "core/raster/passes/mirror_maps.h"

#include "core/render/lights.h"

#include <cmath>

namespace oriel {
namespace {

constexpr int draftSide = 96;

/// With its mipmaps.
double cubeBytes(int side, Output output) {
    return 6.0 * side * side * (hasHalfFloats(output) ? 8 : 4) * 4 / 3;
}

MirrorMaps::Cubes pointersTo(const std::vector<std::optional<gl::Texture>>& maps) {
    MirrorMaps::Cubes cubes(maps.size());
    std::ranges::transform(maps, cubes.begin(), [](const auto& map) { return map ? &*map : nullptr; });
    return cubes;
}

gl::Texture drawMap(Pass pass, const MirrorMaps::Cubes& others, const MirrorMaps::DrawCube& draw) {
    gl::Texture cube;
    gl::bind(cube, int(TextureUnit::Picture), GL_TEXTURE_CUBE_MAP);
    std::array<Pass, 6> faces;
    for (int face = 0; face < 6; ++face) {
        glTexImage2D(GLenum(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face), 0, GLint(textureFormat(pass.quality->output)),
                     pass.size.x, pass.size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        const double sign = face % 2 == 0 ? 1 : -1;
        const glm::dvec3 up =
            face / 2 == 1 ? glm::dvec3(0, 0, sign) : glm::dvec3(0, -1, 0); // As OpenGL looks faces up.
        pass.axes = Placement{glm::dvec3(0), sign * glm::dmat3(1)[face / 2], up}.axes();
        faces[size_t(face)] = pass;
    }
    gl::setFilters(GL_TEXTURE_CUBE_MAP, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);

    const gl::Framebuffer target;
    const gl::Renderbuffer depths;
    glBindRenderbuffer(GL_RENDERBUFFER, depths.name());
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, pass.size.x, pass.size.y);
    draw(faces, others, [&](size_t face) {
        gl::drawInto(target, cube, GLenum(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face));
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, depths.name());
    });
    gl::bind(cube, int(TextureUnit::Picture), GL_TEXTURE_CUBE_MAP);
    glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
    return cube;
}

} // namespace

int MirrorMaps::sideFor(int wanted, size_t count, Output output) {
    const double budget = std::max(double(budgetBytes), cubeBytes(wanted, output));
    return std::clamp(int(std::sqrt(budget / double(count) / cubeBytes(1, output))), 1, wanted);
}

MirrorMaps::Maps MirrorMaps::drawMaps(const Frame& frame, const Quality& quality, int side, const DrawCube& draw) {
    const std::vector<Reflector>& reflectors = frame.stage->reflectors();
    Maps maps(reflectors.size());
    // In a second round, each sees the others as mirrors too; the last one already does.
    for (size_t turn = 0; turn < (quality.isDraft() ? maps.size() : 2 * maps.size() - 1); ++turn) {
        const size_t index = turn % maps.size();
        if (reflectors[index].bounds.empty())
            continue;
        Pass pass{&frame, &quality, reflectors[index].bounds.centre()};
        pass.range = {1e-4 * frame.stage->size(), 1.1 * frame.stage->size()};
        pass.size = glm::ivec2(side);
        pass.hiddenReflector = int(index);
        pass.isProbe = true;
        maps[index].reset();
        maps[index] = drawMap(pass, pointersTo(maps), draw);
    }
    return maps;
}

const MirrorMaps::Maps& MirrorMaps::draftFor(const Surroundings& surroundings, const Frame& frame,
                                             const Quality& quality, const DrawCube& draw) {
    if (const Maps* exact = m_exact.findIf([&](const Key& key) { return key.surroundings == surroundings; }))
        return *exact;
    const size_t count = frame.stage->reflectors().size();
    Draft& draft = m_drafts[frame.shading];
    const bool mayWait = draft.maps.size() == count && ++draft.framesSinceDrawn < frame.look.mirrorInterval;
    if (draft.surroundings != surroundings && !mayWait) {
        draft = {};
        draft = {
            surroundings,
            drawMaps(frame, quality, sideFor(std::min(frame.look.mirrorSize, draftSide), count, quality.output), draw)};
    }
    return draft.maps;
}

MirrorMaps::Cubes MirrorMaps::cubesFor(const Frame& frame, const Quality& quality,
                                       const std::shared_ptr<const Environment>& environment, bool hasStrokes,
                                       const DrawCube& draw) {
    Surroundings surroundings{frame.stage, environment,   environmentFromWorld(frame),
                              frame.look,  frame.shading, quality.output};
    surroundings.look.pointSize = surroundings.look.lineWidth = std::nullopt;
    if (quality.isDraft())
        return pointersTo(draftFor(surroundings, frame, quality, draw));

    const auto count = size_t(
        std::ranges::count_if(frame.stage->reflectors(), [](const Reflector& each) { return !each.bounds.empty(); }));
    if (count == 0)
        return {};
    const glm::dvec2 strokes(frame.look.pointSize.value_or(0), frame.look.lineWidth.value_or(0));
    const Key key{surroundings, hasStrokes ? strokes : glm::dvec2(0), quality.samples > 1};
    if (const Maps* known = m_exact.find(key))
        return pointersTo(*known);

    const int side = sideFor(frame.look.mirrorSize, count, quality.output);
    if (side < frame.look.mirrorSize)
        m_driver.warn("to save memory, " + std::to_string(count) + " mirrors have maps of " + std::to_string(side) +
                      " pixels and not " + std::to_string(frame.look.mirrorSize));
    // Other viewports' maps of this stage stay while there is room; they are of the same size.
    m_exact.dropIf([&](const Key& known) {
        return known.surroundings.stage != surroundings.stage || known.surroundings.look != surroundings.look ||
               known.surroundings.environmentFromWorld != surroundings.environmentFromWorld;
    });
    m_exact.keepAtMost(
        size_t(std::max(double(budgetBytes) / (double(count) * cubeBytes(side, quality.output)) - 1, 0.0)));
    return pointersTo(m_exact.get(key, [&] { return drawMaps(frame, quality, side, draw); }));
}

void MirrorMaps::dropOrphans() {
    m_exact.dropIf([](const Key& key) { return key.surroundings.stage.isGone(); });
}

} // namespace oriel
