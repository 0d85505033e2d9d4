#pragma once

#include "core/import/formats/gltf_json.h"
#include "core/import/scene_builder.h"

#include <set>

namespace oriel::gltf {

/// glTF names these by OpenGL's numbers.
enum class ComponentType { Byte = 5120, UnsignedByte, Short, UnsignedShort, Int, UnsignedInt, Float };
enum class Mode { Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan };

/// A glTF file with its container and compression undone.
struct File {
    struct ImageSource {
        std::string uri; ///< Or else:
        Bytes encoded;
    };

    Json document = Json::object(); ///< Without its buffers and images.
    std::vector<Bytes> views;
    std::vector<ImageSource> images;

    /// An accessor's components, converted and, if it asks for that, normalised. Throws Error.
    template <class Component>
    void read(int accessor, size_t width, Component* out) const;
    /// Throws Error when the accessor's data is not all there.
    size_t countOf(int accessor) const;

    /// Empty unless `reference` is an accessor's index. Components that the accessor lacks keep the value of `fill`.
    template <class Component, class T = Component>
    std::vector<T> list(const Json& reference, T fill = T(0)) const {
        const int accessor = indexOf(reference);
        std::vector<T> values(accessor < 0 ? 0 : countOf(accessor), fill);
        constexpr size_t componentBytes = sizeof(Component);
        if (!values.empty())
            read(accessor, sizeof(T) / componentBytes, reinterpret_cast<Component*>(values.data()));
        return values;
    }
};

/// What would change the picture and is not drawn, each worded to stand in a list.
using Omissions = std::set<std::string>;

/// Throws Error, also for a required extension without which Oriel cannot draw the model.
File unpack(const Bytes& bytes, SceneBuilder& builder);
/// Decodes Draco primitives into new views, and points their accessors at those.
void expandDraco(Json& document, std::vector<Bytes>& views);
Bytes expandMeshopt(const Json& extension, const Bytes& compressed);

/// Throws Error for one without which Oriel cannot draw the model.
void checkRequiredExtensions(const Json& document);
Omissions omittedExtensions(const Json& document);

/// Adds all materials in order, then two for primitives that name none: with vertex colours, and without.
void addMaterials(const File& file, SceneBuilder& builder, Omissions& omissions);
/// No two are alike, and none is empty.
Texts variantNames(const File& file);
MeshData readPrimitive(const File& file, const Json& primitive, Omissions& omissions);
/// `nodes` has the scene's node for each of the file's, or 0 for one outside the scene.
Animation readAnimation(const File& file, const Json& source, const std::vector<uint32_t>& nodes, Omissions& omissions);

} // namespace oriel::gltf
