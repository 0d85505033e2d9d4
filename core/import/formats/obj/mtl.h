#pragma once

#include "core/import/formats/obj/tiles.h"
#include "core/import/scene_builder.h"

#include <deque>

namespace oriel::obj {

/// The materials that an OBJ file's libraries define. Only those in use join the scene. Names are bytes in whatever
/// encoding the author's computer had.
class MaterialLibraries {
public:
    /// `isLinear` says that colours are linear light in every library.
    MaterialLibraries(SceneBuilder& builder, bool isLinear) : m_builder(builder), m_isLinear(isLinear) {}

    /// `names` is the rest of an `mtllib` line: one name, perhaps with spaces, or several.
    void load(std::string_view names);
    /// For a material with UDIM textures, what takes a mesh's texture coordinates to theirs.
    std::optional<glm::mat3x2> tiling(const std::string& name) const;
    /// `name` is the rest of a `usemtl` line. Nothing, and a warning, for a material that no library has.
    std::optional<uint32_t> use(const std::string& name, Tile tile = {});

private:
    struct Definition {
        std::string name;
        std::filesystem::path folder;
        bool isLinear = false;
        std::map<std::string, std::string> statements = {}; ///< By keyword in lower case.
        std::optional<glm::mat3x2> tiling = {};
        std::map<Tile, uint32_t> built = {};
    };

    bool loadFile(std::string_view name);
    Definition& define(std::string_view name, const std::filesystem::path& folder);
    Definition* find(std::string_view name) const;
    int addMap(std::string_view statement, const Definition& definition, Tile tile, TextureUse& use);
    uint32_t build(const Definition& definition, Tile tile);

    SceneBuilder& m_builder;
    bool m_isLinear;
    std::deque<Definition> m_definitions;
    std::map<std::string, Definition*> m_byName;
    std::map<std::string, Definition*> m_byLooseName; ///< Without remarks or capitals.
    bool m_lacksLibrary = false;
};

} // namespace oriel::obj
