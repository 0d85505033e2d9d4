// The PLY files of 3D Gaussian Splatting, and PlayCanvas's compressed form of them.
#include "core/import/formats/splats/splat_ply.h"

#include "core/import/formats/ply_rows.h"
#include "core/import/formats/splats/capture.h"

#include <algorithm>
#include <numbers>

namespace oriel::splats {
namespace {

using ply::Element;
using ply::Row;
using Columns = std::array<size_t, 3>;

const Element* elementNamed(const ply::Header& header, std::string_view name) {
    const auto found = std::ranges::find(header.elements, name, &Element::name);
    return found == header.elements.end() ? nullptr : &*found;
}

bool hasColumn(const Element& element, std::string_view name) {
    return element.find({name}) < element.properties.size();
}

size_t columnOf(const Element& element, const std::string& name) {
    if (!hasColumn(element, name))
        throw Error("its splats lack the property " + inQuotes(name));
    return element.find({name});
}

/// `endings` has a letter for each of the three names.
Columns columnsOf(const Element& element, const std::string& start, std::string_view endings) {
    return {columnOf(element, start + endings[0]), columnOf(element, start + endings[1]),
            columnOf(element, start + endings[2])};
}

/// Where an element keeps the harmonics: all of red, then green, then blue.
struct HarmonicColumns {
    int degree = 0;
    std::vector<Columns> coefficients;

    HarmonicColumns(const Element* element, SceneBuilder& builder) {
        const auto name = [](size_t index) { return "f_rest_" + std::to_string(index); };
        size_t count = 0;
        while (element && count < 1000 && hasColumn(*element, name(count)))
            ++count;
        while (count % 3 == 0 && degree < highestDegree && 3 * coefficientsOf(degree + 1) <= count)
            ++degree;
        if (count != 3 * coefficientsOf(degree))
            builder.warn("its splats have " + std::to_string(count) + " values of view-dependent colour, of which " +
                         std::to_string(3 * coefficientsOf(degree)) + " are used");
        for (size_t index = 0; element && index < coefficientsOf(degree); ++index)
            coefficients.push_back({columnOf(*element, name(index)), columnOf(*element, name(count / 3 + index)),
                                    columnOf(*element, name(2 * count / 3 + index))});
    }
};

/// A field of bits, from 0 to 1.
float shareIn(uint32_t word, int shift, int bits) {
    const uint32_t full = (1U << bits) - 1;
    return float((word >> shift) & full) / float(full);
}

glm::vec3 threeShares(uint32_t word) {
    return {shareIn(word, 21, 11), shareIn(word, 11, 10), shareIn(word, 0, 11)};
}

template <class Values>
class SplatRows {
public:
    SplatRows(const ply::Header& header, Values values, SceneBuilder& builder)
        : m_header(header), m_values(values), m_vertices(*elementNamed(header, "vertex")),
          m_isCompressed(hasColumn(m_vertices, "packed_position")),
          m_harmonics(m_isCompressed ? elementNamed(header, "sh") : &m_vertices, builder),
          m_capture(builder, checkedCount(), m_harmonics.degree) {}

    void read() {
        bool hasVertices = false;
        for (const Element& element : m_header.elements) {
            if (&element == &m_vertices) {
                m_isCompressed ? readPacked() : readPlain();
                hasVertices = true;
            } else if (m_isCompressed && element.name == "chunk") {
                readChunks(element);
            } else if (m_isCompressed && &element == elementNamed(m_header, "sh")) {
                if (!hasVertices || element.count != m_vertices.count)
                    throw Error("its 'sh' elements do not follow its vertices one for one");
                readPackedHarmonics(element);
            } else if (!hasVertices || m_isCompressed) {
                forEachRow(element, [](const Row&, size_t) {});
            }
        }
        m_capture.finish(Upward::MinusY);
    }

private:
    /// The ranges across which the values of 256 splats are packed.
    struct Chunk {
        std::array<glm::dvec3, 2> position;
        std::array<glm::vec3, 2> logScales;
        std::array<glm::vec3, 2> colour;
    };
    static constexpr size_t chunkLength = 256;

    /// No value takes less than a byte, so a header cannot make a small file ask for much memory.
    size_t checkedCount() const {
        if (m_vertices.count > m_values.bytesLeft() / m_vertices.properties.size())
            throw Error("the file is cut off: it is too short for its " + std::to_string(m_vertices.count) + " splats");
        return m_vertices.count;
    }

    template <class Take>
    void forEachRow(const Element& element, Take take) {
        Row row(element);
        for (size_t index = 0; index < element.count && !element.properties.empty(); ++index) {
            try {
                row.read(element, m_values);
            } catch (const ply::CutOff&) {
                throw Error("the file is cut off after " + std::to_string(index) + " of " +
                            std::to_string(element.count) + " " + inQuotes(element.name) + " elements");
            }
            take(row, index);
        }
    }

    void readPlain() {
        const Element& element = m_vertices;
        const Columns position = columnsOf(element, "", "xyz");
        const Columns scales = {columnOf(element, "scale_0"), columnOf(element, "scale_1"), element.find({"scale_2"})};
        const bool isFlat = !hasColumn(element, "scale_2"); // As 2D Gaussian Splatting writes them.
        const Columns axis = columnsOf(element, "rot_", "123");
        const size_t real = columnOf(element, "rot_0");
        const size_t opacity = columnOf(element, "opacity");
        const bool hasBytes = !hasColumn(element, "f_dc_0") && hasColumn(element, "red");
        const Columns colour =
            hasBytes ? Columns{columnOf(element, "red"), columnOf(element, "green"), columnOf(element, "blue")}
                     : columnsOf(element, "f_dc_", "012");
        const float full = element.properties[colour[0]].type < ply::Type::Float ? 255 : 1;
        forEachRow(element, [&](const Row& row, size_t index) {
            const glm::vec3 stored = row.triple(colour);
            m_capture.set(index, {row.triple(position),
                                  glm::exp(glm::vec3(row.triple(scales))) * glm::vec3(1, 1, isFlat ? 0 : 1),
                                  {row.triple(axis), row.scalars[real]},
                                  hasBytes ? stored / full : colourFromConstant(stored),
                                  sigmoid(float(row.scalars[opacity]))});
            for (size_t each = 0; each < m_harmonics.coefficients.size(); ++each)
                m_capture.setHarmonic(index, each, row.triple(m_harmonics.coefficients[each]));
        });
    }

    void readChunks(const Element& element) {
        const auto ends = [&](const std::string& middle, std::string_view endings) {
            return std::array{columnsOf(element, "min_" + middle, endings),
                              columnsOf(element, "max_" + middle, endings)};
        };
        const auto position = ends("", "xyz");
        const auto scales = ends("scale_", "xyz");
        const bool hasColours = hasColumn(element, "min_r");
        const auto colour = hasColours ? ends("", "rgb") : position;
        forEachRow(element, [&](const Row& row, size_t) {
            Chunk& chunk = m_chunks.emplace_back();
            for (size_t end = 0; end < 2; ++end) {
                chunk.position[end] = row.triple(position[end]);
                chunk.logScales[end] = row.triple(scales[end]);
                chunk.colour[end] = hasColours ? row.triple(colour[end]) : glm::dvec3(double(end));
            }
        });
    }

    void readPacked() {
        if (m_chunks.size() * chunkLength < m_vertices.count)
            throw Error("it has too few 'chunk' elements for its compressed splats");
        std::vector<size_t> columns;
        for (const std::string part : {"position", "scale", "rotation", "color"}) {
            columns.push_back(columnOf(m_vertices, "packed_" + part));
            if (m_vertices.properties[columns.back()].type != ply::Type::Uint32)
                throw Error("its property packed_" + part + " is not of the type uint");
        }
        forEachRow(m_vertices, [&](const Row& row, size_t index) {
            const auto word = [&](size_t part) {
                const double value = row.scalars[columns[part]];
                return value >= 0 && value <= UINT32_MAX ? uint32_t(value) : 0;
            };
            const Chunk& chunk = m_chunks[index / chunkLength];
            const uint32_t turn = word(2);
            const uint32_t rgba = word(3);
            const glm::vec3 smaller(shareIn(turn, 20, 10), shareIn(turn, 10, 10), shareIn(turn, 0, 10));
            const glm::vec3 rgb(shareIn(rgba, 24, 8), shareIn(rgba, 16, 8), shareIn(rgba, 8, 8));
            m_capture.set(index,
                          {glm::mix(chunk.position[0], chunk.position[1], glm::dvec3(threeShares(word(0)))),
                           glm::exp(glm::mix(chunk.logScales[0], chunk.logScales[1], threeShares(word(1)))),
                           xyzwFromWxyz(withLargestPart(turn >> 30, (smaller - 0.5F) * std::numbers::sqrt2_v<float>)),
                           glm::mix(chunk.colour[0], chunk.colour[1], rgb), shareIn(rgba, 0, 8)});
        });
    }

    void readPackedHarmonics(const Element& element) {
        forEachRow(element, [&](const Row& row, size_t index) {
            for (size_t each = 0; each < m_harmonics.coefficients.size(); ++each)
                m_capture.setHarmonic(index, each, (row.triple(m_harmonics.coefficients[each]) + 0.5) / 32.0 - 4.0);
        });
    }

    const ply::Header& m_header;
    Values m_values;
    const Element& m_vertices;
    bool m_isCompressed;
    HarmonicColumns m_harmonics;
    Capture m_capture;
    std::vector<Chunk> m_chunks;
};

} // namespace

bool describesSplats(const ply::Header& header) {
    const Element* vertices = elementNamed(header, "vertex");
    const Element* faces = elementNamed(header, "face");
    return vertices && !(faces && faces->count > 0) &&
           (hasColumn(*vertices, "packed_position") ||
            (hasColumn(*vertices, "scale_0") && hasColumn(*vertices, "rot_0")));
}

void readSplatPly(const ply::Header& header, std::string_view text, SceneBuilder& builder) {
    const std::string_view body = text.substr(header.length);
    if (header.encoding == ply::Encoding::Ascii)
        SplatRows(header, ply::TextValues(body, text), builder).read();
    else if (header.encoding == ply::Encoding::BigEndian)
        SplatRows(header, ply::BinaryValues<true>(body), builder).read();
    else
        SplatRows(header, ply::BinaryValues<false>(body), builder).read();
}

} // namespace oriel::splats
