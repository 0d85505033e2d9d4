#include "core/scene/stage/material_edit.h"

#include "core/params/bind.h"

#include <algorithm>

namespace oriel {
namespace {

/// From a thousand texels or so; white where there is no texture.
glm::vec4 meanTexel(const TextureUse& use, const Scene& scene) {
    if (use.image < 0)
        return glm::vec4(1);
    const Array<glm::u8vec4>& texels = scene.images[size_t(use.image)]->pixels;
    glm::vec4 sum(0);
    float white = 0;
    for (size_t index = 0; index < texels.size(); index += texels.size() / 1009 + 1) {
        sum += glm::vec4(texels[index]);
        white += 255;
    }
    return sum / white;
}

glm::vec2 meanMetalAndRoughness(const Material& material, const Scene& scene) {
    const glm::vec4 mean = meanTexel(material.texture(TextureSlot::MetalRoughness), scene);
    const float glossiness = meanTexel(material.texture(TextureSlot::Glossiness), scene).a;
    return {material.metalness * mean.b, glm::mix(1.0F, material.roughness * mean.g, glossiness)};
}

} // namespace

Texts namesOf(Finish) {
    return {"own", "mirror", "glass"};
}

std::vector<MaterialId> findMaterials(const Scenes& scenes, std::string_view reference) {
    std::vector<MaterialId> found;
    for (uint32_t model = 0; model < scenes.size(); ++model) {
        const std::string prefix = "@" + std::to_string(model + 1) + "/";
        const std::string_view name = reference.substr(reference.starts_with(prefix) ? prefix.size() : 0);
        for (uint32_t material = 0; material < scenes[model]->materials.size(); ++material)
            if (scenes[model]->materials[material].name == name)
                found.push_back({model, material});
    }
    return found;
}

std::string materialReference(const Scenes& scenes, MaterialId id) {
    return "@" + std::to_string(id.model + 1) + "/" + scenes[id.model]->materials[id.material].name;
}

std::optional<MaterialEdit> MaterialEdit::parse(std::string_view text) {
    const size_t colon = text.find(':');
    if (colon == std::string_view::npos || colon + 1 == text.size())
        return std::nullopt;
    MaterialEdit edit{std::string(text.substr(colon + 1))};
    const Fields fields = edit.fields();
    for (const std::string_view entry : split(text.substr(0, colon), ',')) {
        const std::vector<std::string_view> sides = split(entry, '=');
        const Field* field = sides.size() == 2 ? findField(fields, lowerCase(sides[0])) : nullptr;
        if (!field)
            return std::nullopt;
        try {
            field->setText(sides[1]);
        } catch (const FieldError&) {
            return std::nullopt;
        }
    }
    return edit;
}

MaterialEdit MaterialEdit::describing(const Material& own, const Scene& scene) {
    const glm::vec2 mean = meanMetalAndRoughness(own, scene);
    return {.material = own.name,
            .colour = Colour{glm::u8vec3(packedColour(own.baseColour))},
            .roughness = mean.y,
            .metalness = mean.x,
            .glow = std::max({own.emission.r, own.emission.g, own.emission.b})};
}

std::string MaterialEdit::text() const {
    MaterialEdit own = *this;
    MaterialEdit unchanged;
    const Fields usual = unchanged.fields();
    Texts entries;
    for (const Field& field : own.fields())
        if (field.get() != findField(usual, field.key)->get())
            entries.push_back(std::string(field.key) + "=" + field.texts().front());
    return (entries.empty() ? "finish=own" : joined(entries, ",")) + ":" + material;
}

Fields MaterialEdit::fields() {
    const Condition noMirror{[this] { return finish != Finish::Mirror; }};
    const Condition opaque{[this] { return finish == Finish::Own; }};
    return {field(finish, {"finish", "Finish", "", "Glass is a thin, clear pane; a mirror shows the scene around it."}),
            field(colour, {"colour", "Colour", "COLOUR", "It tints a texture, and glass."}).onlyIf(noMirror),
            field(showsTexture, {"texture", "Texture", "", "Off gives a plain colour."}).onlyIf(opaque),
            field(roughness, {"roughness", "Roughness", "", "0 is polished, and 1 is matt.", {0, 1}}).onlyIf(noMirror),
            field(metalness, {"metalness", "Metalness", "", "1 is bare metal.", {0, 1}}).onlyIf(opaque),
            field(glow, {"glow", "Glow", "", "At 1 it gives off its own colour.", {0, 20}}).onlyIf(opaque)};
}

Material MaterialEdit::appliedTo(Material own, const Scene& scene) const {
    if (finish == Finish::Mirror)
        return {.baseColour = glm::vec4(1), .metalness = 1, .roughness = 0, .name = own.name};
    if (finish == Finish::Glass)
        return {.baseColour = {colour ? colour->linear() : glm::vec3(0.93F, 0.97F, 0.96F), 1},
                .roughness = float(roughness.value_or(0)),
                .transmission = 1,
                .name = own.name};
    if (!showsTexture)
        own.texture(TextureSlot::BaseColour) = {};
    if (colour)
        own.baseColour = {colour->linear(), own.baseColour.a};
    if (roughness || metalness) {
        const glm::vec2 mean = meanMetalAndRoughness(own, scene);
        own.metalness = float(metalness.value_or(mean.x));
        own.roughness = float(roughness.value_or(mean.y));
        own.texture(TextureSlot::MetalRoughness) = {};
        own.texture(TextureSlot::Glossiness) = {};
        own.unlit = false;
    }
    if (glow) {
        own.emission = glm::vec3(own.baseColour) * float(*glow);
        own.texture(TextureSlot::Emission) = own.texture(TextureSlot::BaseColour);
        own.unlit = false;
    }
    return own;
}

} // namespace oriel
