#pragma once

#include "core/import/scene_builder.h"
#include "core/params/field_json.h"

#include <tiny_gltf.h>

namespace oriel::gltf {

/// A glTF file with its container and compression undone. Buffers and images are kept apart from tinygltf's model,
/// which would copy them, and which cannot describe compressed ones.
struct File {
    struct ImageSource {
        std::string uri; ///< Or else:
        Bytes encoded;
    };

    tinygltf::Model model;
    std::vector<Bytes> views;
    std::vector<ImageSource> images;

    /// An accessor's components, converted and, if it asks for that, normalised. Throws Error.
    template <class Component>
    void read(int accessor, size_t width, Component* out) const;
    /// Throws Error when the accessor's data is not all there.
    size_t countOf(int accessor) const;

    /// Components that the accessor lacks keep the value of `fill`.
    template <class Component, class T = Component>
    std::vector<T> list(int accessor, T fill = T(0)) const {
        std::vector<T> values(accessor < 0 ? 0 : countOf(accessor), fill);
        constexpr size_t componentBytes = sizeof(Component);
        if (!values.empty())
            read(accessor, sizeof(T) / componentBytes, reinterpret_cast<Component*>(values.data()));
        return values;
    }
};

/// Throws Error, also for a required extension that Oriel lacks.
File unpack(const Bytes& bytes, SceneBuilder& builder);
/// Decodes Draco primitives into new views, and points their accessors at those.
void expandDraco(Json& document, std::vector<Bytes>& views);
Bytes expandMeshopt(const Json& extension, const Bytes& compressed);

/// Adds all materials in order, then two for primitives that name none: with vertex colours, and without.
void addMaterials(const File& file, SceneBuilder& builder);
MeshData readPrimitive(const File& file, const tinygltf::Primitive& primitive);

template <class List>
const auto& entry(const List& list, int64_t index, std::string_view what) {
    if (index < 0 || size_t(index) >= list.size())
        throw Error("it refers to " + std::string(what) + " " + std::to_string(index) + ", which is not there");
    return list[size_t(index)];
}

/// A null value when the extension or the key is not there.
const tinygltf::Value& extensionValue(const tinygltf::ExtensionMap& extensions, const std::string& name,
                                      const std::string& key);

} // namespace oriel::gltf
