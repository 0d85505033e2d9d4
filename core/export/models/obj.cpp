#include "core/export/models/model_writers.h"

#include "core/base/colour.h"

namespace oriel {
namespace {

/// With as many digits as tell floats apart.
template <glm::length_t count>
std::string spacedNumbers(glm::vec<count, float> numbers) {
    std::string words;
    for (glm::length_t index = 0; index < count; ++index)
        words += " " + formatNumber(numbers[index], 7);
    return words;
}

class ObjWriter {
public:
    ObjWriter(ModelStream& out, const ColourMaps& maps) : m_out(out), m_maps(maps) {}

    void add(const Instance& instance, const std::string& name) {
        const Mesh& mesh = *instance.mesh;
        const PlacedMesh placed(instance);
        const bool isTriangles = mesh.primitive == Primitive::Triangles;
        const bool hasUvs = isTriangles && m_maps.indexOf(instance) >= 0;
        const bool hasNormals = isTriangles && !mesh.normals.empty();
        m_out.text("o " + replaced(name, "\\", "/") + "\nusemtl " + materialOf(instance) +
                   "\n"); // A backslash would join lines.
        for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex, m_out.countOne()) {
            const glm::dvec3 at = placed.position(vertex);
            m_out.text("v " + formatNumber(at.x) + " " + formatNumber(at.y) + " " + formatNumber(at.z));
            m_out.text(mesh.colours.empty() ? "\n" : spacedNumbers(glm::vec3(placed.colour(vertex)) / 255.0F) + "\n");
            if (hasUvs)
                m_out.text("vt" + spacedNumbers(placed.uv(vertex)) + "\n");
            if (hasNormals)
                m_out.text("vn" + spacedNumbers(placed.normal(vertex)) + "\n");
        }
        for (size_t primitive = 0; primitive < mesh.primitiveCount(); ++primitive, m_out.countOne()) {
            std::string line(1, "plf"[mesh.corners() - 1]);
            for (size_t corner = 0; corner < mesh.corners(); ++corner)
                line += cornerText(placed.vertexAt(primitive, corner), hasUvs, hasNormals);
            m_out.text(line + "\n");
        }
        m_positions += mesh.positions.size();
        m_uvs += hasUvs ? mesh.positions.size() : 0;
        m_normals += hasNormals ? mesh.positions.size() : 0;
    }

    const std::string& library() const { return m_library; }

private:
    std::string cornerText(size_t vertex, bool hasUvs, bool hasNormals) const {
        const auto number = [&](size_t before) { return std::to_string(before + vertex + 1); };
        return " " + number(m_positions) + (hasUvs ? "/" + number(m_uvs) : (hasNormals ? "/" : "")) +
               (hasNormals ? "/" + number(m_normals) : "");
    }

    std::string materialOf(const Instance& instance) {
        const Material& material = instance.material();
        const int map = m_maps.indexOf(instance);
        // A map and vertex colours hold the material's colour already.
        const glm::vec3 colour =
            map >= 0 || !instance.mesh->colours.empty() ? glm::vec3(1) : glm::vec3(material.baseColour);
        std::string body =
            "Kd" + spacedNumbers(srgbFromLinear(colour)) + "\nPr " + formatNumber(material.roughness, 7) + "\n";
        if (material.texture(TextureSlot::MetalRoughness).image < 0)
            body += "Pm " + formatNumber(material.metalness, 7) + "\n";
        if (material.texture(TextureSlot::Emission).image < 0 && material.emission != glm::vec3(0))
            body += "Ke" + spacedNumbers(srgbFromLinear(material.emission)) + "\n";
        if (material.alphaMode == AlphaMode::Blend)
            body += "d " + formatNumber(material.baseColour.a, 7) + "\n";
        if (map >= 0)
            body += "map_Kd " + m_maps.files()[size_t(map)].filename().string() + "\n";
        const auto [known, isNew] = m_materials.try_emplace(body, "material-" + std::to_string(m_materials.size() + 1));
        if (isNew)
            m_library += "newmtl " + known->second + "\n" + body + "\n";
        return known->second;
    }

    ModelStream& m_out;
    const ColourMaps& m_maps;
    std::map<std::string, std::string> m_materials; ///< Names, by their statements.
    std::string m_library;
    // How many have been written.
    size_t m_positions = 0;
    size_t m_uvs = 0;
    size_t m_normals = 0;
};

} // namespace

void writeObj(ModelStream& out, const Stage& stage, const ColourMaps& maps) {
    const std::filesystem::path library = materialLibraryOf(out.name());
    out.text("mtllib " + library.filename().string() + "\n");
    ObjWriter writer(out, maps);
    for (const Instance& instance : stage.instances())
        writer.add(instance, displayName(stage.scenes(), instance.node));
    out.addSideFile(library, writer.library());
}

} // namespace oriel
