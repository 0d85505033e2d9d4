#include "core/import/formats/gltf_file.h"
#include "core/import/limits.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include <cstring>

namespace oriel::gltf {
namespace {

std::unique_ptr<draco::Mesh> decodeDraco(const Bytes& compressed) {
    draco::DecoderBuffer buffer;
    buffer.Init(compressed.view.data(), compressed.view.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        throw Error("a Draco mesh is damaged: " + decoded.status().error_msg_string());
    return std::move(decoded).value();
}

} // namespace

void expandDraco(Json& document, std::vector<Bytes>& views) {
    // Each gets an accessor of its own, because primitives may share the compressed ones.
    const auto addAccessor = [&](std::string data, size_t count, int componentType, size_t width) {
        document["bufferViews"].push_back({{"buffer", 0}, {"byteLength", data.size()}});
        document["accessors"].push_back({{"bufferView", views.size()},
                                         {"componentType", componentType},
                                         {"count", count},
                                         {"type", width == 1 ? "SCALAR" : "VEC" + std::to_string(width)}});
        views.emplace_back(std::move(data));
        return document["accessors"].size() - 1;
    };
    const auto draco = "/extensions/KHR_draco_mesh_compression"_json_pointer;
    for (Json& mesh : document["meshes"])
        for (Json& primitive : mesh["primitives"]) {
            if (!primitive.contains(draco))
                continue;
            const Json extension = primitive[draco];
            const auto decoded = decodeDraco(entry(views, indexOf(extension.at("bufferView")), "buffer view"));
            std::string faces(12 * size_t(decoded->num_faces()), '\0');
            for (draco::FaceIndex face(0); face < decoded->num_faces(); ++face) {
                const auto& [a, b, c] = decoded->face(face);
                const std::array<uint32_t, 3> corners = {a.value(), b.value(), c.value()};
                std::memcpy(&faces[sizeof corners * face.value()], corners.data(), sizeof corners);
            }
            primitive["indices"] =
                addAccessor(std::move(faces), 3 * size_t(decoded->num_faces()), int(ComponentType::UnsignedInt), 1);
            primitive["mode"] = int(Mode::Triangles);
            for (const auto& item : extension.at("attributes").items()) {
                const draco::PointAttribute* attribute = decoded->GetAttributeByUniqueId(item.value());
                if (!attribute)
                    throw Error("a Draco mesh lacks its attribute " + item.key());
                const Json stated =
                    entry(document["accessors"], indexOf(primitive.at("attributes").at(item.key())), "accessor");
                const auto stride = size_t(attribute->byte_stride());
                std::string values(stride * decoded->num_points(), '\0');
                for (draco::PointIndex point(0); point < decoded->num_points(); ++point)
                    attribute->GetMappedValue(point, &values[stride * point.value()]);
                const size_t accessor = addAccessor(std::move(values), decoded->num_points(),
                                                    stated.at("componentType"), attribute->num_components());
                document["accessors"][accessor]["normalized"] = stated.value("normalized", false);
                primitive["attributes"][item.key()] = accessor;
            }
        }
}

Bytes expandMeshopt(const Json& extension, const Bytes& compressed) {
    const size_t count = extension.at("count");
    const size_t stride = extension.at("byteStride");
    const std::string mode = extension.at("mode");
    const std::string filter = extension.value("filter", "NONE");
    limits::check(count / 3, limits::primitives, "elements in a compressed view");
    const bool fitsMode = mode == "ATTRIBUTES" ? stride > 0 && stride <= 256 && stride % 4 == 0
                                               : (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0);
    const bool fitsFilter = (filter != "OCTAHEDRAL" || stride == 4 || stride == 8) &&
                            (filter != "QUATERNION" || stride == 8) && (filter == "NONE" || mode == "ATTRIBUTES");
    std::string data(fitsMode && fitsFilter ? count * stride : 0, '\0');
    auto* decode = meshopt_decodeVertexBuffer;
    if (mode == "INDICES")
        decode = meshopt_decodeIndexSequence;
    else if (mode != "ATTRIBUTES")
        decode = meshopt_decodeIndexBuffer;
    if (data.empty() || decode(data.data(), count, stride, reinterpret_cast<const uint8_t*>(compressed.view.data()),
                               compressed.view.size()) != 0)
        throw Error("its meshopt-compressed data is damaged");
    if (filter == "OCTAHEDRAL")
        meshopt_decodeFilterOct(data.data(), count, stride);
    else if (filter == "QUATERNION")
        meshopt_decodeFilterQuat(data.data(), count, stride);
    else if (filter == "EXPONENTIAL")
        meshopt_decodeFilterExp(data.data(), count, stride);
    return Bytes(std::move(data));
}

} // namespace oriel::gltf
