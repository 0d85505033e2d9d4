#pragma once

#include "core/base/colour.h"
#include "core/params/field.h"
#include "core/scene/stage/part_references.h"

#include <optional>
#include <string>

namespace oriel {

Texts namesOf(Finish);

struct MaterialId {
    uint32_t model = 0;
    uint32_t material = 0;

    auto operator<=>(const MaterialId&) const = default;
};

/// `NAME` is that material of every model, and `@2/NAME` that of the second.
std::vector<MaterialId> findMaterials(const Scenes& scenes, std::string_view reference);
std::string materialReference(const Scenes& scenes, MaterialId id);

/// What the user has made of a material. What is left open stays as the file has it.
struct MaterialEdit {
    static constexpr std::string_view syntax =
        "KEY=VALUE,...:MATERIAL, with the keys finish (own, glass or mirror), colour (a name or #rrggbb), roughness "
        "and metalness (0 to 1), glow (0 to 20) and texture (on or off)";

    std::string material;
    Finish finish = Finish::Own;
    std::optional<Colour> colour = {};
    bool showsTexture = true;
    std::optional<double> roughness = {};
    std::optional<double> metalness = {};
    std::optional<double> glow = {};

    static std::optional<MaterialEdit> parse(std::string_view text);
    /// With a value for everything, as that material has it.
    static MaterialEdit describing(const Material& own, const Scene& scene);
    std::string text() const;
    Fields fields();
    /// `scene` holds the material's textures.
    Material appliedTo(Material own, const Scene& scene) const;
    bool operator==(const MaterialEdit&) const = default;
};

} // namespace oriel
