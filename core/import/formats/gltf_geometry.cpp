#include "core/import/formats/gltf_file.h"

#include <numeric>
#include <utility>

namespace oriel::gltf {
namespace {

std::vector<uint32_t> separatePrimitives(std::vector<uint32_t> corners, Mode mode) {
    if (mode == Mode::Triangles || mode == Mode::Lines || corners.empty())
        return corners;
    if (mode == Mode::LineLoop)
        corners.push_back(corners.front());
    std::vector<uint32_t> separate;
    for (size_t last = mode < Mode::Triangles ? 1 : 2; last < corners.size(); ++last) {
        if (mode < Mode::Triangles)
            separate.insert(separate.end(), {corners[last - 1], corners[last]});
        else if (mode == Mode::TriangleFan)
            separate.insert(separate.end(), {corners[0], corners[last - 1], corners[last]});
        else
            separate.insert(separate.end(),
                            {corners[last - 2 + last % 2], corners[last - 1 - last % 2], corners[last]});
    }
    return separate;
}

Mode modeOf(const Json& primitive) {
    const int mode = indexOf(member(primitive, "mode"));
    if (mode > int(Mode::TriangleFan))
        throw Error("a mesh has the unknown mode " + std::to_string(mode));
    return mode < 0 ? Mode::Triangles : Mode(mode);
}

const Json& variantsOf(const File& file) {
    return member(file.document, "extensions", "KHR_materials_variants", "variants");
}

void chooseMaterials(const File& file, const Json& primitive, MeshData& mesh) {
    const Json& materials = member(file.document, "materials");
    const auto materialOf = [&](const Json& owner) {
        const int index = indexOf(member(owner, "material"));
        if (index < 0)
            return uint32_t(materials.size() + (mesh.colours.empty() ? 1 : 0));
        entry(materials, index, "material");
        return uint32_t(index);
    };
    mesh.material = materialOf(primitive);
    for (const Json& mapping : member(primitive, "extensions", "KHR_materials_variants", "mappings")) {
        mesh.variantMaterials.resize(variantsOf(file).size(), mesh.material);
        for (const Json& variant : member(mapping, "variants")) {
            entry(mesh.variantMaterials, indexOf(variant), "variant");
            mesh.variantMaterials[size_t(indexOf(variant))] = materialOf(mapping);
        }
    }
}

void readJoints(const File& file, const Json& attributes, MeshData& mesh) {
    for (int set = 0;; ++set) {
        const Json& joints = member(attributes, "JOINTS_" + std::to_string(set));
        const Json& weights = member(attributes, "WEIGHTS_" + std::to_string(set));
        if (indexOf(joints) < 0 || indexOf(weights) < 0)
            return;
        MeshData::Joints lists{file.list<uint16_t, glm::u16vec4>(joints), file.list<float, glm::vec4>(weights)};
        if (set > 0) {
            mesh.moreJoints.push_back(std::move(lists));
        } else {
            mesh.joints = std::move(lists.joints);
            mesh.weights = std::move(lists.weights);
        }
    }
}

} // namespace

Texts variantNames(const File& file) {
    Texts names;
    std::set<std::string> taken = {""};
    for (const Json& variant : variantsOf(file)) {
        std::string name = withoutControls(textOf(member(variant, "name")));
        while (!taken.insert(name).second)
            name += (name.empty() ? "Variant " : " ") + std::to_string(names.size());
        names.push_back(name);
    }
    return names;
}

MeshData readPrimitive(const File& file, const Json& primitive, Omissions& omissions) {
    const Json& attributes = member(primitive, "attributes");
    const Mode mode = modeOf(primitive);
    MeshData mesh;
    mesh.primitive =
        mode == Mode::Points ? Primitive::Points : (mode < Mode::Triangles ? Primitive::Lines : Primitive::Triangles);
    mesh.positions = file.list<float, glm::vec3>(member(attributes, "POSITION"));
    if (mesh.positions.empty())
        return mesh;
    mesh.normals = file.list<float, glm::vec3>(member(attributes, "NORMAL"));
    mesh.tangents = file.list<float, glm::vec4>(member(attributes, "TANGENT"));
    mesh.uvs = {file.list<float, glm::vec2>(member(attributes, "TEXCOORD_0")),
                file.list<float, glm::vec2>(member(attributes, "TEXCOORD_1"))};
    std::ranges::transform(file.list<float>(member(attributes, "COLOR_0"), glm::vec4(1)),
                           std::back_inserter(mesh.colours), packedColour);
    readJoints(file, attributes, mesh);
    chooseMaterials(file, primitive, mesh);
    for (const Json& target : member(primitive, "targets")) {
        mesh.morphs.push_back({file.list<float, glm::vec3>(member(target, "POSITION")),
                               file.list<float, glm::vec3>(member(target, "NORMAL"))});
        if (target.contains("COLOR_0") || target.contains("TEXCOORD_0") || target.contains("TEXCOORD_1"))
            omissions.insert("the morphing of colours and texture coordinates");
    }

    const bool isIndexed = indexOf(member(primitive, "indices")) >= 0;
    std::vector<uint32_t> corners = file.list<uint32_t>(member(primitive, "indices"));
    if (mesh.primitive != Primitive::Points) {
        if (!isIndexed) {
            corners.resize(mesh.positions.size());
            std::iota(corners.begin(), corners.end(), 0);
        }
        mesh.indices = separatePrimitives(std::move(corners), mode);
    } else if (isIndexed) {
        mesh.forEachList([&](auto& list) {
            const auto all = std::exchange(list, {});
            for (const uint32_t corner : corners)
                list.push_back(entry(all, corner, "vertex"));
        });
    }
    return mesh;
}

} // namespace oriel::gltf
