#include "core/trace/surfaces/materials.h"

#include "core/trace/sampling.h"
#include "core/view/clouds/palettes.h"

#include <utility>

namespace oriel::trace {
namespace {

bool holdsColour(TextureSlot slot) {
    using enum TextureSlot;
    return slot == BaseColour || slot == Emission || slot == SpecularColour || slot == SheenColour;
}

/// It keeps what lets light in or gives light, so that a white model of a room is still lit.
Material clayFor(const Material& own) {
    Material clay{.baseColour = {0.7F, 0.68F, 0.65F, own.baseColour.a},
                  .emission = own.emission,
                  .roughness = own.isSeeThrough() ? own.roughness : 0.8F,
                  .normalScale = own.normalScale,
                  .transmission = own.transmission,
                  .alphaMode = own.alphaMode,
                  .alphaCutoff = own.alphaCutoff,
                  .doubleSided = own.doubleSided,
                  .ior = own.ior,
                  .thickness = own.thickness};
    if (own.transmission > 0)
        clay.baseColour = {1, 1, 1, own.baseColour.a};
    for (const TextureSlot slot : {TextureSlot::Normal, TextureSlot::Emission, TextureSlot::Transmission})
        clay.texture(slot) = own.texture(slot);
    if (own.alphaMode != AlphaMode::Opaque)
        clay.texture(TextureSlot::BaseColour) = own.texture(TextureSlot::BaseColour);
    return clay;
}

} // namespace

/// The textures of one part at one spot.
class Materials::Reader {
public:
    Reader(const Part& part, const PartSkin& skin, const Spot& spot, const Footprint& footprint)
        : m_part(part), m_skin(skin), m_spot(spot), m_footprint(footprint) {}

    /// White where there is no such texture.
    glm::vec4 operator()(TextureSlot slot) {
        const TextureFilter* filter = m_skin.filters[size_t(slot)];
        if (!filter)
            return glm::vec4(1);
        const TextureUse& use = m_skin.material.texture(slot);
        const Array<glm::vec2>& uvs = uvsFor(use);
        if (uvs.empty())
            return filter->sample(use, {use.transform[2]});
        measure();
        const glm::vec2 uv = interpolated(*m_part.mesh, m_spot, [&](uint32_t vertex) { return uvs[vertex]; });
        const glm::mat2 change = uvFromWeights(use) * m_weightsFromAxes;
        return filter->sample(use, {use.transform * glm::vec3(uv, 1), change[0], change[1]});
    }

    /// `smooth` is on the spot's side, as is the result.
    glm::vec3 bumped(TextureSlot slot, glm::vec3 smooth, float strength) {
        const TextureUse& use = m_skin.material.texture(slot);
        if (!m_skin.filters[size_t(slot)] || uvsFor(use).empty())
            return smooth;
        const glm::vec3 bump = glm::vec3((*this)(slot)) * 2.0F - 1.0F;
        const float side = m_spot.isFront ? 1 : -1;
        const glm::vec3 front = side * smooth;
        glm::vec3 across;
        float handedness = 0;
        if (const Array<glm::vec4>& tangents = m_part.mesh->tangents; !tangents.empty()) {
            const glm::vec4 tangent =
                interpolated(*m_part.mesh, m_spot, [&](uint32_t vertex) { return tangents[vertex]; });
            across = glm::mat3(m_part.fromMesh) * glm::vec3(tangent);
            handedness = (tangent.w < 0) != m_part.isMirrored ? -1 : 1;
        } else {
            // An image's v runs downward, and its green upward.
            const glm::mat2 change = uvFromWeights(use);
            const float orientation = glm::sign(glm::determinant(change));
            across = unitOr(m_edges * glm::vec2(change[1].y, -change[0].y), front) * orientation;
            const glm::vec3 upward = m_edges * glm::vec2(change[1].x, -change[0].x) * orientation;
            handedness = glm::dot(glm::cross(front, across), upward) < 0 ? -1 : 1;
        }
        across = unitOr(across - front * glm::dot(front, across), glm::vec3(0));
        return side *
               unitOr(front * bump.z + (across * bump.x + glm::cross(front, across) * (handedness * bump.y)) * strength,
                      front);
    }

private:
    const Array<glm::vec2>& uvsFor(const TextureUse& use) const {
        return m_part.mesh->uvs[use.uvSet > 0 && !m_part.mesh->uvs[1].empty() ? 1 : 0];
    }

    glm::mat2 uvFromWeights(const TextureUse& use) const {
        const auto corner = [&](size_t index) { return uvsFor(use)[m_part.mesh->vertex(m_spot.triangle, index)]; };
        return glm::mat2(use.transform) * glm::mat2(corner(1) - corner(0), corner(2) - corner(0));
    }

    void measure() {
        if (std::exchange(m_isMeasured, true))
            return;
        const Triangle corners = m_part.cornersOf(m_spot.triangle);
        m_edges = {corners[1] - corners[0], corners[2] - corners[0]};
        const glm::vec3 normal = m_spot.facing;
        const glm::vec3 aside = unitOr(glm::cross(normal, m_footprint.direction), axesAround(normal)[0]);
        const glm::vec3 ahead =
            glm::cross(aside, normal) / std::max(std::abs(glm::dot(normal, m_footprint.direction)), 0.02F);
        // Each row is square to one edge, and so measures along the other.
        const glm::mat2x3 duals(glm::cross(m_edges[1], normal), glm::cross(normal, m_edges[0]));
        const float area = glm::dot(duals[0], m_edges[0]);
        m_weightsFromAxes = glm::mat2(ahead * duals, aside * duals) * (area == 0 ? 0 : m_footprint.width / area);
    }

    const Part& m_part;
    const PartSkin& m_skin;
    const Spot& m_spot;
    const Footprint& m_footprint;
    bool m_isMeasured = false;
    glm::mat2x3 m_edges{0};
    glm::mat2 m_weightsFromAxes{0}; ///< Of the footprint's long and short axis.
};

Materials::Materials(const Geometry& geometry, const Frame& frame, glm::vec3 groundColour)
    : m_geometry(geometry), m_colouring(Colouring::of(frame)),
      m_colourRange(frame.look.colourRange.value_or(glm::dvec2(0, 1))), m_groundColour(groundColour) {
    m_skins.reserve(geometry.parts().size());
    for (const Part& part : geometry.parts()) {
        PartSkin& skin = m_skins.emplace_back(skinOf(part, frame.shading, frame.look.glassIndex));
        const auto isTextured = [&](TextureSlot slot) { return skin.filters[size_t(slot)] != nullptr; };
        using enum TextureSlot;
        const Material& material = skin.material;
        m_hasRoughReflections = m_hasRoughReflections || material.roughness < mattRoughness || material.metalness > 0 ||
                                material.clearcoat > 0 || material.ior != 1.5F || peakOf(material.specularColour) > 1 ||
                                isTextured(MetalRoughness) || isTextured(Glossiness);
        if (!skin.isColouredByValue && part.mesh->colours.empty() &&
            std::ranges::none_of(std::array{BaseColour, Emission, Transmission}, isTextured)) {
            Spot front = geometry.spotOf({uint32_t(m_skins.size() - 1), 0, 0, glm::vec2(1.0F / 3)}, {0, 0, 1});
            front.isFront = true;
            skin.even = mattAt(front, 1);
        }
    }
}

Materials::PartSkin Materials::skinOf(const Part& part, Shading shading, double glassIndex) {
    const Material& own = part.instance->material();
    PartSkin skin{own};
    skin.isColouredByValue = m_colouring && m_colouring->appliesTo(*part.mesh);
    if (part.finish == Finish::Glass)
        skin = {{.baseColour = glm::vec4(1), .roughness = 0, .transmission = 1, .ior = float(glassIndex)}, {}, false};
    else if ((shading != Shading::Lit && shading != Shading::Unlit) || skin.isColouredByValue)
        skin = {clayFor(own), {}, false, skin.isColouredByValue};
    else if (part.finish == Finish::Mirror)
        skin = {
            {.baseColour = glm::vec4(1), .metalness = 1, .roughness = 0, .doubleSided = own.doubleSided}, {}, false};
    const Material& material = skin.material;
    for (size_t slot = 0; slot < textureSlotCount; ++slot)
        if (const int index = material.textures[slot].image; index >= 0) {
            const Image& image = *part.instance->scene->images[size_t(index)];
            const bool isColour = holdsColour(TextureSlot(slot));
            skin.filters[slot] = &m_filters.try_emplace({&image, isColour}, image, isColour).first->second;
        }
    const bool isSmooth = material.roughness <= mirrorRoughness && !skin.filters[size_t(TextureSlot::Glossiness)];
    const bool hasSmoothCoat = material.clearcoat > 0 && material.clearcoatRoughness <= mirrorRoughness;
    skin.mayMirror =
        shading == Shading::Unlit ? part.finish != Finish::Own : !material.unlit && (isSmooth || hasSmoothCoat);
    return skin;
}

glm::vec3 Materials::colourOfValue(const Spot& spot) const {
    const Mesh& mesh = *m_geometry.parts()[spot.part].mesh;
    const Colouring& colouring = m_colouring.value();
    double value = glm::dot(m_geometry.toWorld(spot.position), upVector(m_geometry.stage().upAxis()));
    if (const auto field = colouring.fieldIn(mesh)) {
        const Array<float>& values = mesh.scalars[*field].values;
        value = colouring.isByClass() ? values[mesh.vertex(spot.triangle, 2)]
                                      : interpolated(mesh, spot, [&](uint32_t vertex) { return values[vertex]; });
    }
    if (std::isnan(value))
        return linearFromSrgb(glm::vec3(0.5F));
    if (colouring.isByClass())
        return asprs::colourOfClass(size_t(std::clamp(value, 0.0, 255.0))).linear();
    return colourAlong(rampFor(colouring.name()),
                       std::clamp((value - m_colourRange.x) / (m_colourRange.y - m_colourRange.x), 0.0, 1.0))
        .linear();
}

Optics Materials::opticsAt(const Spot& spot, const Footprint& footprint) const {
    if (spot.isGround())
        return {.colour = m_groundColour, .diffuse = m_groundColour, .gloss = {spot.facing}};
    const Part& part = m_geometry.parts()[spot.part];
    const PartSkin& skin = m_skins[spot.part];
    const Material& material = skin.material;
    Reader texel(part, skin, spot, footprint);
    using enum TextureSlot;

    glm::vec4 painted = texel(BaseColour);
    if (const Array<glm::u8vec4>& colours = part.mesh->colours; !colours.empty() && skin.keepsColours)
        painted *= interpolated(*part.mesh, spot, [&](uint32_t vertex) { return linearOfTexel(colours[vertex]); });
    const float alpha = material.baseColour.a * painted.a;
    Optics optics{skin.isColouredByValue
                      ? colourOfValue(spot)
                      : glm::vec3(material.baseColour) * (skin.keepsColours ? glm::vec3(painted) : glm::vec3(1))};
    if (material.alphaMode != AlphaMode::Opaque)
        optics.coverage = material.alphaMode == AlphaMode::Mask ? glm::step(material.alphaCutoff, alpha)
                                                                : std::clamp(alpha, 0.0F, 1.0F);
    const glm::vec3 smooth = m_geometry.smoothNormalAt(spot);
    optics.gloss.normal = smooth;
    optics.isUnlit = material.unlit;
    if (material.unlit || optics.coverage == 0)
        return optics;

    const glm::vec4 finish = texel(MetalRoughness);
    const float metalness = std::clamp(material.metalness * finish.b, 0.0F, 1.0F);
    const float roughness = std::clamp(1 - (1 - material.roughness * finish.g) * texel(Glossiness).a, 0.0F, 1.0F);
    // A matt surface gives back its colour and no more, as light that bounces many times would add the surplus up.
    const float specular =
        std::min(material.specular * texel(Specular).a, 1.0F) * (1 - glm::smoothstep(0.6F, 0.8F, roughness));
    const glm::vec3 headOn = glm::min(squared((material.ior - 1) / (material.ior + 1)) * material.specularColour *
                                          glm::vec3(texel(SpecularColour)),
                                      1.0F);
    optics.gloss = {texel.bumped(Normal, smooth, material.normalScale),
                    glm::mix(headOn * specular, optics.colour, metalness),
                    glm::mix(material.ior == 1 ? 0 : specular, 1.0F, metalness), roughness};

    // Frosted glass turns milky, as it does in the rasteriser.
    const float clearness = material.transmission * texel(Transmission).r * (1 - 0.6F * roughness);
    optics.passing = optics.colour * ((1 - metalness) * clearness);
    optics.diffuse = optics.colour * ((1 - metalness) * (1 - clearness));
    if (spot.isFront || material.doubleSided)
        optics.glow = material.emission * glm::vec3(texel(Emission));
    optics.openness = glm::mix(1.0F, texel(Occlusion).r, material.occlusionStrength);
    if (const float coat = material.clearcoat * texel(Clearcoat).r; coat > 0)
        optics.coat = {texel.bumped(ClearcoatNormal, smooth, material.clearcoatNormalScale), glm::vec3(0.04F * coat),
                       coat, material.clearcoatRoughness * texel(ClearcoatRoughness).g};
    if (material.hasSheen())
        optics.sheen = glm::clamp(glm::vec4(material.sheenColour * glm::vec3(texel(SheenColour)),
                                            material.sheenRoughness * texel(SheenRoughness).a),
                                  0.0F, 1.0F);
    return optics;
}

Matt Materials::mattAt(const Spot& spot, float width) const {
    if (spot.isGround())
        return {m_groundColour};
    const PartSkin& skin = m_skins[spot.part];
    if (!skin.even)
        return Matt::of(opticsAt(spot, {-spot.facing, width}));
    const bool glows = spot.isFront || skin.material.doubleSided;
    return {skin.even->albedo, glows ? skin.even->glow : glm::vec3(0), skin.even->passing};
}

glm::vec3 Materials::unabsorbed(uint32_t part, float length) const {
    const Material& material = of(part);
    if (!material.absorbs())
        return glm::vec3(1);
    // By the file's own scale: a user who resizes a model expects the same glass.
    const double resized = glm::length(m_geometry.stage().movedFromPosed(m_geometry.parts()[part].instance->node)[0]);
    return glm::pow(glm::max(material.attenuationColour, 1e-30F),
                    glm::vec3(float(length * m_geometry.unit() / resized) / material.attenuationDistance));
}

} // namespace oriel::trace
