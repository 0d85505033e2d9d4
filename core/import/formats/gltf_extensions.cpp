#include "core/import/formats/gltf_file.h"

#include "core/base/text.h"

#include <algorithm>

namespace oriel::gltf {
namespace {

/// A texture in a format that cannot be decoded gets a warning of its own.
const std::set<std::string> readExtensions = {"EXT_mesh_gpu_instancing",
                                              "EXT_meshopt_compression",
                                              "EXT_texture_avif",
                                              "EXT_texture_webp",
                                              "KHR_animation_pointer",
                                              "KHR_draco_mesh_compression",
                                              "KHR_lights_punctual",
                                              "KHR_materials_clearcoat",
                                              "KHR_materials_emissive_strength",
                                              "KHR_materials_ior",
                                              "KHR_materials_pbrSpecularGlossiness",
                                              "KHR_materials_sheen",
                                              "KHR_materials_specular",
                                              "KHR_materials_transmission",
                                              "KHR_materials_unlit",
                                              "KHR_materials_variants",
                                              "KHR_materials_volume",
                                              "KHR_mesh_quantization",
                                              "KHR_node_visibility",
                                              "KHR_texture_basisu",
                                              "KHR_texture_transform",
                                              "MSFT_texture_dds"};

/// How their names start: metadata, sound, physics, and second forms of what the file also holds plainly.
const Texts unseenExtensions = {"AGI_stk_metadata",
                                "EXT_feature_metadata",
                                "EXT_instance_features",
                                "EXT_mesh_features",
                                "EXT_mesh_manifold",
                                "EXT_structural_metadata",
                                "FB_geometry_metadata",
                                "KHR_audio",
                                "KHR_collision_shapes",
                                "KHR_implicit_shapes",
                                "KHR_meshopt_compression",
                                "KHR_node_hoverability",
                                "KHR_node_selectability",
                                "KHR_physics",
                                "KHR_xmp",
                                "MSFT_audio",
                                "MSFT_lod",
                                "MSFT_packing",
                                "OMI_audio",
                                "OMI_collider",
                                "OMI_physics"};

bool isUnseen(const std::string& name) {
    return std::ranges::any_of(unseenExtensions, [&](const std::string& start) { return name.starts_with(start); });
}

/// Not every writer declares those that it uses.
void gatherExtensions(const Json& value, std::set<std::string>& names) {
    const Json& extensions = member(value, "extensions");
    if (extensions.is_object())
        for (const auto& extension : extensions.items())
            names.insert(extension.key());
    const Json& extras = member(value, "extras");
    for (const Json& inner : value)
        if (inner.is_structured() && &inner != &extras)
            gatherExtensions(inner, names);
}

} // namespace

void checkRequiredExtensions(const Json& document) {
    // A model is still worth seeing with one of its materials' effects missing.
    for (const Json& required : member(document, "extensionsRequired"))
        if (const std::string name = textOf(required); !readExtensions.contains(name) &&
                                                       !name.starts_with("KHR_materials_") &&
                                                       (!isUnseen(name) || name == "KHR_meshopt_compression"))
            throw Error("it requires the glTF extension " + inQuotes(name) + ", which Oriel lacks");
}

Omissions omittedExtensions(const Json& document) {
    Omissions names;
    for (const char* list : {"extensionsUsed", "extensionsRequired"})
        for (const Json& name : member(document, list))
            names.insert(textOf(name));
    gatherExtensions(document, names);
    std::erase_if(
        names, [](const std::string& name) { return name.empty() || readExtensions.contains(name) || isUnseen(name); });
    return names;
}

} // namespace oriel::gltf
