// What SurfacePainter does for dense meshes when the driver is software.
#include "core/raster/passes/coincident_faces.h"
#include "core/raster/passes/surface_job.h"

#include <bit>

namespace oriel {
namespace {

/// Beside the base map's, which is the only one that such a mesh has.
constexpr int firstBufferUnit = int(TextureUnit::FirstMaterial) + 1;

/// The factor of the slope, and the constant in depth.
glm::vec2 polygonOffsetInForce() {
    glm::vec2 offset(0);
    if (glIsEnabled(GL_POLYGON_OFFSET_FILL) == GL_TRUE) {
        glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &offset.x);
        glGetFloatv(GL_POLYGON_OFFSET_UNITS, &offset.y);
    }
    return {offset.x, std::ldexp(offset.y, -24)};
}

} // namespace

CullingView SurfacePainter::cullingViewOf(const Job& job, const Instance& instance, bool hides) const {
    const Pass& pass = job.pass;
    CullingView view{pass.clipFromNear(), pass.nearFrom(instance.worldFromMesh), pass.size, gl::samplePositions()};
    if (hides)
        view.hides = {job.showsBacks() || !instance.isMirrored(), job.showsBacks() || instance.isMirrored()};
    view.grid = std::exp2(-float(m_driver.subpixelBits));
    return view;
}

void SurfacePainter::bindIndices(const Job& job, std::span<const uint32_t> indices) {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, m_chosenIndices.name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, GLsizeiptr(indices.size_bytes()), indices.data(), GL_STREAM_DRAW);
    m_ranges = {{0, indices.size() / job.mesh().corners()}};
}

bool SurfacePainter::bindUnculled(const Job& job, const Instance& instance) {
    // Where culling single triangles pays.
    constexpr size_t fewestToCull = 20'000;
    constexpr size_t mostSamplesPerTriangle = 10;
    const Pass& pass = job.pass;
    const size_t count = primitivesIn(m_ranges);
    const bool hides =
        job.layer != Layer::SeeThrough && !job.cutsHoles() && !pass.cutsBySpheres() && pass.sections().empty();
    const bool arePoints = job.mesh().primitive == Primitive::Points;
    const bool canBeCulled = arePoints
                                 ? hides && pass.pointAngle == 0 && pass.pixelAngle == 0 && !pass.quality->isDraft()
                                 : job.mesh().primitive == Primitive::Triangles && job.layer != Layer::Edges;
    if (!m_driver.isSoftware || !canBeCulled || count < fewestToCull)
        return false;
    const CullingView view = cullingViewOf(job, instance, hides);
    if (count * mostSamplesPerTriangle <
        size_t(pass.size.x) * size_t(pass.size.y) * (arePoints ? 1 : view.samples.size()))
        return false;
    bindIndices(job, arePoints ? cullPoints(job.mesh(), m_ranges, view, pointSizesOf(job, instance))
                               : cullTriangles(job.mesh(), m_ranges, view));
    return true;
}

bool SurfacePainter::suitsVisibilityBuffer(const Job& job) const {
    const Mesh& mesh = job.mesh();
    const Pass& pass = job.pass;
    if (!m_driver.isSoftware || mesh.primitive != Primitive::Triangles || mesh.normals.empty() || job.isInstanced() ||
        std::max(mesh.positions.size(), mesh.primitiveCount()) > m_driver.longestBufferTexture || job.cutsHoles() ||
        pass.isShadow || pass.quality->output == Output::Depth || pass.cutsBySpheres())
        return false;
    if (job.layer == Layer::Solid) {
        const Maps maps = mapsFor(job);
        const TextureUse& base = job.material().texture(TextureSlot::BaseColour);
        return !job.colouring && (maps.none() || (maps == Maps().set(size_t(TextureSlot::BaseColour)) &&
                                                  !mesh.uvs[size_t(base.uvSet)].empty()));
    }
    // Both layers must go the same way. The buffer forgets the order of faces, so these must all look alike.
    const auto isUsed = [](const TextureUse& use) { return use.image >= 0; };
    return (job.layer == Layer::Depths || job.layer == Layer::Colours) && mesh.colours.empty() &&
           !Colouring::of(*pass.frame) && std::ranges::none_of(job.material().textures, isUsed);
}

bool SurfacePainter::drawSmallTriangles(const Job& job, const Instance& instance) {
    if (primitivesIn(m_ranges) < VisibilityBuffer::fewestTriangles || !suitsVisibilityBuffer(job))
        return false;
    glm::ivec4 viewport;
    glGetIntegerv(GL_VIEWPORT, &viewport.x);
    // Blocks lie on the framebuffer's own grid, where the driver shades none of its squares twice.
    const glm::ivec2 corner = glm::ivec2(viewport) / VisibleTriangles::blockSide * VisibleTriangles::blockSide;
    std::vector<glm::dvec4> cuts;
    for (const Section& section : job.pass.sections())
        cuts.push_back(section.keptSide() * instance.worldFromMesh);
    const CullingView view = cullingViewOf(job, instance, true);
    const auto visible = m_visibility.draw(job.mesh(), m_ranges, view, cuts, glm::ivec2(viewport) - corner);
    if (!visible)
        return false;

    Job ofSamples = job;
    ofSamples.readsVisibility = true;
    prepare(ofSamples);
    place(job, std::array{&instance});
    bindForVisibility(job, instance, *visible);
    m_program->set("passArea",
                   glm::vec4(glm::vec2(viewport) + glm::vec2(view.size) / 2.0F, glm::vec2(view.size) / 2.0F));
    // A point is dropped if its middle lies outside the viewport. The scissor box stays.
    const glm::ivec2 widened = view.size + 2 * VisibleTriangles::blockSide;
    m_program->set("viewportSize", glm::vec2(widened));
    glViewport(corner.x, corner.y, widened.x, widened.y);
    drawBlocks(job, instance, *visible, view.samples);
    glViewport(viewport.x, viewport.y, viewport.z, viewport.w);
    glFlush(); // The driver shades these while the next mesh is rasterised.

    prepare(job);
    place(job, std::array{&instance});
    bindIndices(job, visible->leftOver);
    return true;
}

void SurfacePainter::bindForVisibility(const Job& job, const Instance& instance, const VisibleTriangles& visible) {
    glBindBuffer(GL_TEXTURE_BUFFER, m_codes.name());
    glBufferData(GL_TEXTURE_BUFFER, GLsizeiptr(std::span(visible.codes).size_bytes()), visible.codes.data(),
                 GL_STREAM_DRAW);
    const GpuScene::Buffers& buffers = m_gpu.buffersOf(job.batch.mesh);
    size_t index = 0;
    const auto bind = [&](const char* sampler, const gl::Buffer& buffer, GLenum format) {
        gl::bind(m_bufferTextures.at(index), firstBufferUnit + int(index), GL_TEXTURE_BUFFER);
        glTexBuffer(GL_TEXTURE_BUFFER, format, buffer.name());
        m_program->set(sampler, firstBufferUnit + int(index++));
    };
    bind("codes", m_codes, GL_R32UI);
    bind("meshIndices", buffers.indices, GL_RGB32UI);
    bind("meshPositions", buffers.positions, GL_RGB32F);
    bind("meshNormals", buffers.normals, GL_RGB32F);
    if (job.wants(TextureSlot::BaseColour))
        bind("meshUvs", buffers.uvs[size_t(job.material().texture(TextureSlot::BaseColour).uvSet)], GL_RG32F);
    if (!job.mesh().colours.empty())
        bind("meshColours", buffers.colours, GL_RGBA8);
    m_program->set("normalFromMesh", instance.normalFromMesh());
    m_program->set("polygonOffset", polygonOffsetInForce());
}

void SurfacePainter::drawBlocks(const Job& job, const Instance& instance, const VisibleTriangles& visible,
                                std::span<const glm::vec2> samples) {
    using Block = VisibleTriangles::Block;
    glBindVertexArray(m_blockLayout.name());
    glBindBuffer(GL_ARRAY_BUFFER, m_blocks.name());
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Block), nullptr);
    glVertexAttribIPointer(1, 1, GL_INT, sizeof(Block), std::bit_cast<const void*>(offsetof(Block, first)));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    std::array<glm::vec4, VisibleTriangles::mostSamples> offsets{};
    std::ranges::transform(samples, offsets.begin(), [](glm::vec2 sample) { return glm::vec4(sample - 0.5F, 0, 0); });
    m_program->setArray("sampleOffsets", offsets);
    gl::setEnabled(GL_SAMPLE_MASK, samples.size() > 1);
    for (const int winding : {1, 0}) {
        const bool areFronts = (winding == 1) == instance.isMirrored();
        if (job.layer == Layer::Colours) // To the driver, all points are fronts.
            glStencilFuncSeparate(GL_FRONT, areFronts ? GL_ALWAYS : GL_EQUAL, areFronts ? frontFaceBit : 0,
                                  frontFaceBit);
        m_program->set("wantedWinding", winding);
        m_program->set("frontSign", areFronts ? 1.0F : -1.0F);
        for (size_t sample = 0; sample < samples.size(); ++sample) {
            const std::span blocks(visible.blocks[sample][size_t(winding)]);
            if (blocks.empty())
                continue;
            glSampleMaski(0, 1U << sample);
            m_program->set("sampleOffset", samples[sample] - 0.5F);
            glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(blocks.size_bytes()), blocks.data(), GL_STREAM_DRAW);
            glDrawArrays(GL_POINTS, 0, GLsizei(blocks.size()));
        }
    }
    glDisable(GL_SAMPLE_MASK);
    if (job.layer == Layer::Colours)
        glStencilFuncSeparate(GL_FRONT, GL_ALWAYS, frontFaceBit, frontFaceBit);
}

} // namespace oriel
