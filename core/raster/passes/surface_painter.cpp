#include "core/raster/passes/surface_painter.h"

#include "core/base/error.h"
#include "core/raster/passes/coincident_faces.h"
#include "core/raster/passes/eye_dome.h"
#include "core/raster/passes/surface_job.h"
#include "core/view/clouds/cloud_look.h"

#include <bit>

namespace oriel {
namespace {

constexpr size_t instancesPerCall = 64; // As in surface.vert.
/// Short enough calls for a request to stop to be heard.
constexpr size_t primitivesPerCall = 100'000;

/// How the shaders take a texture.
struct MaterialMap {
    const char* macro;
    const char* sampler;
    /// Also for those in alpha, which is linear either way, so that they share the upload of a colour map.
    bool isColour;
};

/// By TextureSlot.
constexpr std::array<MaterialMap, textureSlotCount> materialMaps = {{
    {" BASE_MAP", "baseMap", true},
    {" METAL_MAP", "metalMap", false},
    {" NORMAL_MAP", "normalMap", false},
    {" OCCLUSION_MAP", "occlusionMap", false},
    {" EMISSION_MAP", "emissionMap", true},
    {" GLOSS_MAP", "glossMap", true},
    {" TRANSMISSION_MAP", "transmissionMap", false},
    {" THICKNESS_MAP", "thicknessMap", false},
    {" SPECULAR_COLOUR_MAP", "specularColourMap", true},
    {" SPECULAR_MAP", "specularMap", true},
    {" COAT_MAP", "coatMap", false},
    {" COAT_ROUGHNESS_MAP", "coatRoughnessMap", false},
    {" COAT_NORMAL_MAP", "coatNormalMap", false},
    {" SHEEN_COLOUR_MAP", "sheenColourMap", true},
    {" SHEEN_ROUGHNESS_MAP", "sheenRoughnessMap", true},
}};

/// For Beer's law in material.glsl; `scale` is from the mesh's space to the scene's.
glm::vec3 absorptionOf(const Material& material, double scale) {
    const double crossings = std::min(material.thickness * scale / material.attenuationDistance, 1e6);
    return -glm::log2(glm::clamp(material.attenuationColour, 1e-30F, 1.0F)) * float(crossings);
}

/// The true sun shines through panes, also where they are drawn as clay.
bool isWindowPane(const Material& material) {
    return material.transmission > 0 || (material.alphaMode == AlphaMode::Blend && material.baseColour.a < 0.95F);
}

GLenum modeOf(Primitive primitive) {
    return std::array<GLenum, 3>{GL_POINTS, GL_LINES, GL_TRIANGLES}.at(size_t(primitive) - 1);
}

void drawRange(const Mesh& mesh, PrimitiveRange range, size_t instances, bool isCulled) {
    if (mesh.primitive == Primitive::Points && !isCulled)
        glDrawArraysInstanced(GL_POINTS, GLint(range.first), GLsizei(range.count), GLsizei(instances));
    else
        glDrawElementsInstanced(modeOf(mesh.primitive), GLsizei(range.count * mesh.corners()), GL_UNSIGNED_INT,
                                std::bit_cast<const void*>(range.first * mesh.corners() * sizeof(uint32_t)),
                                GLsizei(instances));
}

} // namespace

SurfacePainter::SurfacePainter(gl::Driver& driver, gl::Programs& programs, GpuScene& gpu, const Lighting& lighting)
    : m_driver(driver), m_programs(programs), m_gpu(gpu), m_lighting(lighting) {}

SurfacePainter::Maps SurfacePainter::mapsFor(const Job& job) const {
    // OpenGL 3.3 promises a shader 16 textures; the environment, the shadow map and the distance field take three.
    constexpr size_t mostMaps = 13;
    Maps maps;
    for (size_t slot = 0; slot < textureSlotCount; ++slot) {
        if (!job.wants(TextureSlot(slot)))
            continue;
        if (maps.count() < mostMaps)
            maps.set(slot);
        else
            m_driver.warn("a material has more than " + std::to_string(mostMaps) +
                          " textures, so its sheen is drawn without the last");
    }
    return maps;
}

std::string SurfacePainter::definesFor(const Job& job, Maps maps) const {
    const auto uses = [&](TextureSlot slot) { return maps.test(size_t(slot)); };
    const Material& material = job.material();
    const bool isLit = job.style() == "LIT";
    std::string names = std::string(job.style()) + job.pass.defines() + (isLit ? m_lighting.defines() : "");
    for (size_t slot = 0; slot < textureSlotCount; ++slot)
        if (maps[slot])
            names += materialMaps[slot].macro;
    const std::initializer_list<std::pair<const char*, bool>> switches = {
        {" MAPS", maps.any()},
        {" SECOND_UVS", maps.any() && !job.mesh().uvs[1].empty()},
        {" ANISOTROPY", uses(TextureSlot::BaseColour) &&
                            material.texture(TextureSlot::BaseColour).minification == Minification::Mipmaps &&
                            m_driver.isSoftware && !job.pass.quality->isDraft() && job.pass.quality->samples > 1},
        {" TANGENTS",
         (uses(TextureSlot::Normal) || uses(TextureSlot::ClearcoatNormal)) && !job.mesh().tangents.empty()},
        {" COLOURS", !job.mesh().colours.empty() && (job.isTextured() || job.style() == "UNLIT") && !job.isBare()},
        {" POINTS", job.mesh().primitive == Primitive::Points},
        {" RAKING_SHADOWS", job.takesRakingShadows() && m_lighting.rakingShadow().isOn()},
        {" FACES", job.layer == Layer::Faces},
        {" VISIBILITY", job.readsVisibility},
        {" INSTANCED", job.isInstanced()},
        {" HOLDOUT", job.isHoldout() && !job.isBare()},

        {" MASK", job.cutsHoles() && !job.probe && job.layer != Layer::Edges},
        {" BLEND", job.batch.isSeeThrough && material.alphaMode == AlphaMode::Blend},
        {" CLEARCOAT", job.isCoated()},
        {" SPECULAR", job.hasSpecular()},
        {" SHEEN", job.hasSheen()},
        {" VOLUME", job.absorbs()},
        {" MATT", isLit && job.pass.quality->isDraft() && m_driver.isSoftware && material.roughness >= 0.5F &&
                      material.metalness == 0 && material.clearcoat == 0},
        {" TRANSMISSION", job.transmits()}};
    for (const auto& [name, isOn] : switches)
        names += isOn ? name : "";
    return names + cloudDefinesFor(job);
}

void SurfacePainter::applyMaterial(const Job& job, Maps maps) {
    const Frame& frame = *job.pass.frame;
    Material material = job.material();
    if (!job.isTextured() && (job.style() != "UNLIT" || job.mesh().colours.empty()))
        material = {.baseColour = {0.62F, 0.57F, 0.52F, material.baseColour.a},
                    .roughness = 0.7F,
                    .normalScale = material.normalScale,
                    .alphaCutoff = material.alphaCutoff};
    if (job.layer == Layer::Edges) {
        const Background& background = frame.look.background;
        const bool onLight = background.isTransparent() ||
                             (background.kind == Background::Kind::Colour ? background.colour.linear().g > 0.2F
                                                                          : frame.look.environment != "studio");
        material.baseColour = job.shading() == Shading::Edges || onLight ? glm::vec4(0.012F, 0.014F, 0.02F, 1)
                                                                         : glm::vec4(0.8F, 0.83F, 0.9F, 1);
    }
    if (job.shading() == Shading::Profile)
        material.baseColour = {frame.look.cutColour.linear(), 1};
    if (job.shading() == Shading::Lines)
        material.baseColour = {glm::vec3(job.isPaper() ? 1 : 0), material.baseColour.a};
    gl::Program& program = *m_program;
    program.set("baseColour", material.baseColour);
    program.set("emission", material.emission);
    program.set("finish",
                glm::vec4(material.metalness, material.roughness, material.clearcoat, material.clearcoatRoughness));
    program.set("strengths", glm::vec4(material.normalScale, material.occlusionStrength, material.transmission,
                                       material.alphaCutoff));
    program.set("keepsColour", job.isTextured() ? 1.0F : 0.0F);
    if (job.hasSpecular()) {
        const float headOn = (material.ior - 1) / (material.ior + 1);
        program.set("specular", glm::vec4(headOn * headOn * material.specularColour, material.specular));
    }
    if (job.hasSheen())
        program.set("sheen", glm::vec4(material.sheenColour, material.sheenRoughness));
    if (job.isCoated())
        program.set("coatNormalStrength", material.clearcoatNormalScale);

    std::array<glm::vec4, 2 * textureSlotCount> mappings{};
    for (size_t slot = 0; slot < textureSlotCount; ++slot)
        if (const TextureUse& use = job.material().textures[slot]; maps[slot]) {
            const int unit = int(TextureUnit::FirstMaterial) + int(slot);
            m_gpu.bindTexture(job.first().scene->images[size_t(use.image)], use, materialMaps[slot].isColour, unit);
            program.set(materialMaps[slot].sampler, unit);
            mappings[2 * slot] = {use.transform[0], use.transform[1]};
            mappings[2 * slot + 1] = {use.transform[2], use.uvSet, 0};
        }
    program.setArray("mappings", std::span(mappings).first(2 * size_t(std::bit_width(maps.to_ulong()))));
    if (job.probe) {
        gl::bind(*job.probe, int(TextureUnit::Probe), GL_TEXTURE_CUBE_MAP);
        program.set("probe", int(TextureUnit::Probe));
    }
}

void SurfacePainter::prepare(const Job& job) {
    const Mesh& mesh = job.mesh();
    unsigned shape = unsigned(mesh.primitive);
    for (const bool flag : {mesh.normals.empty(), mesh.tangents.empty(), mesh.uvs[0].empty(), mesh.uvs[1].empty(),
                            mesh.colours.empty(), job.isInstanced(), job.colouring != nullptr, job.readsVisibility})
        shape = 2 * shape + (flag ? 1 : 0);
    if (const std::tuple state(&job.material(), shape, job.probe); std::exchange(m_state, state) != state) {
        const Maps maps = mapsFor(job);
        m_program = &m_programs.use(job.readsVisibility ? "visibility.vert" : "surface.vert", "surface.frag",
                                    definesFor(job, maps));
        if (std::ranges::count(m_programsOfPass, m_program) == 0) {
            const Frame& frame = *job.pass.frame;
            m_programsOfPass.push_back(m_program);
            job.pass.apply(*m_program);
            if (job.style() == "LIT")
                m_lighting.apply(*m_program, job.pass);
            if (job.takesRakingShadows() && m_lighting.rakingShadow().isOn())
                m_lighting.rakingShadow().apply(*m_program, job.pass);
            m_program->set("rakingLight", glm::vec3(towardsReliefLight(frame)));
            m_program->set("glassIndex", float(frame.look.glassIndex));
            if (job.colouring)
                applyColouring(job);
            if (isCloud(mesh))
                applyPointShape(job);
        }
        applyMaterial(job, maps);
        glBlendFuncSeparate(GL_ONE, job.transmits() ? GL_SRC1_COLOR : GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                            GL_ONE_MINUS_SRC_ALPHA);
    }

    if (job.absorbs()) {
        // By the file's own scale: a user who resizes a model expects the same glass.
        const NodeId id = job.first().node;
        const glm::dmat3 placed(job.pass.frame->stage->posed(id.model).worldFromNode()[id.node]);
        const double scale = (glm::length(placed[0]) + glm::length(placed[1]) + glm::length(placed[2])) / 3;
        m_program->set("absorption", absorptionOf(job.material(), scale));
    }
    if (mesh.primitive == Primitive::Points)
        m_program->set("pointSize", leastPointSize(job));
    if (mesh.primitive == Primitive::Lines || job.layer == Layer::Edges)
        m_driver.setLineWidth(
            job.pass.lineTexels(job.pass.frame->look.lineWidth.value_or(1) * (job.layer == Layer::Edges ? 0.7 : 1)));
    glFrontFace(job.first().isMirrored() ? GL_CW : GL_CCW);
    m_gpu.bindMesh(job.batch.mesh);
    bindCloudValues(job);
}

void SurfacePainter::place(const Job& job, std::span<const Instance* const> instances) {
    std::vector<glm::vec4> rows;
    rows.reserve(3 * instances.size());
    for (const Instance* instance : instances) {
        const glm::mat4 byRows = glm::transpose(job.pass.nearFrom(instance->worldFromMesh));
        rows.insert(rows.end(), {byRows[0], byRows[1], byRows[2]});
    }
    m_program->setArray("nearFromMesh", rows);
    if (job.layer == Layer::Faces) {
        rows.clear();
        for (const Instance* instance : instances)
            rows.emplace_back(
                float(m_kinds[size_t(job.batch.partFor(instance) - job.pass.frame->stage->instances().data())].rank));
        m_program->setArray("ranks", rows);
    }
}

void SurfacePainter::drawBatch(const Job& job, std::span<const glm::dvec4> planes) {
    const size_t step = job.isInstanced() ? instancesPerCall : 1;
    for (size_t first = 0; first < m_visible.size(); first += step) {
        const size_t count = std::min(step, m_visible.size() - first);
        place(job, std::span(m_visible).subspan(first, count));
        if (job.isInstanced())
            m_ranges = {{0, job.mesh().primitiveCount()}};
        else
            job.batch.findVisibleRanges(*m_visible[first], planes, m_ranges);
        const bool isCulled = drawSmallTriangles(job, *m_visible[first]) || bindUnculled(job, *m_visible[first]);
        for (const PrimitiveRange& range : cutUp(m_ranges, primitivesPerCall)) {
            if (job.pass.quality->shouldStop && job.pass.quality->shouldStop())
                throw Cancelled();
            drawRange(job.mesh(), range, count, isCulled);
        }
        if (isCulled)
            m_gpu.bindMesh(job.batch.mesh);
    }
}

void SurfacePainter::draw(const Pass& pass, const std::vector<Batch>& batches, Layer layer,
                          std::span<const gl::Texture* const> probes) {
    const Frame& frame = *pass.frame;
    const bool hasColours = !pass.isShadow && pass.quality->output != Output::Depth && layer < Layer::Edges;
    const std::optional<Colouring> colouring = hasColours ? Colouring::of(frame) : std::nullopt;
    const std::optional<double> slice = sliceIn(frame);
    const std::vector<glm::dvec4> wholePlanes = pass.boundingPlanes();
    const std::vector<glm::dvec4> slicePlanes = slice ? pass.boundingPlanes(*slice) : std::vector<glm::dvec4>();
    const bool marksClouds =
        EyeDome::shinesOn(frame, *pass.quality) && layer == Layer::Solid && hasColours && !pass.isProbe;
    gl::setEnabled(GL_STENCIL_TEST, marksClouds || layer == Layer::Colours);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    if (layer == Layer::Colours) {
        glStencilFuncSeparate(GL_FRONT, GL_ALWAYS, frontFaceBit, frontFaceBit);
        glStencilFuncSeparate(GL_BACK, GL_EQUAL, 0, frontFaceBit);
    }
    m_programsOfPass.clear();
    m_state = {};
    for (const Batch& batch : batches) {
        const int reflector = batch.instances[0]->reflector;
        const bool isTriangles = batch.mesh->primitive == Primitive::Triangles;
        const bool isInLayer = layer >= Layer::Edges ? isTriangles || (layer == Layer::Faces && isCloud(*batch.mesh))
                                                     : batch.isSeeThrough == (layer == Layer::SeeThrough);
        const bool isOnlyEdges = isTriangles && frame.shading == Shading::Wireframe && layer < Layer::Edges &&
                                 pass.quality->output != Output::Depth;
        const bool castsNoShadow =
            !isTriangles || (hasTrueSun(frame.look) && isWindowPane(batch.instances[0]->material())) ||
            (reflector >= 0 && frame.stage->reflectors()[size_t(reflector)].finish == Finish::Glass);
        const bool hidesNothing = frame.leavesSurfacesOut && isTriangles && (batch.isSeeThrough || castsNoShadow);
        if (!isInLayer || isOnlyEdges || hidesNothing || (reflector >= 0 && reflector == pass.hiddenReflector) ||
            (pass.isShadow && castsNoShadow))
            continue;
        const bool isSliced = slice && isCloud(*batch.mesh);
        const std::vector<glm::dvec4>& planes = isSliced ? slicePlanes : wholePlanes;
        m_visible.clear();
        std::ranges::copy_if(batch.instances, std::back_inserter(m_visible),
                             [&](const Instance* instance) { return !isOutside(instance->bounds, planes); });
        if (m_visible.empty())
            continue;
        const Job job{pass,
                      batch,
                      layer,
                      reflector >= 0 && size_t(reflector) < probes.size() ? probes[size_t(reflector)] : nullptr,
                      colouring && colouring->appliesTo(*batch.mesh) ? &*colouring : nullptr,
                      isSliced ? slice : std::nullopt};
        prepare(job);
        if (marksClouds)
            glStencilFunc(GL_ALWAYS, isCloud(*batch.mesh) ? EyeDome::cloudBit : 0, ~0U);

        gl::setEnabled(GL_CULL_FACE, !job.showsBacks() || layer == Layer::SeeThrough);
        if (job.showsBacks() && isTriangles && layer == Layer::SeeThrough) {
            glCullFace(GL_FRONT);
            std::optional<DepthSetback> behindFronts;
            if (hasColours)
                behindFronts.emplace(m_driver, 2);
            drawBatch(job, planes);
        }
        glCullFace(GL_BACK);
        drawBatch(job, planes);
    }
    glDisable(GL_STENCIL_TEST);
    glDisable(GL_CULL_FACE);
    glFrontFace(GL_CCW);
}

} // namespace oriel
