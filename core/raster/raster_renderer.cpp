#include "core/raster/raster_renderer.h"

#include "core/base/error.h"
#include "core/view/clouds/cloud_look.h"
#include "core/view/clouds/colouring.h"
#include "core/view/maps/section_view.h"

#include <cmath>

namespace oriel {
namespace {

constexpr glm::ivec2 atlasRoom(1024); // Texels.

Pass passFor(const Patch& patch, const Frame& frame, const Quality& quality, glm::ivec2 pictureSize) {
    const Camera& camera = frame.camera;
    const glm::dmat3 axes = camera.placement.axes();
    Pass pass{
        &frame,           &quality,  camera.placement.location + axes * patch.origin, axes * patch.axes, patch.frustum,
        frame.drawnRange, patch.size};
    pass.widestPoint = widestPointIn(frame, pictureSize);
    if (const auto whole = camera.projection->frustum(camera.aspect)) {
        pass.wholeFrustum = *whole;
        return pass;
    }
    // A curved camera's range is a pair of spheres, which the planes must hold between them.
    const glm::dvec2 corner = glm::max(glm::abs(patch.frustum.min), glm::abs(patch.frustum.max));
    const double offCentre = glm::length(patch.origin);
    pass.range.hither =
        std::max(pass.range.hither - offCentre, pass.range.hither / 2) / std::sqrt(1 + glm::dot(corner, corner));
    pass.range.yon += offCentre;
    pass.pointAngle = pixelAngle(camera, pictureSize);
    pass.pixelAngle = patch.warp.empty() ? 0 : pass.pointAngle;
    return pass;
}

/// Pixels around a patch: for points and lines that reach in, and for the neighbours that eye-dome lighting reads.
int marginFor(const Frame& frame, const Quality& quality, const PlanRequest& request) {
    const Look& look = frame.look;
    double margin = std::max(look.pointSize.value_or(1), look.lineWidth.value_or(1));
    if (look.closesPoints == true || look.eyeDome == true) {
        const double widest = widestPointIn(frame, request.size);
        const double reach = widest / 2 + (EyeDome::shinesOn(frame, quality) ? EyeDome::reachFor(widest) : 0) + 1;
        // These are angles, which take three times the pixels in the corner of a cube's face. A warp allows for that.
        const Projection& projection = *frame.camera.projection;
        const bool hasFaces =
            projection.rightEyeOfHead() || (projection.traits().panels.size() > 1 && request.eye.offset == 0);
        margin = std::max(margin, hasFaces ? 3 * reach : reach);
    }
    if (OutlinePainter::drawsOn(frame, quality))
        margin = std::max(margin, OutlinePainter::reachFor(frame) + 2);
    return 2 * int(std::ceil(margin / 2));
}

/// In the bound framebuffer, where the pass has been drawn at `corner`.
void clearBeyondSectionLine(const Pass& pass, glm::ivec2 corner) {
    const Frame& frame = *pass.frame;
    const SectionLine line(frame.map.sectionLine.value(), frame.stage->upAxis());
    const auto columnOf = [&](glm::dvec3 end) {
        return int(
            std::lround(std::clamp(0.5 + 0.5 * (pass.clipFromWorld() * glm::dvec4(end, 1)).x, 0.0, 1.0) * pass.size.x));
    };
    glEnable(GL_SCISSOR_TEST);
    for (const auto& [left, right] : {std::pair(0, columnOf(line.from)), {columnOf(line.to), pass.size.x}}) {
        glScissor(corner.x + left, corner.y, right - left, pass.size.y);
        ScenePainter::clear(frame.look, pass.quality->output);
    }
    glDisable(GL_SCISSOR_TEST);
}

/// Evenly spread offsets within a texel (Roberts's R2 sequence); the first is none.
glm::dvec2 jitter(int round) {
    return glm::fract(0.5 + double(round) * glm::dvec2(0.7548776662, 0.5698402910)) - 0.5;
}

/// For a patch whose texels are the picture's pixels.
std::vector<WarpVertex> plainCopy(const Patch& patch) {
    const glm::vec2 margin = glm::vec2(patch.size - patch.area.size) / 2.0F;
    std::vector<WarpVertex> corners;
    for (const int corner : {0, 1, 2, 2, 1, 3}) {
        const glm::vec2 offset = glm::vec2(corner & 1, corner >> 1) * glm::vec2(patch.area.size);
        corners.push_back({glm::vec2(patch.area.origin) + offset,
                           {margin.x + offset.x, float(patch.size.y) - margin.y - offset.y, 1},
                           1});
    }
    return corners;
}

} // namespace

struct RasterRenderer::Job {
    const Frame& frame;
    const Quality& quality;
    glm::ivec2 size;
    PixelRect area;
    int samples; ///< In each round.
};

RasterRenderer::RasterRenderer() : m_painter(std::in_place, m_driver, m_programs) {
    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
}

RasterRenderer::Scratch& RasterRenderer::scratchFor(glm::ivec2 size, Output output, int samples) {
    Scratch& scratch = m_scratches[{output, samples}];
    if (size.x <= scratch.size.x && size.y <= scratch.size.y)
        return scratch;
    const glm::ivec2 grown = (glm::max(size, scratch.size) + 63) / 64 * 64;
    scratch = {};
    scratch.colours = gl::makeTexture(grown, textureFormat(output), GL_TEXTURE_RECTANGLE);
    scratch.size = grown;
    gl::drawInto(scratch.plain, scratch.colours, GL_TEXTURE_RECTANGLE);
    const auto attach = [&](const gl::Renderbuffer& buffer, GLenum format, GLenum place) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, grown.x, grown.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer.name());
    };
    if (samples > 1) {
        glBindFramebuffer(GL_FRAMEBUFFER, scratch.multisampled.name());
        attach(scratch.samples, textureFormat(output), GL_COLOR_ATTACHMENT0);
    }
    attach(scratch.depths, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
    return scratch;
}

const RasterRenderer::Scratch& RasterRenderer::drawAtlas(const Atlas& atlas, const Job& job, int round) {
    const Scratch& scratch = scratchFor(atlas.size, job.quality.output, job.samples);
    const gl::Framebuffer& target = job.samples > 1 ? scratch.multisampled : scratch.plain;
    glBindFramebuffer(GL_FRAMEBUFFER, target.name());
    // Clearing a whole buffer is several times faster for each texel than clearing a part.
    gl::confine({0, 0}, atlas.size);
    gl::setEnabled(GL_SCISSOR_TEST, 4 * atlas.size.x * atlas.size.y < scratch.size.x * scratch.size.y);
    ScenePainter::clear(job.frame.look, job.quality.output);
    std::vector<EyeDome::PlacedPass> passes;
    const bool isAllLines = OutlinePainter::drawsAll(job.frame, job.quality);
    const bool hasEyeDome = !isAllLines && EyeDome::shinesOn(job.frame, job.quality);
    for (const auto& [patch, corner] : atlas.places) {
        Pass pass = passFor(*patch, job.frame, job.quality, job.size);
        const glm::dvec2 shift = jitter(round) * (pass.frustum.max - pass.frustum.min) / glm::dvec2(pass.size) /
                                 std::sqrt(double(job.samples));
        pass.frustum.min += shift;
        pass.frustum.max += shift;
        gl::confine(corner, pass.size);
        passes.push_back({pass, corner});
        if (isAllLines)
            continue;
        m_painter->drawSolids(pass);
        if (!hasEyeDome)
            m_painter->drawOverSolids(pass);
    }
    // All passes are shaded at once, and before anything lies over their clouds.
    if (hasEyeDome) {
        m_eyeDome.shade(m_programs, target, atlas.size, passes);
        for (const auto& [pass, corner] : passes) {
            gl::confine(corner, pass.size);
            m_painter->drawOverSolids(pass);
        }
    }
    glDisable(GL_SCISSOR_TEST);
    if (job.samples > 1) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, scratch.plain.name());
        gl::copyColours({0, 0}, {0, 0}, atlas.size);
    }
    if (OutlinePainter::drawsOn(job.frame, job.quality))
        m_painter->drawOutlines(scratch.plain, atlas.size, passes);
    if (looksAcrossSectionLine(job.frame.camera, job.frame.map, job.frame.stage->upAxis())) {
        glBindFramebuffer(GL_FRAMEBUFFER, scratch.plain.name());
        for (const auto& [pass, corner] : passes)
            clearBeyondSectionLine(pass, corner);
    }
    return scratch;
}

void RasterRenderer::warpIntoPicture(const Atlas& atlas, const Scratch& scratch, const Job& job, int round) {
    const Quality& quality = job.quality;
    const PixelRect& area = job.area;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, scratch.plain.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, m_target.name());
    std::vector<std::pair<const Atlas::Place*, GLsizei>> warps;
    std::vector<WarpVertex> vertices;
    const auto cornerOf = [&](const Patch& patch) {
        return glm::ivec2(patch.area.origin.x - area.origin.x, area.end().y - patch.area.end().y);
    };
    for (const Atlas::Place& place : atlas.places) {
        const Patch& patch = *place.patch;
        if (patch.warp.empty() && round == 0) {
            gl::copyColours(place.corner + (patch.size - patch.area.size) / 2, cornerOf(patch), patch.area.size);
            continue;
        }
        const std::vector<WarpVertex> warp = patch.warp.empty() ? plainCopy(patch) : patch.warp;
        for (WarpVertex vertex : warp) {
            vertex.texel += glm::vec3(place.corner, 0) * vertex.texel.z;
            vertices.push_back(vertex);
        }
        warps.emplace_back(&place, warp.size());
    }
    if (warps.empty())
        return;

    gl::confine({0, 0}, area.size);
    glDisable(GL_DEPTH_TEST);
    gl::setEnabled(GL_BLEND, round > 0);
    glBlendColor(0, 0, 0, 1.0F / float(round + 1));
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);

    const bool isSmooth = (quality.samples > 1 || quality.isDraft()) && quality.output != Output::Depth;
    gl::bind(scratch.colours, int(TextureUnit::Picture), GL_TEXTURE_RECTANGLE);
    gl::setFilters(GL_TEXTURE_RECTANGLE, isSmooth ? GL_LINEAR : GL_NEAREST, isSmooth ? GL_LINEAR : GL_NEAREST);
    gl::Program& program = m_programs.use("warp.vert", "warp.frag", quality.output == Output::Depth ? "DEPTH" : "");
    program.set("area", glm::vec4(area.origin, area.size));
    program.set("rimSharpness", isSmooth ? 1.0F : 1e6F);
    program.set("emptyAlpha", job.frame.look.background.isTransparent() ? 0.0F : 1.0F);

    glBindVertexArray(m_warpLayout.name());
    glBindBuffer(GL_ARRAY_BUFFER, m_warpVertices.name());
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(std::span(vertices).size_bytes()), vertices.data(), GL_STREAM_DRAW);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(WarpVertex), nullptr);
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(WarpVertex),
                          std::bit_cast<const void*>(offsetof(WarpVertex, texel)));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    GLint first = 0;
    for (const auto& [place, count] : warps) {
        const glm::ivec2 corner = cornerOf(*place->patch);
        glScissor(corner.x, corner.y, place->patch->area.size.x, place->patch->area.size.y);
        glDrawArrays(GL_TRIANGLES, first, count);
        first += count;
    }
}

Tile RasterRenderer::draw(const Frame& frame, EyePlace eye, glm::ivec2 size, const PixelRect& area,
                          const Quality& quality) {
    const gl::Texture picture = drawTexture(frame, eye, size, area, quality);
    Tile tile(area.size, quality.output);
    gl::bind(picture, 0);
    const GLenum type =
        std::array<GLenum, 4>{GL_UNSIGNED_BYTE, GL_HALF_FLOAT, GL_FLOAT, GL_HALF_FLOAT}.at(size_t(quality.output));
    glGetTexImage(GL_TEXTURE_2D, 0, quality.output == Output::Depth ? GL_RED : GL_RGBA, type, tile.data());
    gl::checkErrors();
    return tile;
}

gl::Texture RasterRenderer::drawTexture(const Frame& frame, EyePlace eye, glm::ivec2 size, const PixelRect& area,
                                        const Quality& quality) {
    try {
        return drawPatches(frame, eye, size, area, quality);
    } catch (const gl::DriverError&) {
        // Any mesh, texture or map may be the one that did not fit, and would show as missing from now on.
        m_scratches.clear();
        m_painter.emplace(m_driver, m_programs);
        throw;
    }
}

gl::Texture RasterRenderer::drawPatches(const Frame& frame, EyePlace eye, glm::ivec2 size, const PixelRect& area,
                                        const Quality& quality) {
    // A cancelled picture may have left these on.
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glDisable(GL_STENCIL_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    for (GLenum plane = 0; plane < Section::most; ++plane)
        glDisable(GL_CLIP_DISTANCE0 + plane);
    glEnable(GL_FRAMEBUFFER_SRGB);
    m_painter->prepare(frame, quality);
    if (const auto missing = missingField(frame.look, frame.stage->scenes()))
        m_driver.warn(*missing);

    gl::Texture picture = gl::makeTexture(area.size, textureFormat(quality.output));
    gl::drawInto(m_target, picture);
    if (!frame.camera.isFlat()) {
        glDisable(GL_SCISSOR_TEST);
        glClearColor(0, 0, 0, frame.look.background.isTransparent() ? 0 : 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }

    const int wanted = quality.output == Output::Depth ? 1 : quality.samples;
    const int samples = std::min({wanted, m_driver.mostSamples, 8});
    const int rounds = (wanted + samples - 1) / samples;
    const Job job{frame, quality, size, area, samples};
    PlanRequest request{frame.camera, frame.eye(eye), size};
    request.nearest = frame.nearestDepth;
    request.stereoError = quality.isDraft() ? 3 : 0.4;
    // Without smoothing, each pixel takes the nearest texel; finer ones keep edges from fraying.
    request.density = quality.isDraft() ? 0.8 : (wanted > 1 ? 1 : 2);
    if (m_painter->hasStrokes())
        request.margin = marginFor(frame, quality, request);

    for (int top = area.origin.y; top < area.end().y; top += quality.tileSize.y)
        for (int left = area.origin.x; left < area.end().x; left += quality.tileSize.x) {
            request.tile = area.intersected({{left, top}, quality.tileSize});
            const std::vector<Patch> patches = plan(request);
            for (const Atlas& atlas : packIntoAtlases(patches, atlasRoom))
                for (int round = 0; round < rounds; ++round)
                    warpIntoPicture(atlas, drawAtlas(atlas, job, round), job, round);
            if (quality.shouldStop) {
                glFinish();
                if (quality.shouldStop())
                    throw Cancelled();
            }
        }
    gl::checkErrors();
    return picture;
}

} // namespace oriel
