#include "core/export/models/model_writers.h"

#include "core/base/error.h"

namespace oriel {
namespace {

struct PlyContent {
    std::vector<const Instance*> instances;
    size_t vertices = 0;
    size_t faces = 0;
    bool hasNormals = true;

    explicit PlyContent(const Stage& stage) {
        for (const Instance& instance : stage.instances())
            if (const Mesh& mesh = *instance.mesh; mesh.primitive != Primitive::Lines) {
                instances.push_back(&instance);
                vertices += mesh.positions.size();
                faces += mesh.primitive == Primitive::Triangles ? mesh.primitiveCount() : 0;
                hasNormals = hasNormals && !mesh.normals.empty();
            }
    }
};

/// Textures follow MeshLab's custom: named in comments, with coordinates on the faces.
std::string headerOf(const PlyContent& content, const ColourMaps& maps) {
    std::string header = "ply\nformat binary_little_endian 1.0\n";
    for (const std::filesystem::path& file : maps.files())
        header += "comment TextureFile " + file.filename().string() + "\n";
    header += "element vertex " + std::to_string(content.vertices) +
              "\nproperty double x\nproperty double y\nproperty double z\n";
    header += content.hasNormals ? "property float nx\nproperty float ny\nproperty float nz\n" : "";
    header += "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    if (content.faces > 0) {
        header += "element face " + std::to_string(content.faces) + "\nproperty list uchar int vertex_indices\n";
        header += maps.files().empty() ? "" : "property list uchar float texcoord\nproperty int texnumber\n";
    }
    return header + "end_header\n";
}

void writeFaces(ModelStream& out, const Instance& instance, size_t firstVertex, const ColourMaps& maps) {
    const PlacedMesh placed(instance);
    const int32_t texture = maps.indexOf(instance);
    for (size_t face = 0; face < instance.mesh->primitiveCount(); ++face, out.countOne()) {
        out.binary(uint8_t(3));
        for (size_t corner = 0; corner < 3; ++corner)
            out.binary(int32_t(firstVertex + placed.vertexAt(face, corner)));
        if (maps.files().empty())
            continue;
        out.binary(uint8_t(6));
        for (size_t corner = 0; corner < 3; ++corner)
            out.binary(placed.uv(placed.vertexAt(face, corner)));
        out.binary(texture);
    }
}

} // namespace

void writePly(ModelStream& out, const Stage& stage, const ColourMaps& maps) {
    const PlyContent content(stage);
    if (content.vertices > INT32_MAX)
        throw FileError(out.name(), "PLY cannot number so many vertices");
    out.text(headerOf(content, maps));
    for (const Instance* instance : content.instances) {
        const PlacedMesh placed(*instance);
        for (size_t vertex = 0; vertex < instance->mesh->positions.size(); ++vertex, out.countOne()) {
            out.binary(placed.position(vertex));
            if (content.hasNormals)
                out.binary(placed.normal(vertex));
            out.binary(glm::u8vec3(placed.colour(vertex)));
        }
    }
    size_t firstVertex = 0;
    for (const Instance* instance : content.instances) {
        if (instance->mesh->primitive == Primitive::Triangles)
            writeFaces(out, *instance, firstVertex, maps);
        firstVertex += instance->mesh->positions.size();
    }
}

} // namespace oriel
