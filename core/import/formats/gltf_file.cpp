#include "core/import/formats/gltf_file.h"

#include "core/base/text.h"

#include <glib.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>

namespace oriel::gltf {
namespace {

const Texts knownExtensions = {"KHR_draco_mesh_compression",
                               "EXT_meshopt_compression",
                               "KHR_mesh_quantization",
                               "EXT_mesh_gpu_instancing",
                               "EXT_texture_webp",
                               "KHR_texture_transform",
                               "KHR_lights_punctual",
                               "KHR_materials_unlit",
                               "KHR_materials_clearcoat",
                               "KHR_materials_transmission",
                               "KHR_materials_emissive_strength",
                               "KHR_materials_pbrSpecularGlossiness"};

struct Container {
    Bytes json;
    Bytes binary;
};

Container containerOf(const Bytes& bytes) {
    if (!bytes.view.starts_with("glTF"))
        return {plainText(bytes), {}};
    const auto wordAt = [&](size_t offset) {
        uint32_t word = 0;
        std::memcpy(&word, bytes.part(offset, 4, "a header").view.data(), 4);
        return word;
    };
    if (wordAt(4) != 2)
        throw Error("it is glTF version " + std::to_string(wordAt(4)) + ", and Oriel reads version 2");
    Container container{bytes.part(20, wordAt(12), "the JSON chunk"), {}};
    if (const size_t next = 20 + size_t(wordAt(12)); next + 8 <= bytes.view.size())
        container.binary = bytes.part(next + 8, wordAt(next), "the binary chunk");
    return container;
}

void checkRequirements(const Json& document) {
    const std::string version = document.at("asset").value("version", "2.0");
    if (!version.starts_with('2'))
        throw Error("it is glTF version " + inQuotes(version) + ", and Oriel reads version 2");
    for (const std::string& name : document.value("extensionsRequired", Texts()))
        if (std::ranges::count(knownExtensions, name) == 0)
            throw Error("it requires the glTF extension " + inQuotes(name) + ", which Oriel lacks");
}

Bytes decodeDataUri(const std::string& uri) {
    // Writers may leave the padding out, and GLib would then drop the last bytes.
    std::string text = uri.substr(uri.find(',') + 1);
    text.append(-text.size() % 4, '=');
    gsize length = 0;
    guchar* bytes = g_base64_decode(text.c_str(), &length);
    return {{reinterpret_cast<const char*>(bytes), length}, {bytes, g_free}};
}

Bytes loadBuffer(const std::string& uri, SceneBuilder& builder) {
    if (uri.starts_with("data:"))
        return decodeDataUri(uri);
    // Every other download has a scene.bin too.
    const auto file = builder.sideFiles.find(uri, builder.sideFiles.modelFolder(), SideFiles::Reach::Named);
    if (!file)
        throw Error("its buffer " + inQuotes(uri) + " was not found");
    return mapFile(*file);
}

std::vector<Bytes> loadViews(Json& document, const Bytes& binary, SceneBuilder& builder) {
    std::vector<std::pair<std::string, Bytes>> buffers;
    for (const Json& buffer : document["buffers"]) {
        const std::string uri = buffer.value("uri", "");
        const bool isUnused = buffer.value("/extensions/EXT_meshopt_compression/fallback"_json_pointer, false);
        buffers.emplace_back(uri.empty() || uri.starts_with("data:") ? "its buffer" : inQuotes(uri),
                             uri.empty() || isUnused ? binary : loadBuffer(uri, builder));
    }
    const auto rangeOf = [&](const Json& view) {
        const auto& [name, bytes] = entry(buffers, view.at("buffer"), "buffer");
        return bytes.part(view.value("byteOffset", size_t(0)), view.at("byteLength"), "a view of " + name);
    };
    std::vector<Bytes> views;
    const auto meshopt = "/extensions/EXT_meshopt_compression"_json_pointer;
    for (const Json& view : document["bufferViews"])
        views.push_back(view.contains(meshopt) ? expandMeshopt(view[meshopt], rangeOf(view[meshopt])) : rangeOf(view));
    return views;
}

} // namespace

File unpack(const Bytes& bytes, SceneBuilder& builder) {
    const Container container = containerOf(bytes);
    File file;
    std::string plain;
    try {
        Json document = parseJson(container.json.view);
        checkRequirements(document);
        // Adding a key later would move the others, under references to them.
        for (const char* key : {"buffers", "bufferViews", "accessors", "meshes", "images"})
            document.emplace(key, Json::array());
        file.views = loadViews(document, container.binary, builder);
        expandDraco(document, file.views);
        for (const Json& image : document["images"]) {
            const std::string uri = image.value("uri", "");
            if (!uri.empty() && !uri.starts_with("data:"))
                builder.sideFiles.note(uri, builder.sideFiles.modelFolder());
            if (uri.empty())
                file.images.push_back({{}, entry(file.views, image.at("bufferView"), "buffer view")});
            else
                file.images.push_back(uri.starts_with("data:") ? File::ImageSource{{}, decodeDataUri(uri)}
                                                               : File::ImageSource{uri, {}});
        }
        document.erase("buffers");
        document.erase("images");
        plain = jsonText(document, -1);
    } catch (const Json::exception& error) {
        throw Error("it is not valid glTF: " + causeOf(error));
    }
    std::string errors;
    std::string warnings;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&file.model, &errors, &warnings, plain.data(), unsigned(plain.size()),
                                                  "", tinygltf::NO_REQUIRE))
        throw Error("it is not valid glTF: " + std::string(trimmed(errors)));
    if (!errors.empty())
        builder.warn("part of it is not valid glTF: " + std::string(trimmed(errors)));
    return file;
}

const tinygltf::Value& extensionValue(const tinygltf::ExtensionMap& extensions, const std::string& name,
                                      const std::string& key) {
    static const tinygltf::Value nothing;
    const auto found = extensions.find(name);
    return found != extensions.end() && found->second.Has(key) ? found->second.Get(key) : nothing;
}

} // namespace oriel::gltf
