#include "core/import/formats/ply_rows.h"
#include "core/import/formats/ply_scalars.h"
#include "core/import/formats/readers.h"
#include "core/import/formats/splats/splat_ply.h"
#include "core/import/formats/vertex_colours.h"
#include "core/import/geometry/corners.h"

#include <cmath>

namespace oriel::ply {
namespace {

constexpr size_t rowsPerReport = 1 << 16;

class PlyReader {
public:
    PlyReader(const Header& header, SceneBuilder& builder) : m_header(header), m_builder(builder) {}

    template <class Values>
    void read(Values values) {
        m_bodyBytes = values.bytesLeft();
        for (const Element& element : m_header.elements) {
            if (element.properties.empty())
                continue;
            if (element.name == "vertex")
                readVertices(element, values);
            else if (element.name == "face" || element.name == "tristrips")
                readFaces(element, values);
            else
                readOthers(element, values);
        }
        if (values.hasSurplus())
            m_builder.warn("it has more lines than its header describes; they were left out");
    }

    void build() {
        if (!m_edges.positions.empty() && m_faces.empty())
            return addUntextured(gather(m_pools, m_edges, Primitive::Lines));
        if (m_faces.empty()) {
            m_pools.primitive = Primitive::Points;
            return addUntextured(std::move(m_pools));
        }
        for (auto& [texture, corners] : m_faces) {
            MeshData mesh;
            if (corners.uvs.empty() && corners.colours.empty() && m_faces.size() == 1) {
                mesh = std::exchange(m_pools, {});
                mesh.indices = std::move(corners.positions);
            } else {
                corners.normals = corners.positions;
                if (corners.uvs.empty())
                    corners.uvs = corners.positions;
                mesh = gather(m_pools, std::move(corners));
            }
            addTextured(std::move(mesh), texture);
        }
    }

private:
    void addUntextured(MeshData mesh) {
        if (mesh.colours.empty())
            return m_builder.addPlainMesh(0, std::move(mesh));
        if (!m_colouredMaterial)
            m_colouredMaterial = m_builder.addMaterial(whiteMaterial("Colours"));
        mesh.material = *m_colouredMaterial;
        m_builder.scene.nodes[0].meshes.push_back(m_builder.addMesh(std::move(mesh)));
    }

    void addTextured(MeshData mesh, size_t texture) {
        Material material = whiteMaterial({});
        int& image = material.texture(TextureSlot::BaseColour).image;
        if (texture < m_header.textureFiles.size() && !mesh.uvs[0].empty())
            image = m_builder.addImageFile(m_header.textureFiles[texture], m_builder.sideFiles.modelFolder());
        if (image < 0)
            return addUntextured(std::move(mesh));
        mesh.colours.clear(); // They are the same picture at a lower resolution.
        material.name = m_header.textureFiles[texture];
        mesh.material = m_builder.addMaterial(material);
        m_builder.scene.nodes[0].meshes.push_back(m_builder.addMesh(std::move(mesh)));
    }

    /// `take(row, index)` gets each row from `index` on.
    template <class Values, class Take>
    void readRows(const Element& element, Values& values, size_t index, Take take) {
        Row row(element);
        try {
            for (; index < element.count; ++index) {
                if (index % rowsPerReport == 0) {
                    m_builder.progress(1 - double(values.bytesLeft()) / double(m_bodyBytes + 1));
                    m_builder.offerGlimpse(m_pools, m_builder.scene.upAxis);
                }
                row.read(element, values);
                take(row, index);
            }
        } catch (const CutOff&) {
            const std::string cause = "the file is cut off after " + std::to_string(index) + " of " +
                                      std::to_string(element.count) + " " + inQuotes(element.name) + " elements";
            if (element.name == "vertex" || (index == 0 && element.name == "face"))
                throw Error(cause);
            m_builder.warn(cause);
        }
    }

    template <class Values>
    void readVertices(const Element& element, Values& values) {
        const size_t none = element.properties.size();
        const std::array position = {element.find({"x"}), element.find({"y"}), element.find({"z"})};
        const std::array normal = {element.find({"nx", "normal_x"}), element.find({"ny", "normal_y"}),
                                   element.find({"nz", "normal_z"})};
        const size_t u = element.find({"u", "s", "texture_u", "texture_s"});
        const size_t v = element.find({"v", "t", "texture_v", "texture_t"});
        if (position[0] == none || position[1] == none)
            throw Error("its vertices have no x and y properties");
        Colours colours(element);
        ScalarProperties scalars(element);
        m_pools.positions.reserve(std::min(element.count, values.bytesLeft() / 4));
        readRows(element, values, 0, [&](const Row& row, size_t index) {
            if (index == 0)
                m_pools.origin = originNear(row.triple(position));
            m_pools.positions.emplace_back(row.triple(position) - m_pools.origin);
            if (normal[0] != none)
                m_pools.normals.emplace_back(row.triple(normal));
            if (u != none && v != none)
                m_pools.uvs[0].emplace_back(row.scalars[u], 1 - row.scalars[v]);
            colours.add(row);
            scalars.add(row);
        });
        m_pools.colours = colours.take();
        m_pools.scalars = scalars.take();
    }

    uint32_t vertexIndex(double index) const {
        if (!(index >= 0 && index < double(m_pools.positions.size())) || index != std::floor(index))
            throw Error("a face uses vertex " + formatNumber(index) + ", and there are " +
                        std::to_string(m_pools.positions.size()));
        return uint32_t(index);
    }

    /// Fills `m_triangles` with places in `corners`.
    void triangulateFace(const std::vector<double>& corners, bool isStrip) {
        m_triangles.clear();
        if (isStrip) {
            for (uint32_t corner = 0, run = 0; corner < corners.size(); ++corner)
                if (run = corners[corner] < 0 ? 0 : run + 1; run >= 3)
                    m_triangles.insert(m_triangles.end(), {corner - 1 - run % 2, corner - 2 + run % 2, corner});
        } else if (corners.size() == 3) {
            m_triangles = {0, 1, 2};
        } else {
            m_outline.clear();
            for (const double corner : corners)
                m_outline.push_back(m_pools.positions[vertexIndex(corner)]);
            triangulate(m_outline, m_triangles);
        }
    }

    template <class Values>
    void readFaces(const Element& element, Values& values) {
        const size_t list = element.find({"vertex_indices", "vertex_index"});
        const size_t uvList = element.find({"texcoord"});
        const size_t texture = element.find({"texnumber"});
        const bool isStrip = element.name == "tristrips";
        if (element.count == 0)
            return;
        if (list == element.properties.size() || !element.properties[list].countType)
            throw Error("its faces have no list called vertex_indices");
        Colours colours(element);
        const bool takesColours = colours.isPresent() && m_pools.colours.empty();
        const size_t copied = isStrip ? 0 : values.copyTriangles(element, element.count, m_faces[0].positions);
        readRows(element, values, copied, [&](const Row& row, size_t face) {
            const std::vector<double>& corners = row.lists[list];
            const std::vector<double>& uvs = row.lists[uvList];
            constexpr double untextured = 1e6; // Which a file says with -1.
            CornerLists& lists =
                m_faces[size_t(row.scalars[texture] >= 0 ? std::min(untextured, row.scalars[texture]) : untextured)];
            triangulateFace(corners, isStrip);
            for (const size_t corner : m_triangles) {
                const uint32_t vertex = vertexIndex(corners[corner]);
                const uint32_t uv = uvs.size() == 2 * corners.size()
                                        ? uvIndex(vertex, {uvs[2 * corner], 1 - uvs[2 * corner + 1]})
                                        : CornerLists::none;
                lists.add(vertex, uv, CornerLists::none, takesColours ? uint32_t(face) : CornerLists::none);
            }
            colours.add(row);
        });
        if (takesColours)
            m_pools.colours = colours.take();
    }

    /// Faces that agree on a vertex's texture coordinates go on sharing it.
    uint32_t uvIndex(uint32_t vertex, glm::vec2 uv) {
        m_lastUv.resize(m_pools.positions.size(), CornerLists::none);
        if (m_lastUv[vertex] == CornerLists::none || m_pools.uvs[0][m_lastUv[vertex]] != uv) {
            m_lastUv[vertex] = uint32_t(m_pools.uvs[0].size());
            m_pools.uvs[0].push_back(uv);
        }
        return m_lastUv[vertex];
    }

    template <class Values>
    void readOthers(const Element& element, Values& values) {
        if (element.name == "material" && element.count > 0 && Colours(element).isPresent())
            m_builder.warn("the colours of its 'material' elements were left out");
        const std::array ends = {element.find({"vertex1"}), element.find({"vertex2"})};
        readRows(element, values, 0, [&](const Row& row, size_t) {
            if (element.name == "edge" && ends[1] < element.properties.size())
                for (const size_t end : ends)
                    m_edges.add(vertexIndex(row.scalars[end]));
        });
    }

    const Header& m_header;
    SceneBuilder& m_builder;
    size_t m_bodyBytes = 0;
    MeshData m_pools;
    std::map<size_t, CornerLists> m_faces; ///< By texture.
    CornerLists m_edges;
    std::optional<uint32_t> m_colouredMaterial;
    std::vector<uint32_t> m_lastUv;
    std::vector<uint32_t> m_triangles;
    std::vector<glm::vec3> m_outline;
};

} // namespace
} // namespace oriel::ply

void oriel::readPly(Bytes bytes, SceneBuilder& builder) {
    using namespace ply;
    bytes = plainText(std::move(bytes));
    const Header header = readHeader(bytes.view);
    if (splats::describesSplats(header))
        return splats::readSplatPly(header, bytes.view, builder);
    const std::string_view body = bytes.view.substr(header.length);
    PlyReader reader(header, builder);
    if (header.encoding == Encoding::Ascii)
        reader.read(TextValues(body, bytes.view));
    else if (header.encoding == Encoding::BigEndian)
        reader.read(BinaryValues<true>(body));
    else
        reader.read(BinaryValues<false>(body));
    bytes = {};
    reader.build();
}
