#pragma once

#include "core/import/scene_builder.h"

namespace oriel {

/// The materials that an OBJ file's libraries define. Only those in use join the scene.
class MaterialLibraries {
public:
    explicit MaterialLibraries(SceneBuilder& builder) : m_builder(builder) {}

    /// `names` is the rest of an `mtllib` line: one name, perhaps with spaces, or several.
    void load(std::string_view names);
    /// Nothing, and a warning, for a material that no library has.
    std::optional<uint32_t> use(const std::string& name);

private:
    struct Definition {
        std::filesystem::path folder;
        std::map<std::string, std::string> statements; ///< By keyword in lower case.
        std::optional<uint32_t> index;
    };

    bool loadFile(std::string_view name);
    uint32_t build(const std::string& name, const Definition& definition);

    SceneBuilder& m_builder;
    std::map<std::string, Definition> m_definitions;
    bool m_lacksLibrary = false;
};

} // namespace oriel
