#include "core/import/formats/gltf_file.h"
#include "core/import/limits.h"

#include <cstring>
#include <map>

namespace oriel::gltf {
namespace {

/// Elements of one type, evenly spaced in a buffer view.
struct Strided {
    size_t count = 0;
    size_t width = 0;
    ComponentType type = ComponentType::Float;
    bool normalised = false;
    const char* first = nullptr;
    size_t stride = 0;
};

ComponentType componentTypeOf(const Json& owner) {
    const int type = indexOf(member(owner, "componentType"));
    if (type < int(ComponentType::Byte) || type > int(ComponentType::Float))
        throw Error("an accessor has the unknown component type " + std::to_string(type));
    return ComponentType(type);
}

size_t bytesIn(ComponentType type) {
    return type <= ComponentType::UnsignedByte ? 1 : (type <= ComponentType::UnsignedShort ? 2 : 4);
}

/// `counted` is the accessor itself, or its sparse part.
Strided elementsOf(const Json& accessor, const Json& counted) {
    static const std::map<std::string, size_t> widths = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4},
                                                         {"MAT2", 4},   {"MAT3", 9}, {"MAT4", 16}};
    const std::string type = textOf(member(accessor, "type"));
    if (!widths.contains(type))
        throw Error("an accessor has the unknown type " + inQuotes(type));
    const size_t count = sizeOf(member(counted, "count"));
    limits::check(count / 3, limits::primitives, "elements in an accessor");
    return {count, widths.at(type), componentTypeOf(accessor), member(accessor, "normalized") == true};
}

/// `place` names a buffer view, and an offset in it.
Strided stridedIn(const File& file, const Json& place, Strided elements) {
    const int view = indexOf(member(place, "bufferView"));
    const Json& stated = entry(member(file.document, "bufferViews"), view, "buffer view");
    const size_t elementBytes = elements.width * bytesIn(elements.type);
    elements.stride = std::max(sizeOf(member(stated, "byteStride")), elementBytes);
    limits::check(elements.stride, INT_MAX, "bytes between two elements of an accessor");
    const size_t length = elements.count == 0 ? 0 : (elements.count - 1) * elements.stride + elementBytes;
    elements.first =
        file.views[size_t(view)].part(sizeOf(member(place, "byteOffset")), length, "an accessor").view.data();
    return elements;
}

bool hasView(const Json& accessor) {
    return indexOf(member(accessor, "bufferView")) >= 0;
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
    case ComponentType::Byte:
        return convertFrom<int8_t>(in, width, out);
    case ComponentType::UnsignedByte:
        return convertFrom<uint8_t>(in, width, out);
    case ComponentType::Short:
        return convertFrom<int16_t>(in, width, out);
    case ComponentType::UnsignedShort:
        return convertFrom<uint16_t>(in, width, out);
    case ComponentType::Float:
        if (std::is_integral_v<Component>)
            throw Error("an accessor holds floats where indices belong");
        return convertFrom<float>(in, width, out);
    default:
        return convertFrom<uint32_t>(in, width, out);
    }
}

} // namespace

size_t File::countOf(int index) const {
    const Json& accessor = entry(member(document, "accessors"), index, "accessor");
    const Strided elements = elementsOf(accessor, accessor);
    return hasView(accessor) ? stridedIn(*this, accessor, elements).count : elements.count;
}

template <class Component>
void File::read(int index, size_t width, Component* out) const {
    const Json& accessor = entry(member(document, "accessors"), index, "accessor");
    const Strided elements = elementsOf(accessor, accessor);
    const size_t sharedWidth = std::min(width, elements.width);
    if (hasView(accessor))
        convert(stridedIn(*this, accessor, elements), width, out);
    else
        for (size_t element = 0; element < elements.count; ++element)
            std::fill_n(out + element * width, sharedWidth, Component(0));

    const Json& sparse = member(accessor, "sparse");
    const Strided changes = elementsOf(accessor, sparse);
    if (changes.count == 0)
        return;
    const Json& indices = member(sparse, "indices");
    const Strided placesIn = stridedIn(*this, indices, {changes.count, 1, componentTypeOf(indices)});
    const Strided valuesIn = stridedIn(*this, member(sparse, "values"), changes);
    std::vector<uint32_t> places(changes.count);
    std::vector<Component> values(changes.count * width);
    convert(placesIn, 1, places.data());
    convert(valuesIn, width, values.data());
    for (size_t change = 0; change < changes.count; ++change) {
        if (places[change] >= elements.count)
            throw Error("a sparse accessor changes an element that is not there");
        std::copy_n(&values[change * width], sharedWidth, out + places[change] * width);
    }
}
template void File::read(int, size_t, float*) const;
template void File::read(int, size_t, uint16_t*) const;
template void File::read(int, size_t, uint32_t*) const;

} // namespace oriel::gltf
