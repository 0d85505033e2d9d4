#include "core/import/formats/gltf_file.h"
#include "core/import/limits.h"

#include <cstring>
#include <numeric>

namespace oriel::gltf {
namespace {

/// Elements of one type, evenly spaced in a buffer view.
struct Strided {
    const char* first = nullptr;
    size_t stride = 0;
    size_t count = 0;
    size_t width = 0;
    int type = 0;
    bool normalised = false;
};

Strided stridedIn(const File& file, int view, size_t offset, Strided elements) {
    const int componentBytes = tinygltf::GetComponentSizeInBytes(uint32_t(elements.type));
    if (componentBytes <= 0 || componentBytes > 4)
        throw Error("an accessor has the unknown component type " + std::to_string(elements.type));
    limits::check(elements.count / 3, limits::primitives, "elements in an accessor");
    const size_t elementBytes = elements.width * size_t(componentBytes);
    elements.stride = std::max(entry(file.model.bufferViews, view, "buffer view").byteStride, elementBytes);
    const size_t length = elements.count == 0 ? 0 : (elements.count - 1) * elements.stride + elementBytes;
    elements.first = entry(file.views, view, "buffer view").part(offset, length, "an accessor").view.data();
    return elements;
}

Strided elementsOf(const tinygltf::Accessor& accessor, size_t count) {
    return {nullptr,
            0,
            count,
            size_t(tinygltf::GetNumComponentsInType(uint32_t(accessor.type))),
            accessor.componentType,
            accessor.normalized};
}

template <class Stored, class Component>
void convertFrom(const Strided& in, size_t width, Component* out) {
    if (std::is_same_v<Stored, Component> && in.width == width && in.stride == width * sizeof(Stored)) {
        std::memcpy(out, in.first, in.count * in.stride);
        return;
    }
    const bool scales = in.normalised && std::is_integral_v<Stored> && std::is_floating_point_v<Component>;
    for (size_t element = 0; element < in.count; ++element)
        for (size_t part = 0; part < std::min(width, in.width); ++part) {
            Stored value{};
            std::memcpy(&value, in.first + element * in.stride + part * sizeof value, sizeof value);
            out[element * width + part] =
                scales ? Component(std::max(float(value) / float(std::numeric_limits<Stored>::max()), -1.0F))
                       : Component(value);
        }
}

template <class Component>
void convert(const Strided& in, size_t width, Component* out) {
    switch (in.type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return convertFrom<int8_t>(in, width, out);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return convertFrom<uint8_t>(in, width, out);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return convertFrom<int16_t>(in, width, out);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return convertFrom<uint16_t>(in, width, out);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        if (std::is_integral_v<Component>)
            throw Error("an accessor holds floats where indices belong");
        return convertFrom<float>(in, width, out);
    default:
        return convertFrom<uint32_t>(in, width, out);
    }
}

std::vector<uint32_t> separatePrimitives(std::vector<uint32_t> corners, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES || mode == TINYGLTF_MODE_LINE || corners.empty())
        return corners;
    if (mode == TINYGLTF_MODE_LINE_LOOP)
        corners.push_back(corners.front());
    std::vector<uint32_t> separate;
    for (size_t last = mode < TINYGLTF_MODE_TRIANGLES ? 1 : 2; last < corners.size(); ++last) {
        if (mode < TINYGLTF_MODE_TRIANGLES)
            separate.insert(separate.end(), {corners[last - 1], corners[last]});
        else if (mode == TINYGLTF_MODE_TRIANGLE_FAN)
            separate.insert(separate.end(), {corners[0], corners[last - 1], corners[last]});
        else
            separate.insert(separate.end(),
                            {corners[last - 2 + last % 2], corners[last - 1 - last % 2], corners[last]});
    }
    return separate;
}

int accessorFor(const std::map<std::string, int>& attributes, const std::string& name) {
    const auto found = attributes.find(name);
    return found == attributes.end() ? -1 : found->second;
}

} // namespace

size_t File::countOf(int index) const {
    const tinygltf::Accessor& accessor = entry(model.accessors, index, "accessor");
    limits::check(accessor.count / 3, limits::primitives, "elements in an accessor");
    if (accessor.bufferView >= 0)
        stridedIn(*this, accessor.bufferView, accessor.byteOffset, elementsOf(accessor, accessor.count));
    return accessor.count;
}

template <class Component>
void File::read(int index, size_t width, Component* out) const {
    const tinygltf::Accessor& accessor = entry(model.accessors, index, "accessor");
    if (accessor.bufferView >= 0)
        convert(stridedIn(*this, accessor.bufferView, accessor.byteOffset, elementsOf(accessor, accessor.count)), width,
                out);
    const auto& sparse = accessor.sparse;
    if (!sparse.isSparse || sparse.count <= 0)
        return;
    const auto count = size_t(sparse.count);
    const Strided placesIn = stridedIn(*this, sparse.indices.bufferView, size_t(sparse.indices.byteOffset),
                                       {nullptr, 0, count, 1, sparse.indices.componentType});
    const Strided valuesIn =
        stridedIn(*this, sparse.values.bufferView, size_t(sparse.values.byteOffset), elementsOf(accessor, count));
    std::vector<uint32_t> places(count);
    std::vector<Component> values(count * width);
    convert(placesIn, 1, places.data());
    convert(valuesIn, width, values.data());
    for (size_t change = 0; change < count; ++change) {
        if (places[change] >= accessor.count)
            throw Error("a sparse accessor changes an element that is not there");
        std::copy_n(&values[change * width], std::min(width, valuesIn.width), out + places[change] * width);
    }
}
template void File::read(int, size_t, float*) const;

MeshData readPrimitive(const File& file, const tinygltf::Primitive& primitive) {
    const auto attribute = [&](const std::string& name) { return accessorFor(primitive.attributes, name); };
    MeshData mesh;
    const int mode = primitive.mode;
    mesh.primitive = mode == TINYGLTF_MODE_POINTS
                         ? Primitive::Points
                         : (mode < TINYGLTF_MODE_TRIANGLES ? Primitive::Lines : Primitive::Triangles);
    mesh.material = uint32_t(primitive.material < 0 ? file.model.materials.size() + (attribute("COLOR_0") < 0 ? 1 : 0)
                                                    : size_t(primitive.material));
    mesh.positions = file.list<float, glm::vec3>(attribute("POSITION"));
    if (mesh.positions.empty())
        return mesh;
    mesh.normals = file.list<float, glm::vec3>(attribute("NORMAL"));
    mesh.tangents = file.list<float, glm::vec4>(attribute("TANGENT"));
    mesh.uvs = {file.list<float, glm::vec2>(attribute("TEXCOORD_0")),
                file.list<float, glm::vec2>(attribute("TEXCOORD_1"))};
    std::ranges::transform(file.list<float>(attribute("COLOR_0"), glm::vec4(1)), std::back_inserter(mesh.colours),
                           packedColour);
    if (attribute("JOINTS_0") >= 0 && attribute("WEIGHTS_0") >= 0) {
        mesh.joints = file.list<uint16_t, glm::u16vec4>(attribute("JOINTS_0"));
        mesh.weights = file.list<float, glm::vec4>(attribute("WEIGHTS_0"));
    }
    for (const auto& target : primitive.targets)
        mesh.morphs.push_back({file.list<float, glm::vec3>(accessorFor(target, "POSITION")),
                               file.list<float, glm::vec3>(accessorFor(target, "NORMAL"))});

    std::vector<uint32_t> corners = file.list<uint32_t>(primitive.indices);
    if (mesh.primitive != Primitive::Points) {
        if (primitive.indices < 0) {
            corners.resize(mesh.positions.size());
            std::iota(corners.begin(), corners.end(), 0);
        }
        mesh.indices = separatePrimitives(std::move(corners), mode);
    } else if (primitive.indices >= 0) {
        mesh.forEachList([&](auto& list) {
            const auto all = std::exchange(list, {});
            for (const uint32_t corner : corners)
                list.push_back(entry(all, corner, "vertex"));
        });
    }
    return mesh;
}

} // namespace oriel::gltf
