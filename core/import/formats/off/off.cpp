#include "core/import/formats/off/off_values.h"
#include "core/import/formats/readers.h"
#include "core/import/formats/vertex_colours.h"
#include "core/import/geometry/corners.h"

#include <cmath>
#include <span>

namespace oriel::off {
namespace {

/// Colours run to 1 or to 255. A file may have both kinds, and then writes the first with decimals and the second
/// without; so each way of writing gets the range that its largest value needs, as does opacity.
class Palette {
public:
    /// From three or four values.
    uint32_t add(std::span<const double> values, bool hasDecimals) {
        const Entry entry{glm::vec4(values[0], values[1], values[2], values.size() > 3 ? values[3] : -1), hasDecimals};
        glm::vec2& largest = m_largest[hasDecimals ? 1 : 0];
        largest = glm::max(largest, {std::max({entry.colour.r, entry.colour.g, entry.colour.b}), entry.colour.a});
        m_entries.push_back(entry);
        return uint32_t(m_entries.size() - 1);
    }

    /// Neighbouring faces of one colour go on sharing their vertices.
    uint32_t addOrRepeat(std::span<const double> values, bool hasDecimals) {
        const uint32_t index = add(values, hasDecimals);
        if (index == 0 || m_entries[index] != m_entries[index - 1])
            return index;
        m_entries.pop_back();
        return index - 1;
    }

    uint32_t addUnpainted() {
        m_entries.push_back({glm::vec4(-1), false});
        return uint32_t(m_entries.size() - 1);
    }

    std::vector<glm::u8vec4> colours() const {
        // An opacity of 0 throughout is a column that the writer did not fill.
        const bool hasOpacity = m_largest[0].y > 0 || m_largest[1].y > 0;
        std::vector<glm::u8vec4> colours;
        for (const Entry& entry : m_entries) {
            const glm::vec2 largest = m_largest[entry.hasDecimals ? 1 : 0];
            const float opacity =
                hasOpacity && entry.colour.a >= 0 ? entry.colour.a / (largest.y > 1.5F ? 255.0F : 1.0F) : 1;
            const glm::vec4 colour(glm::vec3(entry.colour) / (largest.x > 1.5F ? 255.0F : 1.0F), opacity);
            colours.push_back(entry.colour == glm::vec4(-1) ? unpaintedColour : colourBytes(colour));
        }
        return colours;
    }

private:
    struct Entry {
        glm::vec4 colour; ///< Negative where the file has no value.
        bool hasDecimals;

        bool operator==(const Entry&) const = default;
    };

    std::vector<Entry> m_entries;
    std::array<glm::vec2, 2> m_largest{}; ///< Of red, green and blue, and of opacity; by `hasDecimals`.
};

template <class Values>
class OffReader {
public:
    OffReader(const Header& header, Values values, SceneBuilder& builder)
        : m_header(header), m_values(values), m_builder(builder), m_bodyBytes(values.bytesLeft()) {}

    void read() {
        if (m_header.dimensions > 3)
            m_builder.warn("it has " + std::to_string(m_header.dimensions) + " dimensions; the first three are shown");
        if (const size_t count = repeat(m_header.vertices, [&] { readVertex(); }); count < m_header.vertices)
            throw Error(cutOff(count, m_header.vertices, "vertices"));
        if (!m_header.hasColours)
            m_palette.addUnpainted();
        if (const size_t count = repeat(m_header.faces, [&] { readFace(); }); count < m_header.faces) {
            if (count == 0)
                throw Error(cutOff(count, m_header.faces, "faces"));
            m_builder.warn(cutOff(count, m_header.faces, "faces"));
        }
        if (m_values.hasSurplus())
            m_builder.warn("it has more lines than its header describes; they were left out");

        if (m_header.hasColours || m_hasFaceColours)
            m_pools.colours = m_palette.colours();
        for (auto& [primitive, corners] : m_primitives) {
            if (!m_hasFaceColours)
                corners.colours = {};
            addMesh(gather(m_pools, std::move(corners), primitive));
        }
        if (m_header.faces == 0) {
            m_pools.primitive = Primitive::Points;
            addMesh(std::move(m_pools));
        }
    }

private:
    static std::string cutOff(size_t count, size_t stated, const std::string& what) {
        return "the file is cut off after " + std::to_string(count) + " of " + std::to_string(stated) + " " + what;
    }

    /// Returns how many were read before the file ran out.
    template <class Read>
    size_t repeat(size_t count, Read readOne) {
        constexpr size_t perReport = 1 << 16;
        for (size_t index = 0; index < count; ++index) {
            if (index % perReport == 0)
                m_builder.progress(1 - double(m_values.bytesLeft()) / double(m_bodyBytes + 1));
            try {
                readOne();
            } catch (const CutOff&) {
                return index;
            }
        }
        return count;
    }

    bool isColour(std::span<const double> values) {
        if (values.size() == 1)
            m_builder.warn("its colours that are numbers in a colour map were left out");
        else if (values.size() == 2 || values.size() > 4)
            m_values.fail("a colour has 1, 3 or 4 numbers, and here are " + std::to_string(values.size()));
        return values.size() >= 3;
    }

    void readVertex() {
        glm::dvec3 position(0);
        for (size_t axis = 0; axis < m_header.dimensions; ++axis)
            if (const double value = m_values.number(); axis < 3)
                position[int(axis)] = value;
        if (m_header.isHomogeneous)
            position /= m_values.number();
        if (m_pools.positions.empty())
            m_pools.origin = originNear(position);
        m_pools.positions.emplace_back(position - m_pools.origin);
        if (m_header.hasNormals)
            m_pools.normals.emplace_back(glm::dvec3{m_values.number(), m_values.number(), m_values.number()});

        m_values.vertexTail(m_header, m_tail);
        const auto colour = std::span(m_tail.values).first(m_tail.values.size() - m_header.trailingValues());
        if (m_header.hasUvs)
            m_pools.uvs[0].emplace_back(m_tail.values[colour.size()], 1 - m_tail.values.back());
        if (!m_header.hasColours && !colour.empty() && !std::exchange(m_hasUndeclaredValues, true))
            m_builder.warn("its vertices have more numbers than its first line declares; they were left out");
        if (m_header.hasColours && isColour(colour))
            m_palette.add(colour, m_tail.hasDecimals);
        else if (m_header.hasColours)
            m_palette.addUnpainted();
    }

    void readCorners() {
        const double count = m_values.integer();
        if (!(count >= 0) || count != std::floor(count))
            m_values.fail("a face has " + formatNumber(count) + " corners");
        m_corners.clear();
        while (double(m_corners.size()) < count) {
            const double index = m_values.integer();
            if (!(index >= 0 && index < double(m_header.vertices)) || index != std::floor(index))
                m_values.fail("a face uses vertex " + formatNumber(index) + ", and there are " +
                              std::to_string(m_header.vertices) + ", counted from 0");
            m_corners.push_back(uint32_t(index));
        }
    }

    void readFace() {
        readCorners();
        m_values.faceTail(m_tail);
        if (m_corners.empty())
            return;
        // Without vertex colours, the palette starts with grey.
        uint32_t colour = m_header.hasColours ? CornerLists::none : 0;
        if (isColour(m_tail.values)) {
            colour = m_palette.addOrRepeat(m_tail.values, m_tail.hasDecimals);
            m_hasFaceColours = true;
        }
        CornerLists& lists = m_primitives[Primitive(std::min<size_t>(m_corners.size(), 3))];
        const auto add = [&](uint32_t vertex) {
            lists.add(vertex, m_header.hasUvs ? vertex : CornerLists::none,
                      m_header.hasNormals ? vertex : CornerLists::none, colour == CornerLists::none ? vertex : colour);
        };
        if (m_corners.size() <= 3) {
            std::ranges::for_each(m_corners, add);
            return;
        }
        m_outline.clear();
        m_triangles.clear();
        for (const uint32_t vertex : m_corners)
            m_outline.push_back(m_pools.positions[vertex]);
        triangulate(m_outline, m_triangles);
        for (const uint32_t corner : m_triangles)
            add(m_corners[corner]);
    }

    void addMesh(MeshData mesh) {
        if (mesh.colours.empty())
            return m_builder.addPlainMesh(0, std::move(mesh));
        const std::array names = {"Point colours", "Line colours", "Colours"};
        Material material = whiteMaterial(names.at(size_t(mesh.primitive) - 1));
        if (std::ranges::any_of(mesh.colours, [](glm::u8vec4 colour) { return colour.a < 255; }))
            material.alphaMode = AlphaMode::Blend;
        mesh.material = m_builder.addMaterial(material);
        m_builder.scene.nodes[0].meshes.push_back(m_builder.addMesh(std::move(mesh)));
    }

    const Header& m_header;
    Values m_values;
    SceneBuilder& m_builder;
    size_t m_bodyBytes;
    MeshData m_pools;
    Palette m_palette; ///< The colours of vertices, if they have any, and then those of faces.
    std::map<Primitive, CornerLists> m_primitives;
    bool m_hasFaceColours = false;
    bool m_hasUndeclaredValues = false;
    // Kept from face to face for their memory.
    Tail m_tail;
    std::vector<uint32_t> m_corners;
    std::vector<uint32_t> m_triangles;
    std::vector<glm::vec3> m_outline;
};

} // namespace
} // namespace oriel::off

void oriel::readOff(Bytes bytes, SceneBuilder& builder) {
    bytes = plainText(std::move(bytes));
    const off::Header header = off::readHeader(bytes.view);
    if (header.isBinary)
        off::OffReader(header, off::BinaryValues(bytes.view.substr(header.length)), builder).read();
    else
        off::OffReader(header, off::TextValues(header, bytes.view), builder).read();
}
