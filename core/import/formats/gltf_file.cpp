#include "core/import/formats/gltf_file.h"

#include "core/base/text.h"

#include <glib.h>

#include <cstring>

namespace oriel::gltf {
namespace {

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
    // A file may have no binary chunk, and others of kinds that extensions define.
    if (const size_t next = 20 + size_t(wordAt(12));
        next + 8 <= bytes.view.size() && bytes.view.substr(next + 4).starts_with("BIN"))
        container.binary = bytes.part(next + 8, wordAt(next), "the binary chunk");
    return container;
}

void checkVersion(const Json& document) {
    const std::string version = document.at("asset").value("version", "2.0");
    if (!version.starts_with('2'))
        throw Error("it is glTF version " + inQuotes(version) + ", and Oriel reads version 2");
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

std::vector<Bytes> loadViews(const Json& document, const Bytes& binary, SceneBuilder& builder) {
    std::vector<std::pair<std::string, Bytes>> buffers;
    for (const Json& buffer : member(document, "buffers")) {
        const std::string uri = textOf(member(buffer, "uri"));
        const bool isUnused = member(buffer, "extensions", "EXT_meshopt_compression", "fallback") == true;
        buffers.emplace_back(uri.empty() || uri.starts_with("data:") ? "its buffer" : inQuotes(uri),
                             uri.empty() || isUnused ? binary : loadBuffer(uri, builder));
    }
    const auto rangeOf = [&](const Json& view) {
        const auto& [name, bytes] = entry(buffers, indexOf(view.at("buffer")), "buffer");
        return bytes.part(sizeOf(member(view, "byteOffset")), sizeOf(view.at("byteLength")), "a view of " + name);
    };
    std::vector<Bytes> views;
    for (const Json& view : member(document, "bufferViews")) {
        const Json& meshopt = member(view, "extensions", "EXT_meshopt_compression");
        views.push_back(meshopt.is_object() ? expandMeshopt(meshopt, rangeOf(meshopt)) : rangeOf(view));
    }
    return views;
}

File::ImageSource imageSource(const Json& image, const std::vector<Bytes>& views, SceneBuilder& builder) {
    const std::string uri = textOf(member(image, "uri"));
    if (uri.starts_with("data:"))
        return {{}, decodeDataUri(uri)};
    if (!uri.empty())
        builder.sideFiles.note(uri, builder.sideFiles.modelFolder());
    const int view = indexOf(member(image, "bufferView"));
    return view < 0 ? File::ImageSource{uri, {}} : File::ImageSource{{}, entry(views, view, "buffer view")};
}

} // namespace

File unpack(const Bytes& bytes, SceneBuilder& builder) {
    const Container container = containerOf(bytes);
    Json document = parseJson(container.json.view);
    checkVersion(document);
    checkRequiredExtensions(document);
    // Adding a key later would move the others, under references to them.
    for (const char* key : {"bufferViews", "accessors", "meshes"})
        document.emplace(key, Json::array());
    File file;
    file.views = loadViews(document, container.binary, builder);
    expandDraco(document, file.views);
    for (const Json& image : member(document, "images"))
        file.images.push_back(imageSource(image, file.views, builder));
    document.erase("buffers");
    document.erase("images");
    file.document = std::move(document);
    return file;
}

} // namespace oriel::gltf
